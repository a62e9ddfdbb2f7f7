package debug

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// edit is a command that takes over a player's input for the ticks in (from, to].
type edit struct {
	text     string
	player   int
	from, to game.Tick
	holds    []hold
}

// hold is an input that lasts until the next hold, or the end of its edit.
type hold struct {
	first game.Tick
	input game.Input
}

func (e *edit) Do(t *timeline) time.Duration {
	t.edits = append(t.edits, e)
	t.forgetAfter(e.from)
	return time.Duration(e.to-e.from) * t.world.Span
}

func (e *edit) Undo(t *timeline) {
	t.edits = t.edits[:len(t.edits)-1]
	t.forgetAfter(e.from)
}

func (e *edit) String() string {
	return fmt.Sprintf("%q in ticks %d to %d", e.text, e.from+1, e.to)
}

func (e *edit) covers(tick game.Tick) bool { return e.from < tick && tick <= e.to }

// layOver puts one move in place of the player's moves in a tick, however many the network delivered.
func (e *edit) layOver(t *world.Tick) {
	if !e.covers(t.Number) {
		return
	}
	i, starts := slices.BinarySearchFunc(e.holds, t.Number, func(h hold, tick game.Tick) int { return cmp.Compare(h.first, tick) })
	if !starts {
		i--
	}
	first := 0
	for first < len(t.Moves) && t.Moves[first].Player < e.player {
		first++
	}
	end := first
	for end < len(t.Moves) && t.Moves[end].Player == e.player {
		end++
	}
	number := world.InputNumber(t.Number)
	if end > first {
		number = t.Moves[first].Number // it keys the move's randomness
	}
	t.Moves = slices.Replace(t.Moves, first, end, world.Move{
		Player: e.player, Number: number, Source: number, Input: e.holds[i].input, View: world.MomentOf(t.Number - 1),
	})
}

// compose fills in an empty edit by playing a bot from the edit's start. The bot aims at the match
// as its own earlier acts left it. It leaves the timeline's edits as they were.
func (t *timeline) compose(ctx context.Context, e *edit, bot game.Bot) error {
	e.Do(t)
	defer e.Undo(t)
	columns, elapsed := t.world.Schema.Input, time.Duration(0)
	for e.to < t.ticks.last {
		if err := t.seek(ctx, e.to); err != nil {
			return err
		}
		pressed, held := t.world.NewInput(), t.world.NewInput()
		bot.Act(pressed, func() *game.State { return t.sim.State })
		for i := range columns {
			if err := fits(&columns[i], pressed[i]); err != nil {
				return err
			}
		}
		wait := bot.Wait()
		if wait == 0 && e.to > e.from && !slices.ContainsFunc(pressed, func(v int32) bool { return v != 0 }) {
			break
		}
		t.world.Guess(held, pressed)
		first := e.to + 1
		elapsed += wait
		due := (t.world.Moment(elapsed) + world.MomentOf(1)/2).Tick()
		e.to = max(first, e.from+min(due, t.ticks.last-e.from))
		if e.holds = append(e.holds, hold{first, pressed}); e.to > first {
			e.holds = append(e.holds, hold{first + 1, held})
		}
		if wait == 0 {
			break
		}
	}
	// A raw input can be one that the game cannot play.
	return t.seek(ctx, e.to)
}

// rawStep is an input given by its columns, and how long it is held.
type rawStep struct {
	input game.Input
	span  time.Duration
}

// rawBot plays raw steps once, and waits for no time after the last.
type rawBot struct {
	steps []rawStep
	wait  time.Duration
}

func (b *rawBot) Wait() time.Duration { return b.wait }

func (b *rawBot) Act(in game.Input, _ func() *game.State) {
	b.wait = 0
	if len(b.steps) > 0 {
		copy(in, b.steps[0].input)
		b.wait, b.steps = b.steps[0].span, b.steps[1:]
	}
}
