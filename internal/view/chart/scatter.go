package chart

import (
	"cmp"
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
	// Label is written where there is room, and first if the spot is Ringed.
	Label  string
	Ringed bool
}

// Cloud is a row of a Scatter.
type Cloud struct {
	Title string
	Spots []Spot
}

// Scatter sets each later figure against the first, on axes that span the spots of a cloud that fit.
type Scatter struct {
	Titles []string
	Limits [][]Limit
	Clouds []Cloud
	Legend []Entry
}

// Height returns the room that the chart needs.
func (s Scatter) Height() vg.Length { return 250 * vg.Length(len(s.Clouds)) }

// axes span a cloud's spots that fit, or all of them if none does, and each limit that is near those.
func (s Scatter) axes(cloud Cloud) []Axis {
	spots := slices.DeleteFunc(slices.Clone(cloud.Spots), func(s Spot) bool { return !s.Fits })
	if len(spots) == 0 {
		spots = cloud.Spots
	}
	axes := make([]Axis, len(s.Titles))
	for i := range axes {
		var low, high float64
		if len(spots) > 0 {
			low, high = spots[0].Values[i], spots[0].Values[i]
		}
		for _, spot := range spots {
			low, high = min(low, spot.Values[i]), max(high, spot.Values[i])
		}
		// Without a least span, a trifling difference would fill the panel.
		span := cmp.Or(max(high-low, math.Abs(high)/5), 1)
		near := Axis{Min: low - span, Max: high + span}
		for _, limit := range s.Limits[i] {
			if near.holds(limit.Value) {
				low, high = min(low, limit.Value), max(high, limit.Value)
			}
		}
		room := max(span/8, (span-(high-low))/2)
		bottom := low - room
		if low >= 0 {
			bottom = max(bottom, 0)
		}
		axes[i] = axisBetween(bottom, high+room, 6)
	}
	return axes
}

// OffScale counts the spots that some panel leaves out.
func (s Scatter) OffScale() (n int) {
	for _, cloud := range s.Clouds {
		axes := s.axes(cloud)
		for _, spot := range cloud.Spots {
			if !slices.EqualFunc(axes, spot.Values, Axis.holds) {
				n++
			}
		}
	}
	return n
}

func (a Axis) within(limits []Limit) []Limit {
	return slices.DeleteFunc(slices.Clone(limits), func(l Limit) bool { return !a.holds(l.Value) })
}

// Draw fills c with the panels and the legend.
func (s Scatter) Draw(c draw.Canvas) {
	c = drawLegend(c, s.Legend, 46)
	height := c.Size().Y / vg.Length(len(s.Clouds))
	for n, cloud := range s.Clouds {
		row := draw.Crop(c, 0, 0, c.Size().Y-vg.Length(n+1)*height, -vg.Length(n)*height)
		Text{Size: 13, Bold: true, Width: row.Size().X}.Draw(c, row.Min.X, row.Max.Y-8, cloud.Title)
		for i, p := range panelsAcross(draw.Crop(row, 0, 0, 8, -26), len(s.Titles)-1) {
			s.drawPanel(p, cloud, i+1)
		}
	}
}

// Parts returns a part for each panel.
func (s Scatter) Parts() (parts []Part) {
	for _, cloud := range s.Clouds {
		for figure := 1; figure < len(s.Titles); figure++ {
			part := panelPart(s.Titles[figure], s.Legend, func(p Panel) { s.drawPanel(p, cloud, figure) })
			parts = append(parts, part.under(cloud.Title))
		}
	}
	return parts
}

// drawPanel sets one figure of a cloud against the first.
func (s Scatter) drawPanel(p Panel, cloud Cloud, figure int) {
	axes := s.axes(cloud)
	p.XAxis, p.YAxis = axes[0], axes[figure]
	p.GridX()
	p.GridY()
	p.LabelX(s.Titles[0])
	p.headY(s.Titles[figure], p.YAxis.within(s.Limits[figure]))
	var taken []vg.Rectangle
	for line, limit := range p.XAxis.within(s.Limits[0]) {
		taken = append(taken, p.limitX(limit, line))
	}
	// A spot past an axis would be drawn at its edge, and so at a value that it does not have.
	spots := slices.DeleteFunc(slices.Clone(cloud.Spots), func(s Spot) bool {
		return !p.XAxis.holds(s.Values[0]) || !p.YAxis.holds(s.Values[figure])
	})
	drawSpots(p, spots, figure)
	labelSpots(p, spots, figure, taken)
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
