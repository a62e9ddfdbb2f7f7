// Package logfilm films a replay log for a page to play.
package logfilm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/replay/netlog"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/replay"
)

// Film films a log from an instant on, for as long as a page
// has room. If ghost names a second log, it lays that over the first, and also films where they part.
func Film(ctx context.Context, path, ghost string, from time.Duration, games ...game.Definition) (*film.Log, error) {
	// A first reading finds the length and where the logs first differ, which decide what is filmed.
	c, err := replay.Diff(ctx, path, cmp.Or(ghost, path), games...)
	if err != nil {
		return nil, err
	}
	f := &filming{Log: film.Log{Parted: -1}, last: c.Logs[0].Ticks}
	for _, name := range slices.DeleteFunc([]string{path, ghost}, func(name string) bool { return name == "" }) {
		p, err := netlog.Open(name, games)
		if err != nil {
			return nil, err
		}
		defer p.Close()
		f.logs = append(f.logs, p)
		f.Titles = append(f.Titles, fmt.Sprintf("%s, seed %d, on %s", p.Header.Variant, p.Header.Seed, p.Header.Machine))
	}
	h := f.logs[0].Header
	f.Scene, f.Players, f.TickRate, f.Model = film.NewScene(f.logs[0].World.Game, len(h.Players)), h.Players, h.TickRate, string(h.Model)
	f.Length = f.timeOf(f.last)
	if other := f.logs[len(f.logs)-1].Header.TickRate; other != h.TickRate {
		return nil, fmt.Errorf("%s and %s run at %d and %d ticks a second; give two logs with one tick rate", path, ghost, h.TickRate, other)
	}
	if f.last == 0 {
		return nil, fmt.Errorf("%s holds no tick, so there is nothing to show", path)
	}
	if from >= f.Length {
		return nil, fmt.Errorf("%s ends at %v, so there is nothing to show from %v", path, f.Length.Round(time.Millisecond), from)
	}
	if c.States != nil {
		f.Parted = c.States.Tick
		if d := c.States.Field; d != nil {
			f.Difference = fmt.Sprintf("at tick %d %s.%s is %s, and %s in the ghost", d.Tick, d.Entity, d.Name, d.Values[0], d.Values[1])
		}
	}
	for i := range f.logs {
		if log := c.Logs[i]; log.Cut {
			f.warn("%s is cut short after tick %d.", f.Titles[i], log.Ticks)
		}
	}
	f.choose(game.Tick(from.Seconds() * float64(f.TickRate)))
	return &f.Log, f.play(ctx)
}

type filming struct {
	film.Log
	logs  []*netlog.Playback // the log, and its ghost if it has one
	last  game.Tick
	clips []*clipTicks
	// absent has whom the log's machine was not connected to.
	absent []bool
}

// clipTicks is the ticks of one clip, both ends included.
type clipTicks struct {
	film.Track
	from, to game.Tick
}

func (f *filming) timeOf(tick game.Tick) time.Duration {
	return time.Duration(tick) * time.Second / time.Duration(f.TickRate)
}

func (f *filming) warn(format string, args ...any) {
	f.Warnings = append(f.Warnings, fmt.Sprintf(format, args...))
}

// choose gives most of the room to the ticks that start at from, and the rest to where the logs first differ.
func (f *filming) choose(from game.Tick) {
	const longest = 600 // seconds
	room := game.Tick(min(longest*f.TickRate, film.Budget/2/(len(f.logs)*(1+len(f.Scene.Bodies)*scene.Stride))))
	main := &clipTicks{from: from, to: min(f.last, from+room)}
	f.clips = []*clipTicks{main}
	if f.Parted >= 0 {
		parting := &clipTicks{from: max(0, f.Parted-room/16), to: min(f.last, f.Parted+room/8)}
		switch {
		case parting.from > main.to:
			f.clips = []*clipTicks{main, parting}
		case parting.to < main.from:
			f.clips = []*clipTicks{parting, main}
		case f.Parted < main.from || f.Parted > main.to:
			main.from, main.to = min(main.from, parting.from), max(main.to, parting.to)
		}
	}
	if main.to < f.last {
		f.warn("The page has room for %.1f s to %.1f s of %.1f s; --from shows a later part.", f.timeOf(main.from).Seconds(), f.timeOf(main.to).Seconds(), f.Length.Seconds())
	}
}

