package judge

import (
	"math/bits"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/link"
)

// truth is the authority's recent history of where each player is.
type truth struct {
	tick Tick
	// memory is how many ticks and inputs are kept: a power of two, and more than tally.Patience holds.
	memory int
	// evenPaths has, for each tick, every player's place on the path that they would have taken
	// had each tick run one of their inputs. So it lacks the stutter that the network adds.
	evenPaths []evenStep
	// byInput has, for each input number, where the authority put every player after that input of theirs.
	byInput []Point
	// times has when each tick ran.
	times []link.Time
	// resolved has each player's newest input that the authority has dealt with.
	resolved []Input
	players  []trail
}

// evenStep is a player's place on their even path at a tick, and their movement from there to the next.
type evenStep struct {
	from, by Vector
	// idle counts the ticks in a row, up to this one, that ran no input of theirs. If running, the last input moved them.
	idle    int32
	running bool
}

func (s *evenStep) after(share float64) Vector { return s.from.Plus(s.by.Times(share)) }

// trail is one player's latest movement.
type trail struct {
	// ranNow is whether an input of theirs ran in the current tick.
	ranNow bool
	// now is where they are, and stride how far their newest input alone moved them.
	now    Point
	stride Vector
}

// Memory returns how many ticks, and inputs of a player, a judge keeps at a tick rate. It is a power of two.
func Memory(tickRate int) int { return 1 << bits.Len(uint(int(tally.Patience/time.Second+2)*tickRate)) }

func newTruth(start []Point, tickRate int) truth {
	t := truth{memory: Memory(tickRate), players: make([]trail, len(start))}
	t.evenPaths = make([]evenStep, t.memory*len(start))
	t.byInput, t.resolved = make([]Point, t.memory*len(start)), make([]Input, len(start))
	t.times = make([]link.Time, t.memory)
	for i, p := range start {
		t.players[i].now, t.byInput[i] = p, p
	}
	return t
}

// even returns every player's place on their even path at a tick.
func (t *truth) even(tick Tick) []evenStep {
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
func (h *History) Ran(m *Move) {
	t, trail := &h.truth, &h.truth.players[m.Player]
	trail.stride, trail.ranNow = trail.moveTo(&m.After), true
	t.loseUpTo(m.Player, m.Input-1)
	*t.after(m.Player, m.Input), t.resolved[m.Player] = m.After, m.Input
	h.Applied(h.truth.tick+1, m)
}

// loseUpTo resolves a player's inputs up to one as lost, so that each leaves them where they were.
func (t *truth) loseUpTo(player int, last Input) {
	resolved := t.resolved[player]
	for lost := max(resolved+1, last-Input(t.memory)+2); lost <= last; lost++ {
		*t.after(player, lost) = *t.after(player, resolved)
	}
	t.resolved[player] = last
}

// Ticked ends the authority's tick, with where every player is then.
func (h *History) Ticked(at link.Time, positions []Point) {
	h.truth.tick++
	*h.truth.timeOf(h.truth.tick) = at
	before, after := h.truth.even(h.truth.tick-1), h.truth.even(h.truth.tick)
	for i := range positions {
		t := &h.truth.players[i]
		pushed := t.moveTo(&positions[i])
		place := before[i].from.Plus(t.stride).Plus(pushed)
		after[i].from, before[i].by = place, place.Minus(before[i].from)
		after[i].idle, after[i].running = before[i].idle+1, t.stride != Vector{}
		if t.ranNow { // the rest of the tick belongs to a player's last input in it
			*h.truth.after(i, h.truth.resolved[i]), t.ranNow, after[i].idle = positions[i], false, 0
		}
	}
}

// moveTo returns the movement to a point. A respawn is none.
func (t *trail) moveTo(p *Point) (moved Vector) {
	if p.sameBody(&t.now) {
		moved = p.Minus(t.now.Vector)
	}
	t.now = *p
	return moved
}

// after returns the place for a player's true position after an input.
func (t *truth) after(player int, input Input) *Point {
	return &t.byInput[int(input)&(t.memory-1)*len(t.resolved)+player]
}

// has reports whether the authority has reached a player's input, and it is still kept.
func (t *truth) has(player int, input Input) bool {
	return uint64(t.resolved[player]-input) < uint64(t.memory)
}

// keeps reports whether a tick that is not in the future is still kept.
func (t *truth) keeps(tick Tick) bool { return int(t.tick-tick) < t.memory }

// evenAt returns the even steps of the tick that holds a moment, and the share of the way through it. No moment is before the start.
func (t *truth) evenAt(moment float64) (steps []evenStep, share float64) {
	if moment < 0 {
		moment = 0
	}
	tick := Tick(moment)
	return t.even(tick), moment - float64(tick)
}

func (t *truth) timeOf(tick Tick) *link.Time { return &t.times[int(tick)&(t.memory-1)] }

// since returns how long before an instant the authority had a moment. Ticks that are forgotten are taken to have been even.
func (t *truth) since(moment float64, now link.Time) time.Duration {
	tick := Tick(moment)
	switch {
	case tick > t.tick:
		return 0
	case tick == t.tick:
		return now.Sub(*t.timeOf(tick))
	case !t.keeps(tick):
		return now.Sub(link.Time(float64(*t.timeOf(t.tick)) * moment / float64(t.tick)))
	}
	from, to := *t.timeOf(tick), *t.timeOf(tick + 1)
	return now.Sub(from) - time.Duration(float64(to-from)*(moment-float64(tick)))
}
