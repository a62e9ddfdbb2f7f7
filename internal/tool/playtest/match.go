package playtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// match is one in progress.
type match struct {
	Config
	*plan.RealGame
	world   world
	network *network
	// id tells its logs from those of any other match.
	id string
	// programs has those started so far, and logs their paths by machine.
	programs []*program
	logs     map[int]string
}

// playMatch closes the world's sockets and stops its programs, however it ends.
func playMatch(ctx context.Context, c Config, w world, id string) (_ *played, err error) {
	m := &match{Config: c, RealGame: c.Plan.Variants[0].Real, world: w, id: id, logs: map[int]string{}}
	m.network, err = openNetwork(w, c.Plan, c.Seed, c.Packets)
	if err != nil {
		w.closeSockets()
		return nil, err
	}
	window, err := m.play(ctx)
	if fault, ok := errors.AsType[programsFault](err); ok {
		blamed := slices.IndexFunc(m.programs, func(p *program) bool { return p.log.machine == fault.machine })
		err = m.programs[blamed].fault("%s", fault.cause)
	}
	// The logs end first, and then the network, so that neither tells of what stopping does.
	for _, p := range m.programs {
		p.log.close(p.ownWindow(window))
	}
	err = cmp.Or(err, m.network.close())
	done := &played{Logs: m.logs, Packets: m.network.packets.count, Doubts: m.network.doubts(c.Plan)}
	for _, p := range m.programs {
		p.stop()
		err = cmp.Or(err, p.log.state().writeErr)
		if remark := p.remark(); remark != "" && !slices.Contains(done.Notes, remark) {
			done.Notes = append(done.Notes, remark)
		}
	}
	return done, err
}

func (m *match) play(ctx context.Context) (*telemetry.Window, error) {
	if err := m.startAll(ctx); err != nil {
		return nil, err
	}
	start := m.network.begin()
	total := m.Plan.Warmup + m.Plan.Duration + m.network.afterwards()
	m.Stage(fmt.Sprintf("playing for %s, after a warm-up of %s", units.FormatTime(m.Plan.Duration), units.FormatTime(m.Plan.Warmup)))
	err := m.watch(ctx, func() (bool, error) {
		played := m.world.now().Sub(start)
		m.Progress(min(played, total), total)
		if err := m.startLate(ctx, played); err != nil {
			return false, err
		}
		return played >= total, m.checkDrawing()
	})
	if err != nil {
		return nil, err
	}
	window := &telemetry.Window{Start: unix(start), Warmup: m.Plan.Warmup.Seconds(), Duration: m.Plan.Duration.Seconds()}
	switch {
	case m.Host != nil:
		window.Shape = telemetry.HostShape
	case m.Peer != nil:
		window.Shape = telemetry.PeersShape
	}
	if err := m.checkJoins(window); err != nil {
		return nil, err
	}
	return window, m.await(ctx, m.players(), func(s logState) bool { return s.lastFrame >= window.Start+window.Warmup+window.Duration },
		`had not drawn the end of the match %s after it; print and flush a "draw" on every frame, with "t" in Unix time`)
}

// startAll starts whoever serves, and then the others but those who join late. It returns once each has drawn itself.
func (m *match) startAll(ctx context.Context) error {
	players := len(m.Plan.Players)
	serving, role, others := players, "server", "clients"
	switch {
	case m.Host != nil:
		serving, role = 0, "host"
	case m.Peer != nil:
		others = "peers"
	}
	if m.Peer == nil {
		m.Stage("starting the " + role)
		if err := m.start(ctx, serving); err != nil {
			return err
		}
		err := m.await(ctx, m.programs, func(s logState) bool { return s.spoke },
			`printed no telemetry line in %s; once it listens on {port}, print and flush one such as `+telemetry.Mark+` {"t": 1798218000.016}`)
		if err != nil {
			return err
		}
	}

	m.Stage("starting the " + others)
	for machine := range players {
		if machine == serving || m.Plan.Players[machine].JoinAt > 0 {
			continue
		}
		if err := m.start(ctx, machine); err != nil {
			return err
		}
	}
	return m.await(ctx, m.players(), func(s logState) bool { return s.drewItself }, m.notDrawn())
}

// players returns those of their programs that have been started.
func (m *match) players() []*program {
	if m.Host == nil && m.Peer == nil {
		return m.programs[1:]
	}
	return m.programs
}

// notDrawn is the complaint about a program that never shows its player.
func (m *match) notDrawn() string {
	address := "{port}"
	if m.Peer != nil {
		address = "{peers}"
	}
	return `did not draw itself in %s; connect to ` + address + ` (with --tcp for TCP or WebSocket), ` +
		`and print and flush a "draw" that holds its key, which is {player} unless "me" gives another`
}

// unix returns seconds, to a microsecond.
func unix(t time.Time) float64 { return float64(t.UnixMicro()) / 1e6 }

func (m *match) start(ctx context.Context, machine int) error {
	command, err := commandOf(m.Plan, machine, m.network.ports[machine], func(other int) uint16 { return m.network.gate(route{machine, other}).number })
	if err != nil {
		return err
	}
	name := m.Plan.Machine(machine)
	file, err := m.CreateLog(name)
	if err != nil {
		return err
	}
	p := &program{title: titleOf(m.Plan, machine), log: newLog(m.id, name, file, m.world.now)}
	started, err := m.world.start(ctx, name, command, p.log)
	if err != nil {
		p.log.close(nil)
		if fault, ok := errors.AsType[worldsFault](err); ok {
			return fault.error
		}
		return p.fault("cannot start: %v; check the command, which is run with no shell", err)
	}
	p.running = started
	m.programs, m.logs[machine] = append(m.programs, p), p.log.path
	return nil
}

// look is how often the programs are looked at.
const look = 20 * time.Millisecond

// watch returns when done says so, or something has failed.
func (m *match) watch(ctx context.Context, done func() (bool, error)) error {
	for {
		if err := m.world.pass(ctx, look); err != nil {
			return err
		}
		for _, p := range m.programs {
			p.log.flush()
			if err := p.check(); err != nil {
				return err
			}
		}
		finished, err := done()
		if finished || err != nil {
			return err
		}
	}
}

// await waits for all of some programs to be ready. The complaint about one that is not has a place for the time limit.
func (m *match) await(ctx context.Context, programs []*program, ready func(logState) bool, complaint string) error {
	deadline := m.world.now().Add(m.Wait)
	err := m.watch(ctx, func() (bool, error) {
		late := slices.IndexFunc(programs, func(p *program) bool { return !ready(p.log.state()) })
		if late >= 0 && m.world.now().After(deadline) {
			return false, programs[late].fault(complaint+", or raise --wait", units.FormatTime(m.Wait))
		}
		return late < 0, nil
	})
	for _, p := range programs {
		p.noteFamily()
	}
	return err
}

func (m *match) checkDrawing() error {
	for _, p := range m.players() {
		switch s, now := p.log.state(), m.world.now(); {
		case !s.drewItself && now.Sub(p.startedLate) > m.Wait:
			return p.fault(m.notDrawn()+", or raise --wait", units.FormatTime(m.Wait))
		case s.drewItself && now.Sub(s.lastFrameRead) > m.Wait:
			return p.fault(`has drawn nothing for %s; print and flush a "draw" on every frame, or raise --wait`, units.FormatTime(m.Wait))
		}
	}
	return nil
}
