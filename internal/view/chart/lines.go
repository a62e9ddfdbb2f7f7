package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Reading is a figure at one point of a sweep. The zero value is a gap.
type Reading struct {
	Present bool
	Value   float64
	// Margin is half the width of an interval around Value, or zero. Its middle is Lean above Value.
	Margin, Lean float64
	// Missed marks a point that misses a budget, which a gap can too.
	Missed bool
	// Flawed marks a game with a flaw, such as a freeze.
	Flawed bool
}

// ReadingOf returns the reading of a value, which is a gap if the value is NaN.
func ReadingOf(v float64) Reading {
	if math.IsNaN(v) {
		return Reading{}
	}
	return Reading{Present: true, Value: v}
}

// Between returns the reading with a whisker from low to high.
func (r Reading) Between(low, high float64) Reading {
	r.Margin, r.Lean = (high-low)/2, (high+low)/2-r.Value
	return r
}

// Limit is a budget's value.
type Limit struct {
	Label string
	Value float64
}

func highest(limits []Limit) (top float64) {
	for _, limit := range limits {
		top = max(top, limit.Value)
	}
	return top
}

// View is one panel of Lines.
type View struct {
	Title string
	// Series has, for each entry of the legend, a reading for each of the key's values.
	Series [][]Reading
	Limits []Limit
}

// Lines is a chart of a figure along one key, in panels that share their axes.
type Lines struct {
	X      Key
	Legend []Entry
	Views  []View
}

// Draw fills c with the panels and the legend.
func (l Lines) Draw(c draw.Canvas) {
	for n, p := range panelsAcross(drawLegend(c, l.Legend, 20), len(l.Views)) {
		l.drawView(p, l.Views[n])
	}
}

// Parts returns a part for each panel.
func (l Lines) Parts() (parts []Part) {
	for _, view := range l.Views {
		parts = append(parts, panelPart(view.Title, l.Legend, func(p Panel) { l.drawView(p, view) }))
	}
	return parts
}

// yAxis spans the readings and limits of all views.
func (l Lines) yAxis() Axis {
	var bottom, top float64
	for _, view := range l.Views {
		top = max(top, highest(view.Limits))
		for _, r := range slices.Concat(view.Series...) {
			top = max(top, r.Value+r.Lean+r.Margin)
			if r.Value < 0 { // a whisker alone takes no axis below zero
				bottom = min(bottom, r.Value+r.Lean-r.Margin)
			}
		}
		for _, limit := range view.Limits {
			bottom = min(bottom, limit.Value)
		}
	}
	return axisBetween(1.08*bottom, 1.08*top, 8)
}

func (l Lines) drawView(p Panel, view View) {
	p.XAxis, p.YAxis = Axis{Max: 1}, l.yAxis()
	p.GridY()
	p.headY(view.Title, view.Limits)
	l.X.labelBelow(p.Canvas, l.X.place)
	for i, readings := range view.Series {
		l.drawSeries(p, readings, l.Legend[i].Color, float64(i)-float64(len(l.Legend)-1)/2)
	}
}

// drawSeries moves a series aside by some steps, so that equal figures do not hide each other.
func (l Lines) drawSeries(p Panel, readings []Reading, paint color.NRGBA, aside float64) {
	const mostDots = 60
	step, crowded := min(3/float64(p.Size().X), 0.04/float64(len(l.Legend))), len(readings) > mostDots
	if l.X.Numbers == nil {
		step = min(0.025, 0.7/float64(len(readings)*len(l.Legend)))
	}
	at := func(i int, offset float64) vg.Point { return p.At(l.X.place(i)+aside*step, readings[i].Value+offset) }
	joined := func(i int) bool {
		return l.X.Numbers != nil && i > 0 && i < len(readings) && readings[i-1].Present && readings[i].Present
	}
	var line []vg.Point
	for i, r := range readings {
		if r.Margin > 0 {
			low, high, serif := at(i, r.Lean-r.Margin), at(i, r.Lean+r.Margin), vg.Point{X: 2.5}
			if crowded {
				Line(p.Canvas, Tint(paint, 0.6), 0.75, low, high)
			} else {
				p.StrokeLines(draw.LineStyle{Color: paint, Width: 1},
					[]vg.Point{low, high}, []vg.Point{low.Sub(serif), low.Add(serif)}, []vg.Point{high.Sub(serif), high.Add(serif)})
			}
		}
		line = append(line, at(i, 0))
		if !joined(i + 1) {
			if len(line) > 1 {
				Line(p.Canvas, paint, 1.8, line...)
			}
			line = nil
		}
	}
	for i, r := range readings {
		switch {
		case r.Present && r.Flawed:
			cross(p.Canvas, paint, 4.2, at(i, 0))
		case !r.Present, crowded && (joined(i) || joined(i+1)):
		case r.Missed:
			ring(p.Canvas, paint, 3.6, at(i, 0))
		default:
			Dot(p.Canvas, paint, 3.2, at(i, 0))
		}
	}
}
