package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Spot is a candidate with a value for each of the Scatter's titles.
type Spot struct {
	Values      []float64
	Color       color.NRGBA
	Fits, Front bool
	// Flawed marks a game with a flaw, such as a freeze.
	Flawed bool
	// Label is written where there is room, and always if the spot is Ringed.
	Label  string
	Ringed bool
}

// Cloud is a row of a Scatter.
type Cloud struct {
	Title string
	Spots []Spot
}

// Scatter sets each later figure against the first, on axes that all its clouds share.
type Scatter struct {
	Titles []string
	Limits [][]Limit
	Clouds []Cloud
	Legend []Entry
}

// Height returns the room that the chart needs.
func (s Scatter) Height() vg.Length { return 250 * vg.Length(len(s.Clouds)) }

// Draw fills c with the panels and the legend.
func (s Scatter) Draw(c draw.Canvas) {
	axes := make([]Axis, len(s.Titles))
	for i := range axes {
		bottom, top := 0.0, highest(s.Limits[i])
		for _, cloud := range s.Clouds {
			for _, spot := range cloud.Spots {
				bottom, top = min(bottom, spot.Values[i]), max(top, spot.Values[i])
			}
		}
		axes[i] = axisBetween(1.1*bottom, 1.1*top, 6)
	}
	c = drawLegend(c, s.Legend, 46)
	height := c.Size().Y / vg.Length(len(s.Clouds))
	for n, cloud := range s.Clouds {
		row := draw.Crop(c, 0, 0, c.Size().Y-vg.Length(n+1)*height, -vg.Length(n)*height)
		Text{Size: 13, Bold: true, Width: row.Size().X}.Draw(c, row.Min.X, row.Max.Y-8, cloud.Title)
		for i, p := range panelsAcross(draw.Crop(row, 0, 0, 8, -26), len(axes)-1) {
			p.XAxis, p.YAxis = axes[0], axes[i+1]
			p.GridX()
			p.GridY()
			p.LabelX(s.Titles[0])
			p.headY(s.Titles[i+1], s.Limits[i+1])
			for line, limit := range s.Limits[0] {
				p.limitX(limit, line)
			}
			drawSpots(p, cloud.Spots, i+1)
		}
	}
}

// drawSpots draws the lesser spots first, and leaves out each that an alike one would all but hide.
func drawSpots(p Panel, spots []Spot, figure int) {
	const grain = 3
	type mark struct {
		x, y   int
		color  color.NRGBA
		stalls bool
	}
	for _, layer := range []struct{ front, fits bool }{{false, false}, {true, false}, {false, true}, {true, true}} {
		drawn := map[mark]bool{}
		for _, s := range spots {
			if s.Front != layer.front || s.Fits != layer.fits {
				continue
			}
			at := p.At(s.Values[0], s.Values[figure])
			if !s.Front && !s.Fits && !s.Flawed {
				s.Color = Tint(Grey, 0.3)
			}
			if m := (mark{int(at.X / grain), int(at.Y / grain), s.Color, s.Flawed}); !drawn[m] {
				drawn[m] = true
				s.draw(p.Canvas, at)
			}
		}
	}
	labelSpots(p, spots, figure)
}

func (s Spot) draw(c draw.Canvas, at vg.Point) {
	switch {
	case s.Flawed:
		cross(c, s.Color, 3.2, at)
	case !s.Front:
		Dot(c, s.Color, 2.2, at)
	case s.Fits:
		Dot(c, Paper, 5.2, at)
		Dot(c, s.Color, 4.5, at)
	default:
		ring(c, s.Color, 4.2, at)
	}
}

const ringRadius = 8.5

func (s Spot) drawRinged(c draw.Canvas, at vg.Point) {
	var circle vg.Path
	circle.Move(at.Add(vg.Point{X: ringRadius}))
	circle.Arc(at, ringRadius, 0, 2*math.Pi)
	c.SetLineStyle(draw.LineStyle{Color: Ink, Width: 1.6})
	c.Stroke(circle)
	s.draw(c, at)
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// labelSpots writes each label, the ringed spot's first, where it covers no other label and no labelled spot.
func labelSpots(p Panel, spots []Spot, figure int) {
	const mostLabels, half = 60, 5.5
	var labelled []Spot
	for _, s := range spots {
		if s.Ringed {
			labelled = slices.Insert(labelled, 0, s)
		} else if s.Label != "" && len(labelled) < mostLabels {
			labelled = append(labelled, s)
		}
	}
	var taken []vg.Rectangle
	for _, s := range labelled {
		at, reach := p.At(s.Values[0], s.Values[figure]), vg.Length(4)
		if s.Ringed {
			reach = ringRadius
		}
		taken = append(taken, Box(at.X-reach, at.Y-reach, at.X+reach, at.Y+reach))
	}
	free := func(box vg.Rectangle) bool {
		return p.Contains(box.Min) && box.Max.X <= p.Max.X+14 && box.Max.Y <= p.Max.Y+half &&
			!slices.ContainsFunc(taken, func(r vg.Rectangle) bool { return overlap(box, r) })
	}
	for n, s := range labelled {
		if n > 0 && labelled[0].Ringed && overlap(taken[n], taken[0]) { // its label would seem to be the ring's
			continue
		}
		at, style, gap := p.At(s.Values[0], s.Values[figure]), Text{Size: 10}, vg.Length(7)
		if s.Ringed {
			s.drawRinged(p.Canvas, at)
			style, gap = Text{Size: 12, Bold: true}, ringRadius+3
		}
		long := style.Measure(s.Label)
		var places []vg.Rectangle
		for _, step := range []vg.Point{{X: gap}, {X: -gap - long}, {X: -long / 2, Y: gap + 4}, {X: -long / 2, Y: -gap - 4}, {X: gap, Y: gap + 2}, {X: gap, Y: -gap - 2}} {
			start := at.Add(step)
			places = append(places, Box(start.X, start.Y-half, start.X+long, start.Y+half))
		}
		i := slices.IndexFunc(places, free)
		if i < 0 && !s.Ringed {
			continue
		}
		box := places[max(i, 0)]
		taken = append(taken, box)
		style.Draw(p.Canvas, box.Min.X, box.Min.Y+half, s.Label)
	}
}
