package film

import (
	"bytes"
	"encoding/gob"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// shortestFrame bounds the film of a game that draws as fast as it can. A frame that comes sooner is passed over.
const shortestFrame = 4 * time.Millisecond

// negative is a track of a program. Its scene is known only once all of its
// clips are filmed, so until Develop each x is an index into Positions.
type negative struct {
	Track
	Positions []scene.Position
}

func (n *negative) keep(p scene.Position) (index int32) {
	n.Positions = append(n.Positions, p)
	return int32(len(n.Positions) - 1)
}

func (n *negative) hasFrameAt(at int32) bool {
	_, found := sort.Find(n.Frames.Rows(), func(row int) int { return int(at) - int(n.Frames.Row(row)[0]) })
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
				c.row = append(c.row, 1, s.keep(scene.Position{p.X, p.Y, p.Z}), 0)
			}
		}
		s.Frames.Add(c.row...)
	}
}

func packNegatives(negatives []*negative) PackedClip {
	var b bytes.Buffer
	_ = gob.NewEncoder(&b).Encode(negatives) // they hold only numbers, and a Buffer takes any write
	return b.Bytes()
}

// Footage is what was filmed of one variant.
type Footage struct {
	Scene *scene.Scene
	// Truths and Packets are whether any clip has some. They can be false only for a program.
	Truths, Packets bool
}

// Develop readies filmed clips for a page, and describes each variant's part of them.
func Develop(p *plan.Plan, filmed []Clip) ([]Clip, []Footage, error) {
	clips := slices.Clone(filmed)
	for i := range clips {
		clips[i].Packed = slices.Clone(clips[i].Packed)
	}
	footage := make([]Footage, len(p.Variants))
	for variant, v := range p.Variants {
		if !v.Model.Traits().Outside {
			footage[variant] = Footage{SceneOf(p, v), true, true}
			continue
		}
		byClip := make([][]*negative, len(clips))
		for i, clip := range clips {
			if err := gob.NewDecoder(bytes.NewReader(clip.Packed[variant])).Decode(&byClip[i]); err != nil {
				return nil, nil, err
			}
		}
		footage[variant] = footageOf(len(p.Players), slices.Concat(byClip...))
		for i, negatives := range byClip {
			var tracks []*Track
			for _, n := range negatives {
				tracks = append(tracks, n.develop(footage[variant].Scene))
			}
			clips[i].Packed[variant] = Pack(tracks...)
		}
	}
	return trim(clips), footage, nil
}

func footageOf(players int, negatives []*negative) (f Footage) {
	var seen []scene.Position
	var speeds []float64
	for _, n := range negatives {
		seen, speeds = append(seen, n.Positions...), append(speeds, n.speeds()...)
		f.Truths, f.Packets = f.Truths || n.Truths.Rows() > 0, f.Packets || n.Packets.Rows() > 0
	}
	f.Scene = scene.Fit(players, seen, speeds)
	return f
}

// speeds returns those of the bodies that move, over stretches long enough to even out a picture that moves in jerks.
func (n *negative) speeds() (speeds []float64) {
	const stretch = 200 * time.Millisecond
	for first, row := 0, 1; row < n.Frames.Rows(); row++ {
		before, after := n.Frames.Row(first), n.Frames.Row(row)
		elapsed := time.Duration(after[0]-before[0]) * time.Microsecond
		if elapsed < stretch {
			continue
		}
		first = row
		for cell := 1; cell < len(after); cell += scene.Stride {
			if before[cell] == 0 || after[cell] == 0 {
				continue
			}
			a, b := n.Positions[before[cell+1]], n.Positions[after[cell+1]]
			if a != b {
				speeds = append(speeds, math.Hypot(math.Hypot(b[0]-a[0], b[1]-a[1]), b[2]-a[2])/elapsed.Seconds())
			}
		}
	}
	return speeds
}

func (n *negative) develop(s *scene.Scene) *Track {
	for _, table := range []*Table{&n.Frames, &n.Truths} {
		for i := range table.Rows() {
			for body := range slices.Chunk(table.Row(i)[1:], scene.Stride) {
				if body[0] != 0 {
					body[1], body[2] = s.Project(n.Positions[body[1]])
				}
			}
		}
	}
	return &n.Track
}
