package measure

import (
	"math/bits"
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/internal/world"
)

// truth is the recent authoritative history of where each player is.
type truth struct {
	world *world.World
	tick  game.Tick
	// hash covers the ticks up to lastHashed, the last that was final before the end of the measured time.
	hash       uint64
	lastHashed game.Tick
	// memory is how many ticks and inputs are kept: a power of two, and more than Patience holds.
	memory  int
	byTick  []world.Point // for each tick, every player
	players []trail
}

// trail is where the authority put one player after each of their inputs.
type trail struct {
	// resolved is the newest input that the authority has dealt with.
	resolved world.InputNumber
	byInput  []world.Point
}

func newTruth(w *world.World) truth {
	t := truth{world: w, memory: 1 << bits.Len(uint(int(Patience/time.Second+2)*w.TickRate)), players: make([]trail, w.Players)}
	t.byTick = make([]world.Point, t.memory*w.Players)
	start := w.Start()
	for i := range t.players {
		t.byTick[i] = w.Focus(start, i)
		t.players[i].byInput = make([]world.Point, t.memory)
		t.players[i].byInput[0] = t.byTick[i]
	}
	return t
}

// at returns every player's position at a tick.
func (t *truth) at(tick game.Tick) []world.Point {
	return t.byTick[int(tick)&(t.memory-1)*len(t.players):][:len(t.players)]
}

func (t *truth) extend(tick *world.Tick, s *game.State) {
	t.tick = tick.Number
	now := t.at(t.tick)
	for player := range now {
		now[player] = t.world.Focus(s, player)
	}
	for i := range tick.Moves {
		m := &tick.Moves[i]
		if i+1 < len(tick.Moves) && tick.Moves[i+1].Player == m.Player {
			t.players[m.Player].resolve(m.Number, m.After)
		} else {
			t.players[m.Player].resolve(m.Number, now[m.Player])
		}
	}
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

// knows reports whether the history covers a moment.
func (t *truth) knows(m world.Moment) bool {
	return m <= world.MomentOf(t.tick) && int(t.tick-m.Tick()) < t.memory
}
