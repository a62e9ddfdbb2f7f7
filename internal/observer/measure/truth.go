package measure

import (
	"math/bits"
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// truth is the recent authoritative history of where each player is.
type truth struct {
	world *world.World
	tick  game.Tick
	// hash covers the ticks up to lastHashed, the last that was final before the end of the measured time.
	hash       uint64
	lastHashed game.Tick
	// memory is how many ticks and inputs are kept: a power of two, and more than Patience holds.
	memory int
	// evenPaths has, for each tick, every player's place on the path that they would have taken
	// had each tick run one of their inputs. So it lacks the stutter that the network adds.
	evenPaths []vector
	players   []trail
}

// trail is where the authority put one player after each of their inputs.
type trail struct {
	// resolved is the newest input that the authority has dealt with.
	resolved world.InputNumber
	byInput  []world.Point
	// now is where they are, and stride how far their newest input alone moved them.
	now    world.Point
	stride vector
}

func newTruth(w *world.World) truth {
	t := truth{world: w, memory: 1 << bits.Len(uint(int(Patience/time.Second+2)*w.TickRate)), players: make([]trail, w.Players)}
	t.evenPaths = make([]vector, t.memory*w.Players)
	start := w.Start()
	for i := range t.players {
		t.players[i] = trail{byInput: make([]world.Point, t.memory), now: w.Focus(start, i)}
		t.players[i].byInput[0] = t.players[i].now
	}
	return t
}

// even returns every player's place on their even path at a tick.
func (t *truth) even(tick int) []vector {
	return t.evenPaths[tick&(t.memory-1)*len(t.players):][:len(t.players)]
}

func (t *truth) extend(tick *world.Tick, s *game.State) {
	t.tick = tick.Number
	for i := range tick.Moves {
		m := &tick.Moves[i]
		player := &t.players[m.Player]
		player.stride = player.moveTo(m.After)
		if i+1 < len(tick.Moves) && tick.Moves[i+1].Player == m.Player {
			player.resolve(m.Number, m.After)
		} else {
			player.resolve(m.Number, t.world.Focus(s, m.Player))
		}
	}
	before, after := t.even(int(t.tick)-1), t.even(int(t.tick))
	for i := range t.players {
		player := &t.players[i]
		pushed := player.moveTo(t.world.Focus(s, i))
		after[i] = before[i].plus(player.stride).plus(pushed)
	}
}

// moveTo returns the movement to a point. A respawn is none.
func (t *trail) moveTo(p world.Point) (moved vector) {
	if p.Comparable(t.now) {
		moved = between(t.now, p)
	}
	t.now = p
	return moved
}

// resolve records where an input left the player. Inputs that it skipped were lost, and left them where they were.
func (t *trail) resolve(number world.InputNumber, p world.Point) {
	mask := world.InputNumber(len(t.byInput) - 1)
	before := t.byInput[t.resolved&mask]
	for lost := max(t.resolved+1, number-mask); lost < number; lost++ {
		t.byInput[lost&mask] = before
	}
	t.byInput[number&mask], t.resolved = p, number
}

// after returns the true position after an input, or false if the authority has not reached it.
func (t *trail) after(number world.InputNumber) (world.Point, bool) {
	size := world.InputNumber(len(t.byInput))
	return t.byInput[number&(size-1)], number <= t.resolved && number > t.resolved-size
}

// knows reports whether the history covers a moment, and the second before it.
func (t *truth) knows(m world.Moment) bool {
	return m <= world.MomentOf(t.tick) && int(t.tick-m.Tick())+t.world.TickRate < t.memory
}
