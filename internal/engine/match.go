// Package engine plays matches: it joins machines, links and the observer, and owns the clock.
//
// New makes one Match to step through. Play plays one to its end, to measure it or to film it.
package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/netlab/netlab/internal/engine/sim"
	"github.com/netlab/netlab/internal/engine/transport"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/impact"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/observer/traffic"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// ErrGame marks an error that is the fault of the game or of its settings, such as a value too large for its wire bits.
var ErrGame = errors.New("the game cannot be played")

// ErrPanic marks the error of a match in which the game panicked.
var ErrPanic = errors.New("panic")

// Hooks let a caller take part in a match. The zero value takes none.
type Hooks struct {
	// Hands replaces the bots or scripts of the players with these names.
	Hands map[string]game.Bot
	// Watch gets each sample of a spread as it is recorded.
	Watch func(id metric.ID, player int, at link.Time, sample int64)
	Tap   tap.Tap

	leftOut tally.Parts
}

// Match is one variant of a scenario played with one seed. It reads no wall
// clock, and is not safe for concurrent use.
type Match struct {
	plan    *plan.Plan
	variant plan.Variant
	seed    uint64
	world   *world.World // the pattern of every machine's
	// participant is the netcode that plays.
	participant participant

	// now is the true time, from the start of the warm-up.
	now       link.Time
	queue     sim.Queue
	machines  []*machine // the players, and then the server if there is one
	routes    []route
	upload    *link.Direction // the server's, or nil
	held      int             // bytes in flight or unread
	recorder  *tally.Recorder
	traffic   *traffic.Watcher
	recording *recording
	carrier   transport.Carrier // nil over plain UDP
	failed    error
	tally     *tally.Tally // set once the match is over
}

func (m *Match) start(hooks Hooks) (err error) {
	p, v := m.plan, m.variant
	if v.Transport != plan.UDP && m.carrier == nil {
		return fmt.Errorf("variant %q uses %s, which cannot be stepped and needs Run of package quic", v.Name, v.Transport)
	}
	defer m.catch(&err)
	m.recorder = tally.NewRecorder(len(p.Players), p.Warmup, p.Duration, m.seed)
	if !v.Model.Traits().Outside { // what a program's lines leave unknown is told in the notes
		m.recorder.LeftOut = hooks.leftOut
	}
	if m.recorder.Measures(tally.Accounts) {
		m.recorder.Worst = impact.Slots(p)
	}
	m.recorder.Watch = hooks.Watch
	for _, player := range p.Players {
		m.recorder.Devices = append(m.recorder.Devices, tally.Device{Input: player.InputLag, Display: player.DisplayLag})
	}
	if err := m.participant.start(hooks.Tap); err != nil {
		return err
	}
	for id, player := range p.Players {
		m.machines = append(m.machines, m.newPlayer(id, hooks.Hands[player.Name]))
	}
	if !v.Direct {
		m.machines = append(m.machines, m.newServer())
	}
	return m.connect()
}

func (m *Match) trafficConfig(t tap.Tap) traffic.Config {
	return traffic.Config{
		Recorder: m.recorder, Plan: m.plan, Variant: m.variant, Clock: &m.now, Tap: t.Sent, OnlyTap: t.Wants != nil,
	}
}

func (m *Match) newWorld() *world.World {
	definition, setup := m.plan.Game, m.plan.Setup(m.variant)
	if m.world == nil {
		pattern, err := world.New(definition, setup, m.seed)
		if err != nil {
			panic(world.Faultf("%w", err))
		}
		m.world = pattern
	}
	return m.world.Another(definition.New(setup))
}

// random returns the stream for one purpose. Streams are keyed by name, so adding a player changes nobody else's.
func (m *Match) random(names ...string) game.Rand {
	var keys []uint64
	for _, name := range names {
		keys = append(keys, xxhash.Sum64String(name))
	}
	return game.NewRand(m.seed, keys...)
}

// Advance plays all that happens before an instant, which counts from the start of the warm-up.
func (m *Match) Advance(to time.Duration) (err error) {
	if m.failed != nil || m.tally != nil {
		return m.failed
	}
	defer m.catch(&err)
	limit := link.Time(min(to, m.end()+tally.Patience))
	if m.carrier != nil {
		m.advanceCarried(limit)
	}
	for e := m.queue.Pop(limit); e != nil; e = m.queue.Pop(limit) {
		m.handle(e)
	}
	m.now = max(m.now, limit)
	return nil
}

func (m *Match) handle(e *sim.Event) {
	m.now = e.At
	if e.Frame {
		m.machines[e.Machine].frame(e)
	} else {
		m.deliver(e)
	}
}

func (m *Match) end() time.Duration { return m.plan.Warmup + m.plan.Duration }

func (m *Match) playerMachines() []*machine { return m.machines[:len(m.plan.Players)] }

// drain plays on past the end, unmeasured, until what was measured has its outcome.
func (m *Match) drain(ctx context.Context) error {
	const stride = 100 * time.Millisecond
	for to := m.end() + stride; m.tally == nil; to += stride {
		if err := m.advanceUnlessStopped(ctx, to); err != nil {
			return err
		}
		if m.settled() || to >= m.end()+tally.Patience {
			return m.stop()
		}
	}
	return nil
}

// settled also waits for each machine's first frame after the end, which picks up the last presses.
func (m *Match) settled() bool {
	for _, machine := range m.playerMachines() {
		if machine.hands.nextAct < link.Time(m.end()) {
			return false
		}
	}
	return m.participant.settled()
}

// stop takes the figures. It first counts the presses made on a machine that never came out of its hitch.
func (m *Match) stop() (err error) {
	defer m.catch(&err)
	for _, machine := range m.playerMachines() {
		machine.hands.advance(link.Time(m.end()) - 1)
	}
	m.participant.finish()
	m.traffic.Finish()
	m.tally = m.recorder.Tally
	return nil
}
