package engine

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/observer/traffic"
	"github.com/netlab/netlab/lab/client"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/server"
)

// builtIn is one of netlab's own netcodes as a [participant]. Its observer is told all that the netcode does.
type builtIn struct {
	match     *Match
	observer  *observer.Observer
	telemetry telemetryLogs
	players   []*builtInPlayer
	decoded   node.Decoded
	screens   screens
}

func (b *builtIn) start(t tap.Tap) error {
	m := b.match
	if err := b.telemetry.open(m.plan, m.variant, m.seed); err != nil {
		return err
	}
	m.traffic = traffic.New(m.trafficConfig(t))
	b.observer = observer.New(observer.Config{
		Recorder: m.recorder, Traffic: m.traffic, Plan: m.plan, Variant: m.variant, World: m.newWorld(), Seed: m.seed,
		Tap: t, Clock: &m.now, Telemetry: b.telemetry.writer,
	})
	return nil
}

func (b *builtIn) newServer(m *machine) node.Node {
	config := server.Config{Machine: b.asSeenByNode(m), Variant: b.match.variant}
	config.TimeLost = func() time.Duration { return m.processor.lost }
	for id, player := range b.match.plan.Players {
		if player.JoinAt > 0 {
			config.JoinLate = append(config.JoinLate, id)
		}
	}
	return server.New(config)
}

func (b *builtIn) newPlayer(m *machine) player {
	p := &builtInPlayer{machine: m, observer: b.observer, screens: &b.screens}
	settings := &b.match.plan.Players[m.id]
	p.visit = visit{joinAt: settings.JoinAt, leaveAt: settings.LeaveAt}
	p.Player = client.New(client.Config{
		Machine: b.asSeenByNode(m), Variant: b.match.variant, Visits: p.visit != visit{}, JoinsLate: settings.JoinAt > 0,
	})
	b.players = append(b.players, p)
	return p
}

func (b *builtIn) asSeenByNode(m *machine) node.Machine {
	entropy := b.match.random("entropy", m.name)
	return node.Machine{
		ID: m.id, Host: host{m, b}, Events: m.recorded(b.observer.Events(m.id)), World: m.world,
		FrameSpan: time.Second / time.Duration(m.frameRate), Entropy: entropy.Uint64(), Decoded: &b.decoded,
	}
}

// host is a machine as a built-in node's [node.Host].
type host struct {
	*machine
	netcode *builtIn
}

func (h host) Sample(number world.InputNumber) (game.Input, world.Moment) {
	return h.netcode.players[h.id].sample(number)
}

func (b *builtIn) posted(to int, label *node.Label, whole bool) { b.observer.Posted(to, label, whole) }
func (b *builtIn) arrived(to int, label *node.Label, sent link.Time) {
	b.observer.Arrived(to, label, sent)
}

func (b *builtIn) settled() bool         { return b.observer.Settled() }
func (b *builtIn) finish()               { b.observer.Finish() }
func (b *builtIn) close(err error) error { return b.telemetry.close(err) }
func (b *builtIn) waits() bool           { return false }

func (b *builtIn) tick() (tick game.Tick, known bool) {
	for _, machine := range b.match.machines {
		tick = max(tick, machine.world.Running())
	}
	return tick, b.observer != nil
}

// builtInPlayer is a built-in netcode's client or peer.
type builtInPlayer struct {
	node.Player
	machine  *machine
	observer *observer.Observer
	screens  *screens
	visit    visit
	// lastJudged is when the observer last got a frame, if the tap wants only some.
	lastJudged link.Time
}

func (p *builtInPlayer) playFrame(now node.Time) {
	m, at := p.machine, p.machine.match.now
	p.comeAndGo(at)
	if m.frozenAt(at) {
		if p.present() {
			p.observer.Froze(m.id, p.Picture())
		} else {
			p.observer.Missed(m.id)
		}
		return
	}
	m.hands.advance(at) // first, so that they aim at the picture that was on the screen
	if !p.present() {
		p.forgetPresses()
	}
	m.run(now)
	if p.skipsJudging(at) {
		return
	}
	if p.present() {
		p.observer.Drew(m.id, p.Picture())
	} else {
		p.observer.Missed(m.id)
	}
	if drew := p.observer.Tap.Drew; drew != nil {
		drew(m.id, at, m.hands.screen)
	}
}

// skipsJudging reports whether the observer can go without a frame, which saves a fifth of the time between clips.
// It still gets one a second, so that presses and orders do not pile up. It gets every frame of a variant
// that sends only some entities, since it marks the stale ones at a pace that it counts from frame to frame.
func (p *builtInPlayer) skipsJudging(at link.Time) bool {
	wants := p.observer.Tap.Wants
	if wants == nil || p.machine.match.variant.Selective() {
		return false
	}
	if at.Sub(p.lastJudged) < time.Second && !wants(p.machine.id, at) {
		return true
	}
	p.lastJudged = at
	return false
}

func (p *builtInPlayer) screen() *game.State {
	state := p.screens.render(p)
	p.screens.release(state)
	return state
}

func (p *builtInPlayer) pressed(at link.Time, change press, into *draft) {
	m := p.machine
	if !p.present() {
		into.add(change, func(int) {})
		return
	}
	change.number = p.observer.Pressed(m.id, at, change.changesHeld(m.world.Schema.Input))
	p.observer.Gave(m.id, change.number, at, change.after)
	into.add(change, func(erased int) { p.observer.Erased(m.id, erased) })
	if m.world.Shoots(change.after) {
		p.aim(into)
	}
}

// aim aims a draft's shot at the picture that is on the screen.
func (p *builtInPlayer) aim(d *draft) {
	p.screens.release(d.aimedAt)
	d.aimedAt, d.view = p.screens.render(p), p.Picture().Shown
}

// sample hands a tick its input, and the moment at which a shot in it was aimed.
func (p *builtInPlayer) sample(number world.InputNumber) (game.Input, world.Moment) {
	m, d := p.machine, p.machine.hands.next
	if !p.present() { // a client that has yet to learn of its drop
		return m.hands.take(), 0
	}
	p.observer.Sampled(m.id, number, m.hands.afterNext.presses)
	if !d.empty() && m.world.Shoots(d.input) {
		if d.aimedAt == nil { // several presses make a shot, though none is one alone
			p.aim(d)
		}
		p.observer.Shot(m.id, d.input, d.aimedAt)
	}
	p.screens.release(d.aimedAt)
	d.aimedAt = nil
	return m.hands.take(), d.view
}
