package script

import (
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/lab/command"
	"github.com/netlab/netlab/lab/game"
)

// Bot plays a script in a game, for a player who starts at x, y. If the script
// [Script.Presses], the game is also a [game.Actor].
func (s Script) Bot(g game.Scriptable, player int, x, y float64) game.Bot {
	return s.newBot(g, player, place{x, y}, !slices.ContainsFunc(s, func(step Step) bool { return step.Verb == "stop" }))
}

// Once is like [Script.Bot], but plays one round. After the act that ends it, Wait is zero.
func (s Script) Once(g game.Scriptable, player int, x, y float64) game.Bot {
	return s.newBot(g, player, place{x, y}, false)
}

func (s Script) newBot(g game.Scriptable, player int, start place, repeats bool) *scriptBot {
	h := &scriptBot{game: g, player: player, place: start, repeats: repeats}
	for _, step := range s {
		h.steps = append(h.steps, &action{Step: step})
	}
	h.queue.Push(h.steps...)
	return h
}

type place struct{ x, y float64 }

// scriptBot is the target of a script's commands.
type scriptBot struct {
	game    game.Scriptable
	player  int
	steps   []command.Command[*scriptBot]
	queue   command.Queue[*scriptBot]
	repeats bool
	// place is reckoned from the script alone, so the presses are the same under every netcode.
	place  place
	input  game.Input
	screen func() *game.State
}

func (h *scriptBot) Wait() time.Duration { return h.queue.Busy() }

func (h *scriptBot) Act(in game.Input, screen func() *game.State) {
	h.input, h.screen = in, screen
	// A whole round is always waiting, so that the next starts as this one ends.
	if h.repeats && h.queue.Len() <= len(h.steps) {
		h.queue.Push(h.steps...)
	}
	h.queue.Advance(h, h.queue.Busy())
}

// action is a step as a command.
type action struct {
	Step
	from place
}

func (a *action) Do(h *scriptBot) time.Duration {
	a.from = h.place
	switch a.Verb {
	case "attack":
		h.game.(game.Actor).Attack(h.input, h.player, h.screen())
		return 0
	case "skill":
		h.game.(game.Actor).Skill(h.input, h.player, h.screen())
		return 0
	case "move":
		// The conversions keep each product from being fused with its sum.
		distance := h.game.Steer(h.input, a.X, a.Y) * (float64(a.For) / float64(time.Second))
		h.place = place{a.from.x + float64(a.X*distance), a.from.y + float64(a.Y*distance)}
		return a.For
	case "goto":
		dx, dy := a.X-a.from.x, a.Y-a.from.y
		distance := math.Sqrt(float64(dx*dx) + float64(dy*dy))
		h.place = place{a.X, a.Y}
		if distance > 0 {
			speed := h.game.Steer(h.input, dx/distance, dy/distance)
			return time.Duration(min(distance/speed*float64(time.Second), float64(longest)))
		}
	}
	h.game.Steer(h.input, 0, 0)
	if a.Verb == "stop" {
		return longest
	}
	return a.For
}

func (a *action) Undo(h *scriptBot) { h.place = a.from }
