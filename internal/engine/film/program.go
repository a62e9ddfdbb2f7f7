package film

import (
	"math"
	"slices"
	"sort"
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/lab/link"
)

// shortestFrame bounds the film of a game that draws as fast as it can. A frame that comes sooner is passed over.
const shortestFrame = 4 * time.Millisecond

// keep adds a position to a track, and returns its index.
func (t *Track) keep(p judge.Vector) int32 {
	t.Positions = append(t.Positions, scene.Position{p.X, p.Y, p.Z})
	return int32(len(t.Positions) - 1)
}

func (t *Track) hasFrameAt(at int32) bool {
	_, found := sort.Find(t.Frames.Rows(), func(row int) int { return int(at) - int(t.Frames.Row(row)[0]) })
	return found
}

func (c *Camera) drewPoints(viewer int, at link.Time, drawn []judge.Point) {
	for _, s := range c.byMachine[viewer] {
		switch rows := s.Frames.Rows(); {
		case at > s.to:
			continue
		case at <= s.from: // frames come at any time, and the last of these is on the screen when the clip starts
			s.Frames.Cells, s.Truths.Cells, s.Positions = s.Frames.Cells[:0], s.Truths.Cells[:0], s.Positions[:0]
		case rows > 0 && s.time(at) < s.Frames.Row(rows - 1)[0]+Micros(shortestFrame):
			continue
		}
		if s.Frames.Rows() == 0 {
			s.firstFrame = at
		}
		c.row = append(c.row[:0], s.time(at))
		for _, p := range drawn {
			if p.Life == 0 {
				c.row = append(c.row, 0, 0, 0)
			} else {
				c.row = append(c.row, 1, s.keep(p.Vector), 0)
			}
		}
		s.Frames.Add(c.row...)
	}
}

// fit finds the scene of a program from all of its tracks.
func fit(players int, tracks []*Track) (f Footage) {
	var seen []scene.Position
	var speeds []float64
	for _, t := range tracks {
		seen, speeds = append(seen, t.Positions...), append(speeds, t.speeds()...)
		f.Truths, f.Packets = f.Truths || t.Truths.Rows() > 0, f.Packets || t.Packets.Rows() > 0
	}
	f.Scene = scene.Fit(players, seen, speeds)
	return f
}

// speeds returns the speeds of the bodies that move, over stretches long enough to even out a picture that moves in jerks.
func (t *Track) speeds() (speeds []float64) {
	const stretch = 200 * time.Millisecond
	for first, row := 0, 1; row < t.Frames.Rows(); row++ {
		before, after := t.Frames.Row(first), t.Frames.Row(row)
		elapsed := time.Duration(after[0]-before[0]) * time.Microsecond
		if elapsed < stretch {
			continue
		}
		first = row
		for cell := 1; cell < len(after); cell += scene.Stride {
			if before[cell] == 0 || after[cell] == 0 {
				continue
			}
			a, b := t.Positions[before[cell+1]], t.Positions[after[cell+1]]
			if a != b {
				speeds = append(speeds, math.Hypot(math.Hypot(b[0]-a[0], b[1]-a[1]), b[2]-a[2])/elapsed.Seconds())
			}
		}
	}
	return speeds
}

// projected returns the track with its Positions laid on a scene.
func (t *Track) projected(s *scene.Scene) *Track {
	if len(t.Positions) == 0 {
		return t
	}
	flat := *t
	for _, table := range []*Table{&flat.Frames, &flat.Truths} {
		table.Cells = slices.Clone(table.Cells)
		for i := range table.Rows() {
			for body := range slices.Chunk(table.Row(i)[1:], scene.Stride) {
				if body[0] != 0 {
					body[1], body[2] = s.Project(t.Positions[body[1]])
				}
			}
		}
	}
	return &flat
}
