package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/netlab/netlab/internal/base/argv"
	"github.com/netlab/netlab/internal/engine/program"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/observer/traffic"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// ErrProgram marks an error that is the fault of a user's program, or of a scenario that no program can play.
var ErrProgram = errors.New("a program is at fault")

// programFault is what a match panics with to end in ErrProgram.
type programFault struct{ error }

func (programFault) Is(target error) bool { return target == ErrProgram }

func blameProgram(err error) {
	if err != nil {
		panic(programFault{err})
	}
}

// programs is a user's netcode as a [participant]: a process for each machine, and the feed that judges their lines.
type programs struct {
	match *Match
	// ctx stops the processes when it ends.
	ctx     context.Context
	names   []string // the players'
	feed    *telemetry.Feed
	running []*program.Program
}

func (p *programs) start(t tap.Tap) error {
	m := p.match
	switch players := len(m.plan.Players); {
	case len(m.variant.Command) == 0:
		blameProgram(errors.New("it has no command; give one with --netcode"))
	case players > align.MaxPlayers:
		blameProgram(fmt.Errorf("the scenario has %d players, and a program's limit is %d", players, align.MaxPlayers))
	}
	for _, player := range m.plan.Players {
		p.names = append(p.names, player.Name)
	}
	m.traffic = traffic.NewOpaque(m.trafficConfig(t))
	config := align.Config{
		Recorder: m.recorder, TickRate: m.variant.KnownTickRate, Names: p.names, Links: m.traffic, Roles: align.RolesOf(m.variant),
		Judged: t.Judged, OnlyPlaces: t.DrewPoints != nil,
	}
	p.feed = telemetry.NewFeed(telemetry.FeedConfig{Config: config, Keys: p.names, Drew: t.DrewPoints, Marked: t.Marked})
	return nil
}

func (p *programs) newServer(m *machine) node.Node {
	if p.match.variant.Model.Peer() {
		return programRelay{m}
	}
	return p.startProgram(m)
}

func (p *programs) newPlayer(m *machine) player {
	controls, err := program.NewControls(m.world, m.id)
	blameProgram(err)
	if len(p.match.plan.Players[m.id].Script) == 0 && !controls.Steers(scenarioBot(m)) {
		blameProgram(fmt.Errorf("the bot of %s never holds a direction, which is how a program's hands move; "+
			"give %s a script, or use the game arena", p.match.plan.Game.Name, m.name))
	}
	n := p.startProgram(m)
	n.picture = telemetry.Keyed[telemetry.Position]{}
	return &programPlayer{programNode: n, controls: controls, startState: sync.OnceValue(m.world.Start)}
}

func (p *programs) startProgram(m *machine) *programNode {
	match := p.match
	command, err := argv.Fill(match.variant.Command, match.plan.Placeholders(m.name))
	blameProgram(err)
	started, err := program.Start(p.ctx, command, program.Hello{
		Name: m.name, Players: p.names, TickRate: match.variant.TickRate, FrameRate: m.frameRate,
		Seed: match.seed, Params: match.plan.Params, Peer: program.PeerOf(match.variant, m.id),
	})
	blameProgram(err)
	p.running = append(p.running, started)
	return &programNode{
		machine: m, names: p.names, feed: p.feed, program: started, frame: program.Frame{Messages: []program.Message{}},
	}
}

// Only a program knows what its messages carry, so there is nothing to follow.
func (*programs) posted(int, *node.Label, bool)       {}
func (*programs) arrived(int, *node.Label, link.Time) {}

func (p *programs) settled() bool         { return p.feed.Settled(p.match.now) }
func (*programs) waits() bool             { return true }
func (*programs) tick() (game.Tick, bool) { return 0, false }

// finish lets the programs end by themselves, and judges what still waits.
func (p *programs) finish() {
	for _, running := range p.running {
		running.CloseInput()
	}
	for _, running := range p.running {
		blameProgram(running.Finish())
	}
	p.feed.Finish(p.match.now)
}

func (p *programs) close(err error) error {
	for _, running := range p.running {
		running.Stop()
	}
	if err == nil {
		return nil
	}
	return cmp.Or(p.ctx.Err(), err) // a program that an interrupt stopped is not at fault
}

// programPlayer is a user's program on a player's machine.
type programPlayer struct {
	*programNode
	controls   *program.Controls
	presses    int
	startState func() *game.State
}

func (p *programPlayer) playFrame(now node.Time) {
	m := p.machine
	m.hands.advance(m.match.now) // in a hitch too, since the feed takes presses in order of time
	if m.frozenAt(m.match.now) {
		p.feed.Froze(m.id, m.match.now)
		return
	}
	p.frame.Hands = p.controls.Hands(m.hands.take())
	m.run(now)
}

// pressed tells the feed only of a press that changes the movement.
func (p *programPlayer) pressed(at link.Time, change press, into *draft) {
	if p.controls.Move(change.after) != p.controls.Move(change.before) {
		p.feed.Pressed(p.machine.id, at)
	}
	p.presses++
	change.number = p.presses
	into.add(change, func(int) {})
}

// screen can return any state, since a program's hands carry no aim.
func (p *programPlayer) screen() *game.State { return p.startState() }

// programNode is a user's program as the node of a machine.
type programNode struct {
	machine *machine
	names   []string // the players'
	feed    *telemetry.Feed
	program *program.Program
	frame   program.Frame

	// picture is the last that was drawn, and `shows` is its moment. The server has neither.
	picture telemetry.Keyed[telemetry.Position]
	shows   telemetry.Shows
}

func (n *programNode) Receive(in *node.Message) {
	from := n.machine.match.plan.Machine(int(in.Label.Player))
	n.frame.Messages = append(n.frame.Messages, program.NewMessage(from, in.Bytes, in.Label.Form == node.Text))
}

func (n *programNode) Frame(now node.Time) {
	// Frames fall on whole nanoseconds, rounded down. With one more, a program that
	// takes the whole part of t × rate finds the tick that is due on this frame.
	if now > 0 {
		n.frame.T = float64(now+1) / 1e9
	}
	line, err := n.program.Step(&n.frame)
	blameProgram(err)
	clear(n.frame.Messages)
	n.frame.Messages = n.frame.Messages[:0]
	if err := n.take(line); err != nil {
		blameProgram(n.program.Fault(err))
	}
}

func (n *programNode) take(line *telemetry.Line) error {
	m := n.machine
	line.Press = false // the hands are netlab's, which knows better
	if line.Draw == nil {
		line.Draw, line.Shows = n.picture, n.shows // so that no frame escapes the judge
	}
	n.picture, n.shows = line.Draw, line.Shows
	if err := n.feed.Take(m.id, m.match.now, line); err != nil {
		return err
	}
	sends, err := program.ParseSends(line.Send)
	if err != nil {
		return err
	}
	for _, send := range sends {
		if err := n.post(send); err != nil {
			return err
		}
	}
	return nil
}
