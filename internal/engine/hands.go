package engine

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// hands press keys at true times that no netcode can change, and keep each press until a tick samples it.
//
// A press goes into the next input. If it would overwrite a press there, as the release of a short tap
// does, it waits for the input after. There is no third, so that fast hands never fall behind: in the
// second input a press does overwrite, and the observer is told what was erased.
type hands struct {
	machine *machine
	bot     game.Bot
	nextAct link.Time
	screen  func() *game.State

	// held is what is down now, so its Once columns are zero.
	held game.Input
	// next is for the next tick. afterNext is empty unless a press waits for the tick after.
	next, afterNext *draft
	// acted is the input after the bot last acted on held, and sampled is the input that the last tick got.
	acted, sampled game.Input
}

func newHands(m *machine, bot game.Bot) *hands {
	if bot == nil {
		bot = scenarioBot(m)
	}
	w := m.world
	return &hands{
		machine: m, bot: bot, nextAct: link.Time(max(0, bot.Wait())), screen: m.player.screen,
		held: w.NewInput(), next: newDraft(w), afterNext: newDraft(w), acted: w.NewInput(), sampled: w.NewInput(),
	}
}

// scenarioBot returns the player's script, or the game's own bot if they have none.
func scenarioBot(m *machine) game.Bot {
	w := m.world
	if script := m.match.plan.Players[m.id].Script; len(script) > 0 {
		x, y := w.Units(m.id, w.Focus(w.Start(), m.id))
		return script.Bot(w.Game.(game.Scriptable), m.id, x, y)
	}
	random := m.match.random("bot", m.name)
	return w.Game.Bot(m.id, &random)
}

// advance lets the bot act up to and including an instant.
func (h *hands) advance(now link.Time) {
	const shortestWait, longestWait = time.Millisecond, 100 * time.Hour
	for h.nextAct <= now {
		h.act()
		h.nextAct = h.nextAct.Add(max(shortestWait, min(longestWait, h.bot.Wait())))
	}
}

func (h *hands) act() {
	copy(h.acted, h.held)
	h.bot.Act(h.acted, h.screen)
	columns := h.machine.world.Schema.Input
	for i := range columns {
		if !wire.Fits(&columns[i], h.acted[i]) {
			panic(wire.Overflow(h.machine.name+"'s input", &columns[i], h.acted[i]))
		}
	}
	if !slices.Equal(h.acted, h.held) {
		h.press(press{before: h.held, after: h.acted})
		h.machine.world.Guess(h.held, h.acted)
	}
}

// press puts a press into the first input that has room for it, and keeps presses in their order.
func (h *hands) press(p press) {
	into := h.afterNext
	if into.empty() {
		into.startFrom(h.next.input)
		if h.next.hasRoomFor(p) {
			into = h.next
		}
	}
	h.machine.player.pressed(h.nextAct, p, into)
}

// take returns the next input, which is valid until the next call. A program takes one on each frame.
func (h *hands) take() game.Input {
	copy(h.sampled, h.next.input)
	switch {
	case !h.afterNext.empty():
		h.next, h.afterNext = h.afterNext, h.next
		h.afterNext.startFrom(h.next.input)
	case !h.next.empty():
		h.next.startFrom(h.sampled)
	}
	return h.sampled
}
