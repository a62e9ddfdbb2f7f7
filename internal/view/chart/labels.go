package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// mostAvoided is the most spots that labels all keep off. Among more, they keep off only those with a label.
const mostLabels, mostAvoided = 60, 150

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// labelSpots writes each label where it covers no other label, no spot and nothing that is taken.
// Ringed spots choose first, and may have their label further off, at the end of a line.
func labelSpots(p Panel, spots []Spot, figure int, taken []vg.Rectangle) {
	var ringed, plain []Spot
	for _, s := range spots {
		if s.Ringed {
			ringed = append(ringed, s)
		} else if s.Label != "" && len(plain) < mostLabels {
			plain = append(plain, s)
		}
	}
	at := func(s Spot) vg.Point { return p.At(s.Values[0], s.Values[figure]) }
	extent := func(s Spot) vg.Rectangle {
		reach := vg.Point{X: 4, Y: 4}
		if s.Ringed {
			reach = vg.Point{X: ringRadius, Y: ringRadius}
		}
		return vg.Rectangle{Min: at(s).Sub(reach), Max: at(s).Add(reach)}
	}
	if len(spots) > mostAvoided {
		spots = slices.Concat(ringed, plain)
	}
	var marks []vg.Rectangle
	for _, s := range spots {
		if s.Ringed {
			taken = append(taken, extent(s))
		} else {
			marks = append(marks, extent(s))
		}
	}
	write := func(s Spot, style Text, gap vg.Length, marks []vg.Rectangle) (box vg.Rectangle, found bool) {
		for _, box := range placesAround(at(s), gap, vg.Point{X: style.Measure(s.Label), Y: style.Size + 1}) {
			covered := func(r vg.Rectangle) bool { return overlap(box, r) }
			inside := p.Contains(box.Min) && box.Max.X <= p.Max.X+14 && box.Max.Y <= p.Max.Y+5
			if inside && !slices.ContainsFunc(taken, covered) && !slices.ContainsFunc(marks, covered) {
				taken = append(taken, box)
				style.Draw(p.Canvas, box.Min.X, (box.Min.Y+box.Max.Y)/2, s.Label)
				return box, true
			}
		}
		return box, false
	}
	writeRinged := func(s Spot, marks []vg.Rectangle) bool {
		const near, far = ringRadius + 3, 80
		for gap := vg.Length(near); gap < far; gap += 8 {
			box, found := write(s, Text{Size: 12, Bold: true}, gap, marks)
			if from := at(s); found && gap > near {
				Line(p.Canvas, Ink, 0.75, from, vg.Point{X: min(max(from.X, box.Min.X), box.Max.X), Y: min(max(from.Y, box.Min.Y), box.Max.Y)})
			}
			if found {
				return true
			}
		}
		return false
	}
	for _, s := range ringed {
		if !writeRinged(s, marks) { // in a crowd it is better over a mark than missing
			writeRinged(s, nil)
		}
		s.drawRinged(p.Canvas, at(s))
	}
	for _, s := range plain {
		// The label of a spot in a ring would seem to be the ring's.
		if !slices.ContainsFunc(ringed, func(r Spot) bool { return overlap(extent(s), extent(r)) }) {
			write(s, Text{Size: 10}, 7, marks)
		}
	}
}

// placesAround returns the boxes of some size that stand a gap away from a point, the clearest first.
func placesAround(at vg.Point, gap vg.Length, size vg.Point) (places []vg.Rectangle) {
	left, centre, right := -gap-size.X, -size.X/2, gap
	below, middle, above := -gap-size.Y+2, -size.Y/2, gap-2
	for _, corner := range [][2]vg.Length{
		{right, middle}, {left, middle}, {centre, above}, {centre, below}, {right, above}, {right, below}, {left, above}, {left, below},
	} {
		start := at.Add(vg.Point{X: corner[0], Y: corner[1]})
		places = append(places, vg.Rectangle{Min: start, Max: start.Add(size)})
	}
	return places
}
