// Package playtest plays a real game in real time: its server, and a client for each player, each on that player's link.
//
// Nothing is judged while the game runs. Its output goes into logs, and its packets' fates into a file, which package measure then reads together.
package playtest

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/netlab/netlab/internal/base/argv"
	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/measure"
)

// ErrGame marks an error that is the fault of the game, or of its command.
var ErrGame = errors.New("the playtest failed")

// Config is what to play. All of it is needed.
type Config struct {
	// Plan has one variant, which is a real game.
	Plan *plan.Plan
	Seed uint64
	// CreateLog opens the file for a machine's output.
	CreateLog func(machine string) (*os.File, error)
	// Packets is an empty file, which must stay open while the match is judged.
	Packets *os.File
	// Stage is told in words of each stage, and Progress of the time played.
	Stage    func(string)
	Progress func(done, total time.Duration)
}

// playtest is one in progress.
type playtest struct {
	Config
	*plan.RealGame
	// id tells its logs from those of any other playtest.
	id      string
	network *network
	// programs has the server, and then the clients started so far.
	programs []*program
}

// Play plays the match, and returns it to be judged, with any reasons to doubt its figures. When it returns, all that it started is gone.
func Play(ctx context.Context, c Config) (_ *measure.Match, warnings []string, err error) {
	t := &playtest{Config: c, RealGame: c.Plan.Variants[0].Real, id: rand.Text()}
	for _, command := range [][]string{t.Server, t.Client} {
		if _, err := t.fill(command, plan.Server, 0); err != nil {
			return nil, nil, err
		}
	}
	t.network, err = openNetwork(c.Plan, t.TCP, c.Packets)
	if err != nil {
		return nil, nil, err
	}
	window, err := t.play(ctx)
	// The logs end first, and then the network, so that neither tells of what stopping does.
	for _, p := range t.programs {
		p.log.close(window)
	}
	err = cmp.Or(err, t.network.close())
	for _, p := range t.programs {
		p.process.Stop()
		err = cmp.Or(err, p.log.state().writeErr)
	}
	if err != nil {
		return nil, nil, err
	}
	m, err := t.match(ctx)
	if err != nil {
		return nil, nil, err
	}
	warnings = t.network.doubts()
	m.Notes = append(m.Notes, warnings...)
	if t.TCP {
		m.Notes = append(m.Notes, "Over TCP, the bandwidth and packets are those of the QUIC streams that carried the game's bytes, with their acknowledgements and resends. "+
			"The causes of spikes miss the wait for a resend.")
	}
	m.Network = t.network.packets.replay
	return m, warnings, nil
}

func (t *playtest) play(ctx context.Context) (*telemetry.Window, error) {
	t.Stage("starting the server")
	if err := t.start(plan.Server, t.Server, t.network.serverPort); err != nil {
		return nil, err
	}
	err := t.await(ctx, t.programs, func(s logState) bool { return s.spoke },
		`printed no telemetry line in %s; once it listens on {port}, print and flush one such as `+telemetry.Mark+` {"t": 1798218000.016}`)
	if err != nil {
		return nil, err
	}

	t.Stage("starting the clients")
	for i, player := range t.Plan.Players {
		if err := t.start(player.Name, t.Client, t.network.ports[i]); err != nil {
			return nil, err
		}
	}
	clients := t.programs[1:]
	err = t.await(ctx, clients, func(s logState) bool { return s.drewItself },
		`did not draw itself in %s; connect to {port} (with --tcp for TCP or WebSocket), and print and flush a "draw" that holds its key, which is {player} unless "me" gives another`)
	if err != nil {
		return nil, err
	}

	start := t.network.begin()
	length := t.Plan.Warmup + t.Plan.Duration
	total := length + t.network.afterwards()
	t.Stage(fmt.Sprintf("playing for %s, after a warm-up of %s", units.FormatTime(t.Plan.Duration), units.FormatTime(t.Plan.Warmup)))
	err = t.watch(ctx, func() (bool, error) {
		played := time.Since(start)
		t.Progress(min(played, total), total)
		return played >= total, t.checkDrawing(clients)
	})
	if err != nil {
		return nil, err
	}
	window := &telemetry.Window{Start: unix(start), Warmup: t.Plan.Warmup.Seconds(), Duration: t.Plan.Duration.Seconds()}
	return window, t.await(ctx, clients, func(s logState) bool { return s.lastFrame >= window.Start+window.Warmup+window.Duration },
		`had not drawn the end of the match %s after it; print and flush a "draw" on every frame, with "t" in Unix time`)
}

// unix returns seconds, to a microsecond.
func unix(t time.Time) float64 { return float64(t.UnixMicro()) / 1e6 }

func (t *playtest) fill(command []string, machine string, port uint16) ([]string, error) {
	values := t.Plan.Placeholders(machine)
	values["port"] = strconv.Itoa(int(port))
	filled, err := argv.Fill(command, values)
	if err != nil {
		return nil, fmt.Errorf("%w: %w; a command takes {port}, {player}, and {param.KEY} for a key that [param] or --set gives", ErrGame, err)
	}
	return filled, nil
}

func (t *playtest) start(machine string, command []string, port uint16) error {
	filled, err := t.fill(command, machine, port)
	if err != nil {
		return err
	}
	file, err := t.CreateLog(machine)
	if err != nil {
		return err
	}
	p, err := startProgram(t.id, machine, filled, file)
	if err == nil {
		t.programs = append(t.programs, p)
	}
	return err
}

// look is how often the programs are looked at.
const look = 20 * time.Millisecond

// watch returns when done says so, or something has failed.
func (t *playtest) watch(ctx context.Context, done func() (bool, error)) error {
	ticker := time.NewTicker(look)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
		for _, p := range t.programs {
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
func (t *playtest) await(ctx context.Context, programs []*program, ready func(logState) bool, complaint string) error {
	deadline := time.Now().Add(t.Wait)
	err := t.watch(ctx, func() (bool, error) {
		late := slices.IndexFunc(programs, func(p *program) bool { return !ready(p.log.state()) })
		if late >= 0 && time.Now().After(deadline) {
			return false, programs[late].fault(complaint+", or raise --wait", units.FormatTime(t.Wait))
		}
		return late < 0, nil
	})
	for _, p := range programs {
		p.process.NoteFamily()
	}
	return err
}

func (t *playtest) checkDrawing(clients []*program) error {
	for _, p := range clients {
		if time.Since(p.log.state().lastFrameRead) > t.Wait {
			return p.fault(`has drawn nothing for %s; print and flush a "draw" on every frame, or raise --wait`, units.FormatTime(t.Wait))
		}
	}
	return nil
}

// match reads the logs as measure does, with the players first.
func (t *playtest) match(ctx context.Context) (*measure.Match, error) {
	var logs []*measure.Log
	for _, p := range slices.Concat(t.programs[1:], t.programs[:1]) {
		l, err := measure.Check(ctx, p.log.path)
		if err != nil {
			return nil, cmp.Or(ctx.Err(), p.fault("wrote a log that cannot be judged: %v", err))
		}
		logs = append(logs, l)
	}
	m, err := measure.NewMatch(ctx, logs, false)
	if err != nil {
		return nil, fmt.Errorf("%w: %v", ErrGame, err)
	}
	return m, nil
}
