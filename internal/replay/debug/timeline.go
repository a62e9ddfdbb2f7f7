package debug

import (
	"context"
	"io"
	"math"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/replay/netlog"
	"github.com/netlab/netlab/lab/game"
)

const (
	// Checkpoints are this close, or as far apart as it takes to fit in checkpointBytes.
	closestCheckpoints = 64
	checkpointBytes    = 128 << 20
	// stateOverhead is about what a state takes beside its cells.
	stateOverhead = 128

	// nowhere is the tick of a simulation that must start again from a checkpoint.
	nowhere = math.MaxInt32
)

// timeline is a log with edits laid over it, which can be simulated to any tick.
type timeline struct {
	header netlog.Header
	world  *world.World
	ticks  *spool
	// edits are oldest first. Where two cover a player's tick, the newer counts.
	edits []*edit

	sim *netlog.Sim
	at  game.Tick
	// checkpoints[i] is of tick i × spacing. An edit drops those after it, and seek takes them again.
	checkpoints []checkpoint
	spacing     game.Tick
	// recent is from just before the end of the last long seek, so that stepping back from there is quick.
	recent checkpoint
}

type checkpoint struct {
	tick  game.Tick
	state *game.State
	past  *world.Past
}

// newTimeline reads a whole log. The caller closes its ticks.
func newTimeline(ctx context.Context, log *netlog.Reader) (*timeline, error) {
	sim, err := netlog.NewSim(log.Header)
	if err != nil {
		return nil, err
	}
	t := &timeline{header: log.Header, world: sim.World, sim: sim}
	t.ticks, err = newSpool(len(sim.World.Schema.Input))
	if err != nil {
		return nil, err
	}
	reach, err := t.read(ctx, log)
	if err != nil {
		t.ticks.close()
		return nil, err
	}
	states := 1
	if sim.Past != nil {
		// A checkpoint holds the past too, so keep no more of it than a shot of this log goes back.
		sim.Past = t.world.NewPast(min(t.header.MaxRewind, t.world.Duration(reach)+t.world.Span))
		states += int(reach.Tick()) + 3
	}
	room := max(1, checkpointBytes/states/(4*len(sim.State.Cells())+stateOverhead))
	t.spacing = max(closestCheckpoints, t.ticks.last/game.Tick(room)+1)
	t.checkpoints = append(t.checkpoints, t.checkpoint())
	return t, nil
}

// read spools the ticks, and returns the furthest that a shot is rewound.
func (t *timeline) read(ctx context.Context, log *netlog.Reader) (reach world.Moment, err error) {
	for ctx.Err() == nil {
		e, err := log.Next()
		if err == io.EOF {
			return reach, t.ticks.flush()
		}
		if err == nil {
			err = t.ticks.add(e)
		}
		if err != nil {
			return 0, err
		}
		for _, m := range e.Moves {
			if t.sim.Past != nil && t.world.Shoots(m.Input) {
				reach = max(reach, world.MomentOf(e.Number)-t.sim.Past.Limit(m.View, e.Number))
			}
		}
	}
	return 0, ctx.Err()
}

func (t *timeline) checkpoint() checkpoint {
	return checkpoint{t.at, t.world.Clone(t.sim.State), t.sim.Past.Clone()}
}

// entry returns a tick as the edits have it, until the next call.
func (t *timeline) entry(tick game.Tick) (*netlog.Entry, error) {
	e, err := t.ticks.at(tick)
	if err != nil {
		return nil, err
	}
	for _, edit := range t.edits {
		edit.layOver(&e.Tick)
	}
	return e, nil
}

// seek takes the simulation to a tick.
func (t *timeline) seek(ctx context.Context, tick game.Tick) error {
	from := t.checkpoints[min(int(tick/t.spacing), len(t.checkpoints)-1)]
	if from.tick < t.recent.tick && t.recent.tick <= tick {
		from = t.recent
	}
	if t.at > tick || t.at < from.tick {
		world.Copy(t.sim.State, from.state)
		t.sim.Past, t.at = from.past.Clone(), from.tick
	}
	for t.at < tick {
		if t.at == tick-closestCheckpoints {
			t.recent = t.checkpoint()
		}
		if _, err := t.advance(ctx); err != nil {
			return err
		}
	}
	return nil
}

// advance runs the next tick and returns it.
func (t *timeline) advance(ctx context.Context) (*netlog.Entry, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	e, err := t.entry(t.at + 1)
	if err == nil {
		err = t.sim.Run(&e.Tick)
	}
	if err != nil {
		t.at = nowhere
		return nil, err
	}
	t.at++
	if int64(t.at) == int64(len(t.checkpoints))*int64(t.spacing) {
		t.checkpoints = append(t.checkpoints, t.checkpoint())
	}
	return e, nil
}

// forgetAfter drops all that was simulated past a tick.
func (t *timeline) forgetAfter(tick game.Tick) {
	kept := min(len(t.checkpoints), int(tick/t.spacing)+1)
	clear(t.checkpoints[kept:])
	t.checkpoints = t.checkpoints[:kept]
	if t.recent.tick > tick {
		t.recent = checkpoint{}
	}
	if t.at > tick {
		t.at = nowhere
	}
}

// write writes the whole match as a log.
func (t *timeline) write(ctx context.Context, to io.Writer) error {
	log, err := netlog.NewWriter(to, t.header)
	if err != nil {
		return err
	}
	if err := t.seek(ctx, 0); err != nil {
		return err
	}
	for t.at < t.ticks.last {
		e, err := t.advance(ctx)
		if err == nil {
			err = log.Write(&e.Tick, t.sim.State)
		}
		if err != nil {
			return err
		}
	}
	return log.Close()
}
