// Package engine plays matches: it joins machines, links and the observer, and owns the clock.
//
// New makes one Match to step through. Run plays every variant and seed of a plan, and Film plays some of them again.
package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/engine/sim"
	"github.com/netlab/netlab/internal/engine/transport"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer"
	"github.com/netlab/netlab/internal/observer/impact"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/observer/telemetry"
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
}

// Match is one variant of a scenario played with one seed. It reads no wall
// clock, and is not safe for concurrent use.
type Match struct {
	plan    *plan.Plan
	variant plan.Variant
	seed    uint64
	world   *world.World // the pattern of every machine's

	// now is the true time, from the start of the warm-up.
	now       link.Time
	queue     sim.Queue
	machines  []*machine // the players, and then the server if there is one
	routes    []route
	held      int // bytes in flight or unread
	decoded   node.Decoded
	screens   screens
	recorder  *tally.Recorder
	traffic   *traffic.Watcher
	observer  *observer.Observer // nil if programs play
	programs  *programs          // nil if a built-in netcode does
	recording *recording
	telemetry *telemetry.Writer // nil unless the job asks for it
	carrier   transport.Carrier // nil over plain UDP
	failed    error
	tally     *tally.Tally // set once the match is over
}

// New returns a match of the named variant, at the start of its warm-up.
func New(p *plan.Plan, variant string, seed uint64, hooks Hooks) (*Match, error) {
	var variants, players []string
	for _, v := range p.Variants {
		variants = append(variants, v.Name)
	}
	if err := spell.Check("variant", variant, variants); err != nil {
		return nil, err
	}
	for _, player := range p.Players {
		players = append(players, player.Name)
	}
	for name := range hooks.Hands {
		if err := spell.Check("player", name, players); err != nil {
			return nil, err
		}
	}
	m := &Match{plan: p, variant: p.Variants[slices.Index(variants, variant)], seed: seed, recording: new(recording)}
	if err := m.start(hooks); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Match) start(hooks Hooks) (err error) {
	p, v := m.plan, m.variant
	if v.Transport != plan.UDP && m.carrier == nil {
		return fmt.Errorf("variant %q uses %s, which cannot be stepped and needs Run of package quic", v.Name, v.Transport)
	}
	defer m.catch(&err)
	m.recorder = tally.NewRecorder(len(p.Players), p.Warmup, p.Duration, m.seed)
	m.recorder.Worst = impact.Slots(p)
	m.recorder.Watch = hooks.Watch
	m.traffic = traffic.New(traffic.Config{Recorder: m.recorder, Plan: p, Variant: v, Clock: &m.now, Tap: hooks.Tap.Sent})
	if v.Model.Traits().Outside {
		m.preparePrograms(hooks.Tap)
	} else {
		m.observer = observer.New(observer.Config{
			Recorder: m.recorder, Traffic: m.traffic, Plan: p, Variant: v, World: m.newWorld(), Seed: m.seed, Tap: hooks.Tap, Clock: &m.now,
			Telemetry: m.telemetry,
		})
	}
	for id, player := range p.Players {
		m.machines = append(m.machines, m.newPlayer(id, hooks.Hands[player.Name]))
	}
	if !v.Direct {
		m.machines = append(m.machines, m.newServer())
	}
	return m.connect()
}

func (m *Match) newWorld() *world.World {
	definition, setup := m.plan.Game, m.plan.Setup(m.variant)
	if m.world == nil {
		var err error
		if m.world, err = world.New(definition, setup, m.seed); err != nil {
			panic(world.Faultf("%w", err))
		}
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

// Picture returns a copy of what a player's screen shows. Players are numbered from 0 in the scenario's order.
func (m *Match) Picture(player int) *game.State {
	machine := m.playerMachines()[player]
	s := machine.world.NewState()
	machine.player.Picture().Render(machine.world, player, s)
	return s
}

// Variant returns the one that the match plays.
func (m *Match) Variant() plan.Variant { return m.variant }

// Finish plays the rest of the match and returns its figures.
func (m *Match) Finish() (*tally.Tally, error) {
	err := m.drain(context.Background())
	return m.tally, err
}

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
	if m.programs != nil {
		return m.programs.feed.Settled(m.now)
	}
	return m.observer.Settled()
}

// stop takes the figures. It first counts the presses made on a machine that never came out of its hitch.
func (m *Match) stop() (err error) {
	defer m.catch(&err)
	for _, machine := range m.playerMachines() {
		machine.hands.advance(link.Time(m.end()) - 1)
	}
	if m.programs != nil {
		m.programs.finish(m.now)
	} else {
		m.observer.Finish()
	}
	m.traffic.Finish()
	m.tally = m.recorder.Tally
	return nil
}
