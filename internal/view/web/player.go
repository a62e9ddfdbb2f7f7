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
	// At is a click on the field, in units. It too lasts for one input.
	At *[2]float64 `json:"at"`
}

// A keyEvent is what the person at the page did, and when in the match. Without keys it hands the player back to the bot.
type keyEvent struct {
	at   time.Duration
	keys *keys
}

const (
	// pollSpan is the shortest wait that a match allows, and so the precision of a press.
	pollSpan = time.Millisecond
	// maxKeyEvents bounds those that wait out a hitch. Past it the oldest is dropped.
	maxKeyEvents = 256
)

// personOrBot plays one player of one match. All matches get the same keyEvents, at the same instants.
type personOrBot struct {
	rules game.Game
	you   int
	// newBot runs inside the match, which reports a panic in it.
	newBot  func(start *game.State) game.Bot
	bot     game.Bot
	botAt   time.Duration // when the bot next acts, by botTime
	botTime time.Duration // the bot's clock, which stands still while a person plays

	now       time.Duration
	keyEvents []keyEvent
	person    bool
}

func (h *personOrBot) push(s keyEvent) {
	h.keyEvents = append(h.keyEvents[max(0, len(h.keyEvents)+1-maxKeyEvents):], s)
}

// Wait puts the first act at the very start, where a script begins.
func (h *personOrBot) Wait() time.Duration { return min(h.now, pollSpan) }

// Act takes one keyEvent at most, so that the match sees both ends of a quick tap.
func (h *personOrBot) Act(in game.Input, screen func() *game.State) {
	if len(h.keyEvents) > 0 && h.keyEvents[0].at <= h.now {
		k := h.keyEvents[0].keys
		h.keyEvents, h.person = h.keyEvents[1:], k != nil
		clear(in)
		if h.person {
			h.press(*k, in, screen)
		}
	} else if !h.person {
		h.letBotAct(in, screen)
	}
	h.now += pollSpan
}

func (h *personOrBot) press(k keys, in game.Input, screen func() *game.State) {
	if rules, ok := h.rules.(game.Scriptable); ok {
		x, y := float64(cmp.Compare(k.X, 0)), float64(cmp.Compare(k.Y, 0))
		length := max(1, math.Sqrt(x*x+y*y))
		rules.Steer(in, x/length, y/length)
	}
	if rules, ok := h.rules.(game.Aimer); ok && k.At != nil {
		rules.Aim(in, h.you, screen(), k.At[0], k.At[1])
	}
	rules, ok := h.rules.(game.Actor)
	if ok && k.Attack {
		rules.Attack(in, h.you, screen())
	}
	if ok && k.Skill {
		rules.Skill(in, h.you, screen())
	}
}

func (h *personOrBot) letBotAct(in game.Input, screen func() *game.State) {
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
