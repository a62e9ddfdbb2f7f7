package engine

import (
	"cmp"
	"fmt"
	"io"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/replay/netlog"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// recording is the logs of one match: the server's, or each peer's.
type recording struct {
	create    func(machine string) (io.WriteCloser, error)
	recorders []*recorder
	// last is the newest tick that any machine confirmed before the end, where the result's hash stops.
	last game.Tick
	err  error
}

// recorder stands between a machine and the observer.
type recorder struct {
	node.Events
	match   *Match
	machine *machine
	file    io.Closer
	log     *netlog.Writer
}

// recorded returns events that also write the machine's log, if it keeps one.
func (m *machine) recorded(events node.Events) node.Events {
	match, r := m.match, m.match.recording
	if r.create == nil || r.err != nil || match.variant.Model.Peer() == (m.name == plan.Server) {
		return events
	}
	v := match.variant
	header := netlog.Header{
		Game: match.plan.Game, Settings: match.plan.GameSettings, TickRate: v.TickRate, Seed: match.seed,
		Variant: v.Name, Model: v.Model, Machine: m.name, MaxRewind: v.MaxRewind,
		Connections: match.plan.HasAbsences(v),
	}
	for _, p := range match.plan.Players {
		header.Players = append(header.Players, p.Name)
	}
	file, err := r.create(m.name)
	r.fail(err)
	if err != nil {
		return events
	}
	log, err := netlog.NewWriter(file, header)
	r.fail(err)
	recorder := &recorder{events, match, m, file, log}
	r.recorders = append(r.recorders, recorder)
	return recorder
}

func (r *recorder) Confirmed(t *world.Tick, s *game.State, hash uint64) {
	r.Events.Confirmed(t, s, hash)
	all := r.match.recording
	measured := r.match.now < link.Time(r.match.end())
	// Peers that were split off play on by themselves, and their ticks are not the match's.
	if measured && (r.machine.player == nil || r.match.recorder.Present(r.machine.id)) {
		all.last = max(all.last, t.Number)
	}
	if (measured || t.Number <= all.last) && all.err == nil {
		all.fail(r.log.Write(t, s))
	}
}

func (r *recorder) Connection(player int, stage node.Stage) {
	r.Events.Connection(player, stage)
	if r.match.recording.err == nil {
		r.log.Connected(player, stage == node.Running)
	}
}

func (r *recording) fail(err error) {
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("record: %w", err)
	}
}

// close closes every file. The logs of a match that was not played out get no end, and read as cut short.
func (r *recording) close(played error) error {
	for _, recorder := range r.recorders {
		if played == nil && r.err == nil {
			r.fail(recorder.log.Close())
		}
		r.fail(recorder.file.Close())
	}
	return cmp.Or(played, r.err)
}
