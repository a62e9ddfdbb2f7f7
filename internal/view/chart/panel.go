package chart

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Axis runs from Min to Max, with a tick at each multiple of Step.
type Axis struct{ Min, Max, Step float64 }

// AxisTo returns an axis that ends at top, with round ticks at most steps apart from end to end.
func AxisTo(top float64, steps int) Axis { return axisBetween(0, top, steps) }

func axisBetween(bottom, top float64, steps int) Axis {
	if top <= bottom {
		top = 1
	}
	least := (top - bottom) / float64(steps)
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, round := range []float64{1, 2, 5} {
		if round*power >= least {
			return Axis{bottom, top, round * power}
		}
	}
	return Axis{bottom, top, 10 * power}
}

// ticks yields each tick's value and label.
func (a Axis) ticks(yield func(float64, string) bool) {
	// The slack and the 32-bit label hide the rounding in sums such as 3 × 0.1.
	for n := int(math.Ceil(a.Min/a.Step - 1e-9)); float64(n)*a.Step <= a.Max*(1+1e-9); n++ {
		v := float64(n) * a.Step
		if !yield(v, strconv.FormatFloat(v, 'f', -1, 32)) {
			return
		}
	}
}

// Panel is an area with a scale each way. Unlike a plot.Plot it keeps its
// labels outside its rectangle, so panels in a grid line up exactly.
type Panel struct {
	draw.Canvas
	XAxis, YAxis Axis
}

// NewPanel returns the panel that fills an area of c.
func NewPanel(c draw.Canvas, area vg.Rectangle, x, y Axis) Panel {
	return Panel{draw.Canvas{Canvas: c.Canvas, Rectangle: area}, x, y}
}

// At returns where a pair of values lies. One past an axis stays at the edge.
func (p Panel) At(x, y float64) vg.Point {
	return vg.Point{X: p.X(p.XAxis.share(x)), Y: p.Y(p.YAxis.share(y))}
}

func (a Axis) share(v float64) float64 { return min(max((v-a.Min)/(a.Max-a.Min), 0), 1) }

func (a Axis) holds(v float64) bool { return a.Min <= v && v <= a.Max }

var tickText = Text{Size: 10.5, Color: Muted}

// GridX draws a rule at each tick of the x axis.
func (p Panel) GridX() {
	for v := range p.XAxis.ticks {
		x := p.At(v, 0).X
		Line(p.Canvas, Rule, 0.5, vg.Point{X: x, Y: p.Min.Y}, vg.Point{X: x, Y: p.Max.Y})
	}
}

// GridY draws a rule at each tick of the y axis, and its value on the left.
func (p Panel) GridY() {
	style := tickText
	style.Align = draw.XRight
	for v, label := range p.YAxis.ticks {
		left := p.At(0, v)
		Line(p.Canvas, Rule, 0.5, left, p.At(p.XAxis.Max, v))
		style.Draw(p.Canvas, left.X-5, left.Y, label)
	}
}

// LabelX writes the x axis and its title below the panel.
func (p Panel) LabelX(title string) {
	style := tickText
	style.Align = draw.XCenter
	for v, label := range p.XAxis.ticks {
		at := p.At(v, 0)
		Line(p.Canvas, Grey, 0.75, at, vg.Point{X: at.X, Y: at.Y - 4})
		style.Draw(p.Canvas, at.X, at.Y-11, label)
	}
	style.Size = 11.5
	style.Draw(p.Canvas, p.Center().X, p.Min.Y-26, title)
}

// Box returns the rectangle with two corners.
func Box(left, bottom, right, top vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}
}

// Fill paints a rectangle.
func Fill(c draw.Canvas, paint color.Color, r vg.Rectangle) {
	c.SetColor(paint)
	c.Fill(r.Path())
}

// Line joins points.
func Line(c draw.Canvas, paint color.Color, width vg.Length, points ...vg.Point) {
	c.StrokeLines(draw.LineStyle{Color: paint, Width: width}, points)
}

// Dot draws a disc.
func Dot(c draw.Canvas, paint color.Color, radius vg.Length, at vg.Point) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: paint, Radius: radius, Shape: draw.CircleGlyph{}}, at)
}

// ring draws a hollow disc.
func ring(c draw.Canvas, paint color.Color, radius vg.Length, at vg.Point) {
	Dot(c, paint, radius, at)
	Dot(c, Paper, radius*0.62, at)
}

// cross draws an ×, edged so that it shows on any ground.
func cross(c draw.Canvas, paint color.Color, reach vg.Length, at vg.Point) {
	rising, falling := vg.Point{X: reach, Y: reach}, vg.Point{X: reach, Y: -reach}
	for _, style := range []draw.LineStyle{{Color: Paper, Width: 0.8 * reach}, {Color: paint, Width: 0.45 * reach}} {
		c.StrokeLines(style, []vg.Point{at.Sub(rising), at.Add(rising)}, []vg.Point{at.Sub(falling), at.Add(falling)})
	}
}

var limitLine = draw.LineStyle{Color: Alarm, Width: 1.1, Dashes: []vg.Length{5, 3}}

// headY draws budgets across the panel, and names the y axis and them above it, clear of the data.
func (p Panel) headY(title string, limits []Limit) {
	style, left, y := Text{Size: 11.5, Color: Muted, Width: p.Size().X}, p.Min.X-24, p.Max.Y+13
	style.Draw(p.Canvas, left, y, title)
	var labels []string
	for _, l := range limits {
		at := p.At(0, l.Value).Y
		p.StrokeLine2(limitLine, p.Min.X, at, p.Max.X, at)
		labels = append(labels, l.Label)
	}
	if labels != nil {
		room := max(p.Max.X-left-style.Measure(title)-12, 1)
		Text{Size: 11, Color: Alarm, Align: draw.XRight, Width: room}.Draw(p.Canvas, p.Max.X, y, strings.Join(labels, ", "))
	}
}

// limitX draws a budget up the panel, with its label on the roomier side, and returns the label's box.
func (p Panel) limitX(l Limit, line int) vg.Rectangle {
	const gap, half = 4, 6
	x, y := p.At(l.Value, 0).X, p.Min.Y+8+13*vg.Length(line)
	p.StrokeLine2(limitLine, x, p.Min.Y, x, p.Max.Y)
	style := Text{Size: 11, Color: Alarm, Width: max(p.Max.X-x, x-p.Min.X) - gap}
	long, left := min(style.Measure(l.Label), style.Width), x+gap
	if x > p.Center().X {
		left = x - gap - long
	}
	style.Draw(p.Canvas, left, y, l.Label)
	return Box(left, y-half, left+long, y+half)
}

// panelsAcross splits c into panels side by side, with room around each for its labels.
func panelsAcross(c draw.Canvas, n int) []Panel {
	panels := make([]Panel, n)
	each := c.Size().X / vg.Length(n)
	for i := range panels {
		left := c.Min.X + vg.Length(i)*each
		panels[i] = NewPanel(c, Box(left+36, c.Min.Y+36, left+each-20, c.Max.Y-20), Axis{}, Axis{})
	}
	return panels
}
