package match

import (
	"slices"
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/internal/wire"
	"github.com/netlab/netlab/lab/internal/world"
	"github.com/netlab/netlab/lab/link"
)

// hands press keys at true times that no netcode can change, and latch each press until a tick samples it.
type hands struct {
	machine *machine
	columns []game.Column
	bot     game.Bot
	next    link.Time // of the bot's next act
	screen  func() *game.State
	// aimed is the picture at which the latched shot was fired, and view its moment.
	aimed *game.State
	view  world.Moment

	// held is what is down now, and fired the Once columns that are latched.
	held, fired game.Input
	// sampled was last handed out. If tapped, tap was pressed after it and let go again.
	sampled, tap game.Input
	tapped       bool
	// sinceTap counts the presses from the release of the tap on.
	sinceTap int
	acted    game.Input // scratch
}

func newHands(m *machine, bot game.Bot) *hands {
	w := m.world
	h := &hands{
		machine: m, columns: w.Schema.Input, bot: bot,
		held: w.NewInput(), fired: w.NewInput(), sampled: w.NewInput(), tap: w.NewInput(), acted: w.NewInput(),
	}
	if script := m.match.plan.Players[m.id].Script; bot == nil && len(script) > 0 {
		x, y := w.Units(m.id, w.Focus(w.Start(), m.id))
		h.bot = script.Bot(w.Game.(game.Scriptable), m.id, x, y)
	} else if bot == nil {
		random := m.match.random("bot", m.name)
		h.bot = w.Game.Bot(m.id, &random)
	}
	screen := w.NewState()
	h.aimed = w.NewState()
	h.screen = func() *game.State {
		m.player.Picture().Render(w, m.id, screen)
		return screen
	}
	h.next = link.Time(max(0, h.bot.Wait()))
	return h
}

// advance lets the bot act up to and including an instant.
func (h *hands) advance(now link.Time) {
	const shortestWait, longestWait = time.Millisecond, 100 * time.Hour
	for h.next <= now {
		h.act()
		h.next = h.next.Add(max(shortestWait, min(longestWait, h.bot.Wait())))
	}
}

func (h *hands) act() {
	copy(h.acted, h.held)
	h.bot.Act(h.acted, h.screen)
	for i := range h.columns {
		if !wire.Fits(&h.columns[i], h.acted[i]) {
			panic(wire.Overflow(h.machine.name+"'s input", &h.columns[i], h.acted[i]))
		}
	}
	fires := h.machine.world.Fires(h.acted)
	if fires {
		copy(h.fired, h.acted)
	}
	if m := h.machine; m.world.Shoots(h.acted) {
		m.player.Picture().Render(m.world, m.id, h.aimed)
		h.view = m.player.Picture().Shown
	}
	h.machine.world.Guess(h.acted, h.acted)
	changed := !slices.Equal(h.acted, h.held)
	if !changed && !fires {
		return
	}
	if changed {
		// A key that goes down and up between two ticks would otherwise never be seen.
		if h.tapped = idle(h.acted) && idle(h.sampled); h.tapped {
			copy(h.tap, h.held)
			h.sinceTap = 0
		}
		copy(h.held, h.acted)
	}
	h.sinceTap++
	h.machine.match.observer.Pressed(h.machine.id, h.next, changed)
}

func idle(in game.Input) bool { return !slices.ContainsFunc(in, func(v int32) bool { return v != 0 }) }

func (h *hands) sample(number world.InputNumber) (game.Input, world.Moment) {
	held, latched := h.held, 0
	if h.tapped {
		held, latched, h.tapped = h.tap, h.sinceTap, false
	}
	copy(h.sampled, held)
	for i := range h.columns {
		if h.acted[i] = held[i]; h.columns[i].Once && latched <= 1 {
			h.acted[i], h.fired[i] = h.fired[i], 0
		}
	}
	h.machine.match.observer.Sampled(h.machine.id, number, latched)
	if h.machine.world.Shoots(h.acted) {
		h.machine.match.observer.Shot(h.machine.id, h.acted, h.aimed)
	}
	return h.acted, h.view
}
