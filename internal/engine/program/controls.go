package program

import (
	"errors"
	"math"
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// Controls reads a game's input as a program's hands. It knows the game only by what a script's verbs do to an empty input.
type Controls struct {
	world                      *world.World
	right, down, attack, skill game.Input
}

// NewControls returns the controls of one player.
func NewControls(w *world.World, player int) (*Controls, error) {
	steered, ok := w.Game.(game.Scriptable)
	if !ok {
		return nil, errors.New("the game has no Steer method, so its presses cannot be given to a program as a direction; use the game arena")
	}
	c := &Controls{w, w.NewInput(), w.NewInput(), w.NewInput(), w.NewInput()}
	steered.Steer(c.right, 1, 0)
	steered.Steer(c.down, 0, 1)
	if actor, ok := w.Game.(game.Actor); ok {
		actor.Attack(c.attack, player, w.Start())
		actor.Skill(c.skill, player, w.Start())
		return c, nil
	}
	for i, column := range w.Schema.Input {
		if column.Once {
			c.attack[i] = 1
		}
	}
	return c, nil
}

// Hands returns what an input presses.
func (c *Controls) Hands(in game.Input) *Hands {
	return &Hands{Move: c.Move(in), Attack: presses(in, c.attack, c.skill), Skill: presses(in, c.skill, c.attack)}
}

// Move returns the direction that an input holds, no longer than 1.
func (c *Controls) Move(in game.Input) [2]float64 {
	x, y := along(in, c.right), along(in, c.down)
	// The conversions keep each product from being fused with its sum.
	if length := math.Sqrt(float64(x*x) + float64(y*y)); length > 1 {
		length *= 1 + 1e-15 // so that rounding leaves it no longer than 1
		return [2]float64{x / length, y / length}
	}
	return [2]float64{x, y}
}

// along returns how many times an input holds the columns of one way.
func along(in, way game.Input) float64 {
	var held, full int64
	for i, v := range way {
		held += int64(in[i]) * int64(v)
		full += int64(v) * int64(v)
	}
	return float64(held) / float64(max(1, full))
}

// presses reports whether an input has a column set that tells one button from the other.
func presses(in, button, other game.Input) bool {
	for i, v := range button {
		if v != 0 && v != other[i] && (in[i] == v || in[i] != 0 && other[i] == 0) {
			return true
		}
	}
	return false
}

// Steers reports whether a bot, which this uses up, ever holds a direction. One that only gives orders does not.
func (c *Controls) Steers(bot game.Bot) bool {
	const trial = 10 * time.Minute
	in, start := c.world.NewInput(), c.world.Start()
	for at := time.Duration(0); at < trial; {
		at += max(time.Millisecond, min(trial, bot.Wait()))
		bot.Act(in, func() *game.State { return start })
		if c.Move(in) != [2]float64{} {
			return true
		}
		c.world.Guess(in, in)
	}
	return false
}
