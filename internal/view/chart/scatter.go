package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Spot is a candidate with three figures.
type Spot struct {
	Values      [3]float64
	Color       color.NRGBA
	Fits, Front bool
	// Label, if set, singles the spot out.
	Label string
}

// Cloud is a row of a Scatter.
type Cloud struct {
	Title string
	Spots []Spot
}

// Scatter sets the second and the third figure against the first, on axes that all its clouds share.
type Scatter struct {
	Titles [3]string
	Limits [3][]Limit
	Clouds []Cloud
	Legend []Entry
}

// Height returns the room that the chart needs.
func (s Scatter) Height() vg.Length { return 250 * vg.Length(len(s.Clouds)) }

// Draw fills c with the panels and the legend.
func (s Scatter) Draw(c draw.Canvas) {
	var axes [3]Axis
	for i := range axes {
		top := highest(s.Limits[i])
		for _, cloud := range s.Clouds {
			for _, spot := range cloud.Spots {
				top = max(top, spot.Values[i])
			}
		}
		axes[i] = AxisTo(1.1*top, 7)
	}
	c = drawLegend(c, s.Legend, 46)
	height := c.Size().Y / vg.Length(len(s.Clouds))
	for n, cloud := range s.Clouds {
		row := draw.Crop(c, 0, 0, c.Size().Y-vg.Length(n+1)*height, -vg.Length(n)*height)
		Text{Size: 13, Bold: true, Width: row.Size().X}.Draw(c, row.Min.X, row.Max.Y-8, cloud.Title)
		for i, p := range panelsAcross(draw.Crop(row, 0, 0, 8, -26), 2) {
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
		x, y  int
		color color.NRGBA
	}
	for _, layer := range []struct{ front, fits bool }{{false, false}, {true, false}, {false, true}, {true, true}} {
		drawn := map[mark]bool{}
		for _, s := range spots {
			if s.Front != layer.front || s.Fits != layer.fits {
				continue
			}
			at := p.At(s.Values[0], s.Values[figure])
			if !s.Front && !s.Fits {
				s.Color = Tint(Grey, 0.3)
			}
			if m := (mark{int(at.X / grain), int(at.Y / grain), s.Color}); !drawn[m] {
				drawn[m] = true
				s.draw(p.Canvas, at)
			}
		}
	}
	for _, s := range spots {
		if s.Label != "" {
			s.drawLabelled(p, p.At(s.Values[0], s.Values[figure]))
		}
	}
}

func (s Spot) draw(c draw.Canvas, at vg.Point) {
	switch {
	case !s.Front:
		Dot(c, s.Color, 2.2, at)
	case s.Fits:
		Dot(c, Paper, 5.2, at)
		Dot(c, s.Color, 4.5, at)
	default:
		ring(c, s.Color, 4.2, at)
	}
}

func (s Spot) drawLabelled(p Panel, at vg.Point) {
	const radius = 8.5
	var circle vg.Path
	circle.Move(at.Add(vg.Point{X: radius}))
	circle.Arc(at, radius, 0, 2*math.Pi)
	p.SetLineStyle(draw.LineStyle{Color: Ink, Width: 1.6})
	p.Stroke(circle)
	s.draw(p.Canvas, at)
	style := Text{Size: 12, Bold: true}
	left := min(at.X+radius, p.Max.X-style.Measure(s.Label))
	style.Draw(p.Canvas, left, min(at.Y+radius+6, p.Max.Y+1), s.Label)
}