func (f *filming) play(ctx context.Context) error {
	const maxGaps = 300
	end := f.clips[len(f.clips)-1].to
	if len(f.logs) > 1 {
		f.Gaps, end = slices.Repeat([]float64{-1}, min(maxGaps, int(f.last))), f.last
	}
	var rows [2][]int32
	var unknown [2]bool
	f.absent = make([]bool, len(f.Players))
	for tick := game.Tick(0); tick <= end; tick++ {
		for i, p := range f.logs {
			if tick > 0 {
				if err := p.Step(ctx); err != nil {
					return err
				}
			}
			rows[i] = rows[i][:0]
			if tick > 0 && p.Entry == nil {
				continue
			}
			if tick > 0 && !p.Known && !unknown[i] {
				unknown[i] = true
				f.warn("From tick %d this build does not simulate %s as it was recorded, so the picture may be wrong.", tick, f.Titles[i])
			}
			rows[i] = f.Scene.Append(append(rows[i], 0), p.State)
		}
		f.keep(tick, rows[0], rows[1])
		f.markAbsent(tick)
	}
	for _, s := range f.clips {
		for body := range len(f.Scene.Bodies) * (len(f.logs) - 1) {
			s.Ghosts.Add(int32(body))
		}
		f.Clips = append(f.Clips, film.Clip{
			Seed: f.logs[0].Header.Seed, From: f.timeOf(s.from), To: f.timeOf(s.to), Viewers: []int{0}, Packed: []film.PackedClip{film.Pack(&s.Track)},
		})
	}
	return nil
}

// markAbsent labels the players who are not connected at the log's newest tick.
func (f *filming) markAbsent(tick game.Tick) {
	log := f.logs[0]
	if log.Entry == nil {
		return
	}
	for _, c := range log.Entry.Connections {
		f.absent[c.Player] = !c.Connected
	}
	if f.timeOf(tick)/tap.AbsentPeriod == f.timeOf(tick-1)/tap.AbsentPeriod {
		return
	}
	for _, s := range f.clips {
		for player, absent := range f.absent {
			if absent && s.from <= tick && tick <= s.to {
				m := tap.Mark{Kind: tap.Absent, Value: int32(tap.Disconnected)}
				m.Table, m.Row = log.World.RowOf(log.World.FocusEntity[player])
				s.Marks.Add(f.Scene.AppendMark([]int32{film.Micros(f.timeOf(tick) - f.timeOf(s.from))}, m)...)
			}
		}
	}
}

// keep takes each log's frame of a tick, which starts with a cell for its time. A log that has ended has an empty one.
func (f *filming) keep(tick game.Tick, frame, ghost []int32) {
	for _, s := range f.clips {
		for table, row := range map[*film.Table][]int32{&s.Frames: frame, &s.Truths: ghost} {
			if s.from <= tick && tick <= s.to && len(row) > 0 {
				row[0] = film.Micros(f.timeOf(tick) - f.timeOf(s.from))
				table.Add(row...)
			}
		}
	}
	for i := 1; i < min(len(frame), len(ghost)); i += scene.Stride {
		if frame[i] != 0 && ghost[i] != 0 {
			gap := &f.Gaps[int64(tick)*int64(len(f.Gaps))/int64(f.last+1)]
			*gap = max(*gap, f.Scene.Step*math.Hypot(float64(frame[i+1]-ghost[i+1]), float64(frame[i+2]-ghost[i+2])))
		}
	}
}
