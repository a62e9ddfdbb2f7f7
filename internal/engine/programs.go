package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/argv"
	"github.com/netlab/netlab/internal/engine/program"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/scenario/plan"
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

// programs is the processes of a match that a user's netcode plays, and the feed that takes the observer's place.
type programs struct {
	// ctx stops the processes when it ends.
	ctx     context.Context
	names   []string // the players'
	feed    *telemetry.Feed
	running []*program.Program
}

func (m *Match) preparePrograms(t tap.Tap) {
	switch v := m.variant; {
	case m.programs == nil:
		blameProgram(errors.New("a program plays only whole matches, as in netlab run"))
	case len(v.Command) == 0:
		blameProgram(errors.New("it has no command; give one with --netcode"))
	case len(m.plan.Players) > align.MaxPlayers:
		blameProgram(fmt.Errorf("the scenario has %d players, and a program's limit is %d", len(m.plan.Players), align.MaxPlayers))
	}
	config := align.Config{Recorder: m.recorder, TickRate: m.variant.KnownTickRate, Links: m.traffic, OnlyPlaces: t.DrewPoints != nil}
	if t.Judged != nil {
		config.Judged = func(viewer int, at link.Time, player int, truth judge.Vector) {
			t.Judged(viewer, at, player, tap.Point(truth))
		}
	}
	for _, player := range m.plan.Players {
		m.programs.names = append(m.programs.names, player.Name)
	}
	config.Names = m.programs.names
	m.programs.feed = telemetry.NewFeed(telemetry.FeedConfig{Config: config, Keys: m.programs.names, Drew: t.DrewPoints})
}

// finish lets the programs end by themselves, and judges what still waits.
func (p *programs) finish(now link.Time) {
	for _, running := range p.running {
		running.CloseInput()
	}
	for _, running := range p.running {
		blameProgram(running.Finish())
	}
	p.feed.Finish(now)
}

func (p *programs) stop() {
	for _, running := range p.running {
		running.Stop()
	}
}

// programNode is a user's program as the node of a machine.
type programNode struct {
	*programs
	machine *machine
	program *program.Program
	frame   program.Frame

	// The server has none of these. picture is the last that was drawn, and shows its moment.
	controls *program.Controls
	presses  int
	picture  telemetry.Keyed[telemetry.Position]
	shows    telemetry.Shows
}

func (m *machine) startProgram() *programNode {
	match, all := m.match, m.match.programs
	n := &programNode{programs: all, machine: m, frame: program.Frame{Messages: []program.Message{}}}
	var err error
	if m.name != plan.Server {
		n.picture = telemetry.Keyed[telemetry.Position]{}
		n.controls, err = program.NewControls(m.world, m.id)
		blameProgram(err)
		if len(match.plan.Players[m.id].Script) == 0 && !n.controls.Steers(scenarioBot(m)) {
			blameProgram(fmt.Errorf("the bot of %s never holds a direction, which is how a program's hands move; "+
				"give %s a script, or use the game arena", match.plan.Game.Name, m.name))
		}
	}
	command, err := argv.Fill(match.variant.Command, match.plan.Placeholders(m.name))
	blameProgram(err)
	n.program, err = program.Start(all.ctx, command, program.Hello{
		Name: m.name, Players: all.names, TickRate: match.variant.TickRate, FrameRate: m.frameRate, Seed: match.seed, Params: match.plan.Params,
	})
	blameProgram(err)
	all.running = append(all.running, n.program)
	return n
}

// playerFrame is a frame of a player's machine, or one that a hitch prevents.
func (n *programNode) playerFrame(now node.Time) {
	m := n.machine
	m.hands.advance(m.match.now) // in a hitch too, since the feed takes presses in order of time
	if m.frozenAt(m.match.now) {
		n.feed.Froze(m.id, m.match.now)
		return
	}
	n.frame.Hands = n.controls.Hands(m.hands.take())
	m.run(now)
}

// pressed tells the feed of a press that changes the movement, and numbers every press.
func (n *programNode) pressed(at link.Time, p press) (number int) {
	if n.controls.Move(p.after) != n.controls.Move(p.before) {
		n.feed.Pressed(n.machine.id, at)
	}
	n.presses++
	return n.presses
}

func (n *programNode) Receive(in *node.Message) {
	from := n.machine.match.plan.Machine(in.From)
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
		to, err := n.addressee(send.To)
		if err != nil {
			return err
		}
		label := node.Label{Form: node.Data}
		if send.Text {
			label.Form = node.Text
		}
		m.Send(to, send.Bytes, label)
	}
	return nil
}

func (n *programNode) addressee(name string) (machine int, err error) {
	if n.machine.name != plan.Server {
		if name != plan.Server {
			return 0, fmt.Errorf("it sends to %.40q, but a player can send only to %q", name, plan.Server)
		}
		return len(n.names), nil
	}
	machine = slices.Index(n.names, name)
	if machine < 0 {
		return 0, fmt.Errorf("it sends to %.40q, who is no player; they are %s", name, strings.Join(n.names, ", "))
	}
	return machine, nil
}
