package sweep

import (
	"cmp"
	"math"
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/verdict"
)

// A Move is a figure that one key changes by enough to matter.
type Move struct {
	Figure string
	Axis   int
	// Variant is the one that moves most.
	Variant string
	span
	// Also has the other variants whose figure surely moves, and Steady those whose figure changes too little to matter.
	Also, Steady []string
}

// A span is how far a figure goes along some points that differ in one key.
type span struct {
	// Path has the points of the lowest and the highest figure, in the axis's order.
	// It also has each end of the axis at which the figure has clearly turned back.
	Path []int
	// Sure is false if sampling error could explain the change.
	Sure bool
	// change is in the figure's unit, and size as verdict.Apart gives it.
	change, size float64
}

// certainty is 0 for a span that does not matter, 1 for one that may, and 2 for one that does.
func (s span) certainty() int {
	switch {
	case s.Sure:
		return 2
	case s.size >= 1:
		return 1
	}
	return 0
}

func (s span) beats(other span) bool {
	return other.Path == nil || cmp.Or(s.certainty()-other.certainty(), cmp.Compare(s.change, other.change)) > 0
}

// large is the size past which moves rank as their measures are listed. Sizes of unlike measures compare only roughly.
const large = 4

// Moves returns the moves of some variants in a whole sweep: the sure ones first, and of those the largest.
// A measure has one move for each key, by the first of its statistics that is surest.
func (r *Results) Moves(variants []string) (moves []Move) {
	measure := func(m Move) metric.ID {
		id, _ := metric.Of(m.Figure)
		return id
	}
	for figure, name := range r.Figures {
		// The view's age stands in for a remote delay that cannot be timed, and else says the same again.
		if name == viewAge && r.has(slices.Index(r.Figures, remoteDelay)) {
			continue
		}
		for axis := range r.Axes {
			move := r.moveOf(variants, figure, axis)
			i := slices.IndexFunc(moves, func(m Move) bool { return m.Axis == axis && measure(m) == measure(move) })
			switch {
			case move.certainty() == 0:
			case i < 0:
				moves = append(moves, move)
			case move.certainty() > moves[i].certainty():
				moves[i] = move
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b Move) int {
		larger := cmp.Compare(min(b.size, large), min(a.size, large))
		return cmp.Or(b.certainty()-a.certainty(), larger, cmp.Compare(measure(a), measure(b)))
	})
	return moves
}

func (r *Results) moveOf(variants []string, figure, axis int) Move {
	move := Move{Figure: r.Figures[figure], Axis: axis}
	for _, variant := range variants {
		var widest span
		for line := range r.lines(axis) {
			if s := r.spanOf(line, variant, figure); s.Path != nil && s.beats(widest) {
				widest = s
			}
		}
		if widest.Sure {
			move.Also = append(move.Also, variant)
		}
		if widest.Path != nil && widest.certainty() == 0 {
			move.Steady = append(move.Steady, variant)
		} else if widest.beats(move.span) {
			move.Variant, move.span = variant, widest
		}
	}
	move.Also = slices.DeleteFunc(move.Also, func(variant string) bool { return variant == move.Variant })
	return move
}

// A reading is a figure at one place on a line.
type reading struct {
	verdict.Interval
	place, seeds int
}

// spanOf has no Path unless the variant has the figure at two points of the line.
func (r *Results) spanOf(line []int, variant string, figure int) span {
	readings := make([]reading, 0, len(line))
	for place, point := range line {
		if v := r.Points[point].Variant(variant); v != nil && !math.IsNaN(v.Figures[figure].Value) {
			f := v.Figures[figure]
			readings = append(readings, reading{verdict.Interval{Value: f.Value, Low: f.Low, High: f.High}, place, v.Seeds})
		}
	}
	if len(readings) < 2 {
		return span{}
	}
	between := func(a, b reading) span {
		size := verdict.Apart(r.Figures[figure], a.Value, b.Value)
		parted := verdict.Parted(r.Figures[figure], a.Interval, b.Interval, min(a.seeds, b.seeds))
		return span{Sure: size >= 1 && parted, change: math.Abs(a.Value - b.Value), size: size}
	}
	byValue := func(a, b reading) int { return cmp.Compare(a.Value, b.Value) }
	from, to := slices.MinFunc(readings, byValue), slices.MaxFunc(readings, byValue)
	if !between(from, to).Sure {
		// An extreme may have a wide interval, which must not hide a sure change between two other points.
		low := slices.MinFunc(readings, func(a, b reading) int { return cmp.Compare(a.High, b.High) })
		high := slices.MaxFunc(readings, func(a, b reading) int { return cmp.Compare(a.Low, b.Low) })
		if between(low, high).Sure {
			from, to = low, high
		}
	}
	if to.place < from.place {
		from, to = to, from
	}
	s := between(from, to)
	if first := readings[0]; between(first, from).Sure {
		s.Path = append(s.Path, line[first.place])
	}
	s.Path = append(s.Path, line[from.place], line[to.place])
	if last := readings[len(readings)-1]; between(to, last).Sure {
		s.Path = append(s.Path, line[last.place])
	}
	return s
}
