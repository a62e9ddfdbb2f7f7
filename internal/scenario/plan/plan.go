// Package plan holds a scenario once it is checked and resolved: plain values,
// with every layer, default and preset already applied.
package plan

import (
	"time"

	"github.com/netlab/netlab/internal/scenario/script"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// Server is the name of the machine that is the authority or the relay. No player has it.
const Server = "server"

// Plan is read by many matches at once and changed by none.
type Plan struct {
	// Name is the built-in's name, or the file's without its extension.
	Name     string
	Title    string
	Duration time.Duration // measured, after the warm-up
	Warmup   time.Duration
	Seed     uint64
	Seeds    int

	Game         game.Definition
	GameSettings map[string]any

	// Params is the [param] table, for programs. Values are numbers, booleans or strings.
	Params map[string]any

	// NoLinks is for a match known only from its logs. Its links, rates, game and seed are then defaults that say nothing of it.
	NoLinks bool

	Server  ServerMachine
	Players []Player
	// Paths has one link for each pair of players if any variant's route is
	// direct. Its key is {earlier, later}, and Up runs from the earlier.
	Paths    map[[2]int]Link
	Events   []Event
	Variants []Variant
	Budgets  []Budget

	// Redraw is set if any event is random. It gives a copy of the plan all that follows from another seed's starts.
	Redraw func(copied *Plan, seed uint64)

	// Warnings are whole sentences for the user.
	Warnings []string
	// LinkWarnings are those of the Warnings that are about links and events, whatever is played on them.
	LinkWarnings []string
	// Resolved is the scenario as the results show it.
	Resolved Table
}

// Player is one machine and its hands.
type Player struct {
	Name string
	// Group is the name of the [[player]] table that the player came from, if any.
	Group     string
	FrameRate int
	// Script is empty for the game's bot.
	Script script.Script
	// Phase is when the first frame runs; nil draws it from the seed.
	Phase    *time.Duration
	DriftPPM int
	Link     Link
	// JoinAt is when the player first dials, and LeaveAt when they go for good. Both count from the start of the warm-up.
	// A JoinAt of 0 is a player who is connected from the start, and a LeaveAt of 0 one who stays.
	JoinAt, LeaveAt link.Time
	// InputLag is from the finger to the game, and DisplayLag from a finished frame to the eye.
	InputLag, DisplayLag time.Duration
	// Hitches are in order and do not overlap.
	Hitches []Period
	// LinkEvents are when an event that names this player changes their links.
	LinkEvents []Period
	// Rebinds are when a real client's packets start to come from a new port. They are in order.
	Rebinds []link.Time
}

// Period runs from From up to but not including To. Both count from the start of the warm-up.
type Period struct{ From, To link.Time }

// Link is both directions between two machines.
type Link struct{ Up, Down Schedule }

// RoundTrip returns the configured delay there and back, outside any event.
func (l Link) RoundTrip() time.Duration { return l.Up.Base.Delay + l.Down.Base.Delay }

// Schedule is one direction over time. Its changes count from the start of the warm-up.
type Schedule struct {
	Base    link.Config
	Changes []link.Change
}

// Furthest returns the index of the first player with the longest round trip, on whose screen the network shows most.
func (p *Plan) Furthest() (furthest int) {
	for i, player := range p.Players {
		if player.Link.RoundTrip() > p.Players[furthest].Link.RoundTrip() {
			furthest = i
		}
	}
	return furthest
}

// Machine returns the name of a player by their index, or of the server, which comes after them.
func (p *Plan) Machine(id int) string {
	if id == len(p.Players) {
		return Server
	}
	return p.Players[id].Name
}

// LinkEnd is Machine for an end of one of a variant's links. A hosted game has no machine after its players.
func (p *Plan) LinkEnd(v Variant, id int) string {
	if _, hosted := p.HostOf(v); hosted && id == len(p.Players) {
		return Internet
	}
	return p.Machine(id)
}

// Direction returns the link from one machine to another, which a variant's route must join.
func (p *Plan) Direction(v Variant, from, to int) Schedule {
	earlier, later := min(from, to), max(from, to)
	l := p.Players[earlier].Link
	if v.Direct {
		l = p.Paths[[2]int{earlier, later}]
	}
	if from == earlier {
		return l.Up
	}
	return l.Down
}

// Setup returns what a variant's game is made from.
func (p *Plan) Setup(v Variant) game.Setup {
	return game.Setup{Players: len(p.Players), TickRate: v.TickRate, Settings: p.GameSettings}
}

// Condition is a setting that other settings, and some measures, depend on.
type Condition struct {
	// Setting is as a scenario spells it.
	Setting string
	Holds   func(Variant) bool
}

// The conditions.
var (
	Interpolating = Condition{`remote = "interpolate"`, func(v Variant) bool { return v.Remote == Interpolate }}
	Unreliable    = Condition{`transport = "udp" or "quic-datagram"`, func(v Variant) bool { return !v.Transport.ReliableInputs() }}
	Selecting     = Condition{"relevancy_radius or snapshot_budget", Variant.Selective}
	TimingOut     = Condition{"timeout", func(v Variant) bool { return v.Timeout > 0 }}
	Buffering     = Condition{`server_inputs = "buffered"`, func(v Variant) bool { return v.Buffered }}
)
