package web

import (
	"cmp"
	"math"
	"time"

	"github.com/netlab/netlab/lab/game"
)

// keys is the keyboard just after a key went down or up.
type keys struct {
	// X and Y are the direction held, of which only the signs count.
	X int `json:"x"`
	Y int `json:"y"`
	// Attack and Skill are presses, which last for one input.
	Attack bool `json:"attack"`
	Skill  bool `json:"skill"`
}

// A stroke is what the person at the page did, and when in the match. Without keys it hands the player back to the bot.
type stroke struct {
	at   time.Duration
	keys *keys
}

const (
	// pollSpan is the shortest wait that a match allows, and so the precision of a press.
	pollSpan = time.Millisecond
	// maxStrokes bounds those that wait out a hitch. Past it the oldest is dropped.
	maxStrokes = 256
)

// hands play the first player of one match. All matches get the same strokes, at the same instants.
type hands struct {
	rules game.Game
	// newBot runs inside the match, which reports a panic in it.
	newBot  func(start *game.State) game.Bot
	bot     game.Bot
	botAt   time.Duration // of its next act, by its own clock
	botTime time.Duration // that clock, which stands still while a person plays

	now     time.Duration
	strokes []stroke
	person  bool
}

func (h *hands) push(s stroke) {
	h.strokes = append(h.strokes[max(0, len(h.strokes)+1-maxStrokes):], s)
}

// Wait puts the first act at the very start, where a script begins.
func (h *hands) Wait() time.Duration { return min(h.now, pollSpan) }

// Act takes one stroke at most, so that the match sees both ends of a quick tap.
func (h *hands) Act(in game.Input, screen func() *game.State) {
	if len(h.strokes) > 0 && h.strokes[0].at <= h.now {
		k := h.strokes[0].keys
		h.strokes, h.person = h.strokes[1:], k != nil
		clear(in)
		if h.person {
			h.press(*k, in, screen)
		}
	} else if !h.person {
		h.letBotAct(in, screen)
	}
	h.now += pollSpan
}

func (h *hands) press(k keys, in game.Input, screen func() *game.State) {
	if rules, ok := h.rules.(game.Scriptable); ok {
		x, y := float64(cmp.Compare(k.X, 0)), float64(cmp.Compare(k.Y, 0))
		length := max(1, math.Sqrt(x*x+y*y))
		rules.Steer(in, x/length, y/length)
	}
	rules, ok := h.rules.(game.Actor)
	if ok && k.Attack {
		rules.Attack(in, you, screen())
	}
	if ok && k.Skill {
		rules.Skill(in, you, screen())
	}
}

func (h *hands) letBotAct(in game.Input, screen func() *game.State) {
	if h.bot == nil {
		h.bot = h.newBot(screen())
		h.botAt = h.bot.Wait()
	}
	if h.botAt <= h.botTime {
		h.bot.Act(in, screen)
		h.botAt += min(round, max(pollSpan, h.bot.Wait()))
	}
	h.botTime += pollSpan
}
