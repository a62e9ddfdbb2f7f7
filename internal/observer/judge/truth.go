package judge

import (
	"math/bits"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
)

// truth is the authority's recent history of where each player is.
type truth struct {
	tick Tick
	// memory is how many ticks and inputs are kept: a power of two, and more than tally.Patience holds.
	memory int
	// evenPaths has, for each tick, every player's place on the path that they would have taken
	// had each tick run one of their inputs. So it lacks the stutter that the network adds.
	evenPaths []Vector
	players   []trail
}

// trail is where the authority put one player after each of their inputs.
type trail struct {
	// resolved is the newest input that the authority has dealt with.
	resolved Input
	byInput  []Point
	// ranNow is whether that was in the current tick.
	ranNow bool
	// now is where they are, and stride how far their newest input alone moved them.
	now    Point
	stride Vector
}

// Memory returns how many ticks, and inputs of a player, a judge keeps at a tick rate. It is a power of two.
func Memory(tickRate int) int { return 1 << bits.Len(uint(int(tally.Patience/time.Second+2)*tickRate)) }

func newTruth(start []Point, tickRate int) truth {
	t := truth{memory: Memory(tickRate), players: make([]trail, len(start))}
	t.evenPaths = make([]Vector, t.memory*len(start))
	for i, p := range start {
		t.players[i] = trail{byInput: make([]Point, t.memory), now: p}
		t.players[i].byInput[0] = p
	}
	return t
}

// even returns every player's place on their even path at a tick.
func (t *truth) even(tick Tick) []Vector {
	return t.evenPaths[int(tick)&(t.memory-1)*len(t.players):][:len(t.players)]
}

// Move is one input as the authority ran it.
type Move struct {
	Player int
	Input  Input
	// Source is Input, unless that missed its tick and this is a guess made from an earlier one.
	Source Input
	// Rejected is an input that the authority refused.
	Rejected bool
	// After is where the player was straight after it.
	After Point
}

// Ran takes one input of the authority's next tick. A player's inputs that it skips were lost.
func (j *Judge) Ran(m *Move) {
	t := &j.truth.players[m.Player]
	t.stride = t.moveTo(&m.After)
	size := Input(len(t.byInput))
	for lost := max(t.resolved+1, m.Input-size+1); lost < m.Input; lost++ {
		*t.after(lost) = *t.after(t.resolved)
	}
	*t.after(m.Input), t.resolved, t.ranNow = m.After, m.Input, true
	j.applyPresses(j.truth.tick+1, m)
}

// Ticked ends the authority's tick, with where every player is then.
func (j *Judge) Ticked(positions []Point) {
	j.truth.tick++
	before, after := j.truth.even(j.truth.tick-1), j.truth.even(j.truth.tick)
	for i := range positions {
		t := &j.truth.players[i]
		pushed := t.moveTo(&positions[i])
		after[i] = before[i].plus(t.stride).plus(pushed)
		if t.ranNow { // the rest of the tick belongs to a player's last input in it
			*t.after(t.resolved), t.ranNow = positions[i], false
		}
	}
}

// moveTo returns the movement to a point. A respawn is none.
func (t *trail) moveTo(p *Point) (moved Vector) {
	if p.sameBody(&t.now) {
		moved = p.minus(t.now.Vector)
	}
	t.now = *p
	return moved
}

// after returns the place for the true position after an input.
func (t *trail) after(input Input) *Point { return &t.byInput[int(input)&(len(t.byInput)-1)] }

// has reports whether the authority has reached an input, and it is still kept.
func (t *trail) has(input Input) bool {
	return input <= t.resolved && input > t.resolved-Input(len(t.byInput))
}
