// Package game is what a game tells the lab: its state as tables, and its rules.
//
// The lab copies, hashes, encodes, interpolates, draws and compares any [State],
// so a game holds no netcode. Rules must be deterministic: they keep all that
// changes in the State, and use integers and the [Rand] that they are handed.
package game

import "time"

// Tick numbers the steps of a simulation. The starting state is tick 0.
type Tick int32

// Input holds one value for each of the schema's Input columns.
type Input []int32

// Definition names a game and makes instances of it.
type Definition struct {
	// Name is what scenarios put in game.name.
	Name string
	// Summary is one line for `netlab list`.
	Summary string
	// MinPlayers and MaxPlayers bound the players. Zero sets no bound.
	MinPlayers, MaxPlayers int
	// Settings are the game's own keys in a scenario's [game] table.
	Settings []Setting
	// New makes an instance. Every simulated machine has its own.
	New func(Setup) Game
}

// Setting declares one key of the [game] table.
type Setting struct {
	// Name is the key, without "game.".
	Name string
	// Doc is one line that says what the setting means, with its unit.
	Doc string
	// Default is an int, a float64 or a bool, and gives the setting its type.
	Default any
	// Min and Max bound a number, inclusively, unless both are zero.
	Min, Max float64
	// Optional lets Default lie outside those bounds, where it means that the setting is not used.
	Optional bool
}

// Setup is what an instance of a game is made from.
type Setup struct {
	// Players is how many play.
	Players int
	// TickRate is in ticks a second.
	TickRate int
	// Settings has a value for every declared setting, of its Default's type.
	Settings map[string]any
}

// Game is a set of rules. Each tick the lab calls Apply for every input of that
// tick, in order of player, and then Step. The interface never gains a method;
// [Hitter], [Shooter], [Validator], [Scriptable], [Actor], [Tracker], [Illustrator], [Captioner],
// [Tracer] and [Scorer] are optional extensions.
type Game interface {
	// Schema describes the state and the input.
	Schema() Schema
	// Start fills an empty state with the world at tick 0.
	Start(s *State, random *Rand)
	// Focus returns the entity on which a player's errors are measured. Its table has a position.
	Focus(player int) (table, row int)
	// Bot returns what plays for a player who has no script.
	Bot(player int, random *Rand) Bot
	// Apply runs one input, and changes only the rows that its player owns.
	// Client prediction calls this alone.
	Apply(s *State, m *Move)
	// Step runs the rest of the tick: contacts, damage, orders, spawning, timers.
	Step(s *State, t *Turn)
}

// Move is one input of one player. It is valid during the call only.
type Move struct {
	// Player is whose input it is, numbered from 0.
	Player int
	// Input has a value for each of the schema's Input columns.
	Input Input
	// Span is the time that the input covers: one tick.
	Span time.Duration
	// Rand is keyed by the seed, the player and the input's number.
	Rand Rand
}

// Turn is the rest of one tick. It is valid during the call only.
type Turn struct {
	// Tick is the one that is being run.
	Tick Tick
	// Hits are what this tick's inputs hit, in their order. Each entity was there when the tick began.
	Hits []Hit
	// Rand is keyed by the seed and the tick.
	Rand Rand
}

// Bot plays a game. The lab calls Wait and Act in turn.
type Bot interface {
	// Wait returns the time until the next act; less than a millisecond counts
	// as one. It must not depend on what Act saw, so that every netcode gets the
	// same presses.
	Wait() time.Duration
	// Act changes the input, which holds what the bot is pressing.
	// screen returns what the player sees, for aiming; do not change or keep it.
	Act(in Input, screen func() *State)
}

// Hitter is a game with instant shots, for which the server compensates lag.
type Hitter interface {
	// Hits appends what an input would hit in a state, and changes nothing. It is
	// asked about shots, before they are applied. A shot is any input that has a
	// Once column set, unless the game is a [Shooter].
	// The state may be rewound to what the shooter saw, but for their own rows.
	Hits(s *State, m *Move, hits []Hit) []Hit
}

// Shooter is a [Hitter] in which some presses, such as a dash, are no shots.
type Shooter interface {
	// Shoots reports whether an input that has a Once column set is a shot. Only
	// a shot carries the moment that its player saw, and is rewound to it.
	Shoots(in Input) bool
}

// Hit is an entity that a player's input hit. Step gives it its effect.
type Hit struct {
	// Player is the one whose input hit.
	Player int
	// Table and Row locate the entity that was hit.
	Table, Row int
	// Value is the game's own, such as the damage.
	Value int32
}

// Tracker is a game with objects, such as a ball, on which object_error is measured.
type Tracker interface {
	// Objects returns up to 16 rows, each in a table that has a position and is
	// not Owned. They are the same for the whole match, and may be empty at times.
	Objects() []Object
}

// Object is a row that a [Tracker] names.
type Object struct {
	// Table and Row locate it.
	Table, Row int
}

// Validator is a game in which some inputs are cheats.
type Validator interface {
	// Legal reports whether an honest client could send the input.
	Legal(in Input) bool
}

// Scriptable is a game that scripts can play.
type Scriptable interface {
	// Steer holds a direction, where a length of 1 is full speed, x grows to the
	// right and y grows downward. It returns that full speed in units a second.
	Steer(in Input, x, y float64) (speed float64)
}

// Actor is a game in which scripts can attack and use a skill.
type Actor interface {
	// Attack presses the attack, aimed as well as the player's screen allows.
	Attack(in Input, player int, screen *State)
	// Skill presses the game's special move.
	Skill(in Input, player int, screen *State)
}
