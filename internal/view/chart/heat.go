package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// HeatMap is one panel of Heat. Its readings run along X, a row at a time from the bottom.
type HeatMap struct {
	Entry
	// Details stand under the name, a line each. All panels have as many.
	Details  []string
	Readings []Reading
}

// Heat is a figure over two keys, in panels that share a scale of colour.
type Heat struct {
	X, Y Key
	Unit string
	// Maps has at least one panel.
	Maps []HeatMap
	// LowIsWorse turns the scale round, so that dark is worse either way.
	LowIsWorse bool
	// Columns is how many panels stand side by side.
	Columns int
	// Formats write a value, with fewer and fewer digits. The first that fits every cell is used.
	Formats []func(float64) string
}

const heatScaleHeight, detailHeight, heatFootHeight vg.Length = 30, 14, 44

func (m HeatMap) headHeight() vg.Length { return 36 + vg.Length(len(m.Details))*detailHeight }

func (h Heat) color(share float64) color.NRGBA {
	if h.LowIsWorse {
		share = 1 - share
	}
	return heatColor(share)
}

func (h Heat) rows() int { return (len(h.Maps) + h.Columns - 1) / h.Columns }

// Height returns the room that the chart needs.
func (h Heat) Height() vg.Length {
	cells := min(max(17*vg.Length(len(h.Y.Labels)), 60), 260)
	return heatScaleHeight + vg.Length(h.rows())*(h.Maps[0].headHeight()+cells+heatFootHeight)
}

// span returns the least and the greatest reading of all panels.
func (h Heat) span() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, m := range h.Maps {
		for _, r := range m.Readings {
			if r.Present {
				low, high = min(low, r.Value), max(high, r.Value)
			}
		}
	}
	return low, high
}

// Parts returns a part for each panel, all on the one scale.
func (h Heat) Parts() (parts []Part) {
	low, high := h.span()
	for i, m := range h.Maps {
		one := h
		one.Maps, one.Columns = h.Maps[i:i+1], 1
		parts = append(parts, Part{m.Name, one.Height(), func(c draw.Canvas) { one.drawOnScale(c, low, high) }})
	}
	return parts
}

// Draw fills c with the scale and the panels.
func (h Heat) Draw(c draw.Canvas) {
	low, high := h.span()
	h.drawOnScale(c, low, high)
}

func (h Heat) drawOnScale(c draw.Canvas, low, high float64) {
	const gutter = 18
	if low <= high {
		h.drawScale(c, low, high)
	}
	c = draw.Crop(c, 0, gutter, 0, -heatScaleHeight)
	size := vg.Point{X: c.Size().X / vg.Length(h.Columns), Y: c.Size().Y / vg.Length(h.rows())}
	for i, m := range h.Maps {
		left, top := c.Min.X+vg.Length(i%h.Columns)*size.X, c.Max.Y-vg.Length(i/h.Columns)*size.Y
		area := h.drawFrame(draw.Canvas{Canvas: c.Canvas, Rectangle: Box(left, top-size.Y, left+size.X-gutter, top)}, m)
		h.drawCells(area, m, low, high)
	}
}

func (h Heat) drawScale(c draw.Canvas, low, high float64) {
	const steps = 40
	step := min(5, c.Size().X/3/steps)
	style, y := Text{Size: 11.5}, c.Max.Y-8
	from := h.Formats[0](low)
	if to := h.Formats[0](high); to == from {
		style.Draw(c, c.Min.X, y, from+" "+h.Unit+" throughout")
		return
	}
	style.Draw(c, c.Min.X, y, from)
	left := c.Min.X + style.Measure(from) + 6
	for i := range steps {
		Fill(c, h.color(float64(i)/(steps-1)), Box(left+vg.Length(i)*step, y-6, left+steps*step, y+6))
	}
	to := h.Formats[0](high) + " " + h.Unit
	if logarithmic(low, high) {
		to += " (log scale)"
	}
	style.Draw(c, left+steps*step+6, y, to)
}

// logarithmic reports whether a few large values would otherwise leave all the rest one colour.
func logarithmic(low, high float64) bool { return low > 0 && high > 30*low }

func shareOf(v, low, high float64) float64 {
	if logarithmic(low, high) {
		return math.Log(v/low) / math.Log(high/low)
	}
	return (v - low) / (high - low)
}

// drawFrame writes a panel's name and axes, and returns the area of its cells.
func (h Heat) drawFrame(c draw.Canvas, m HeatMap) draw.Canvas {
	Fill(c, m.Color, Box(c.Min.X, c.Max.Y-m.headHeight()+21, c.Min.X+4, c.Max.Y-1))
	Text{Size: 13, Bold: true, Width: c.Size().X - 9}.Draw(c, c.Min.X+9, c.Max.Y-8, m.Name)
	for i, detail := range m.Details {
		Text{Size: 11.5, Width: c.Size().X - 9}.Draw(c, c.Min.X+9, c.Max.Y-9-vg.Length(i+1)*detailHeight, detail)
	}

	style := tickText
	style.Width = c.Size().X
	style.Draw(c, c.Min.X, c.Max.Y-m.headHeight()+9, h.Y.Name)
	style.Align, style.Width = draw.XRight, min(h.Y.widest(), 70)
	area := draw.Crop(c, style.Width+6, 0, heatFootHeight, -m.headHeight())
	every := int(math.Ceil(float64(12 * vg.Length(len(h.Y.Labels)) / area.Size().Y)))
	for i := 0; i < len(h.Y.Labels); i += every {
		style.Draw(c, area.Min.X-5, area.Y(h.Y.slot(i)), h.Y.Labels[i])
	}
	h.X.labelBelow(area, h.X.slot)
	return area
}

func (h Heat) drawCells(c draw.Canvas, m HeatMap, low, high float64) {
	across := len(h.X.Labels)
	size := vg.Point{X: c.Size().X / vg.Length(across), Y: c.Size().Y / vg.Length(len(h.Y.Labels))}
	style, format := h.lettering(size, low, high)
	flat := h.Formats[0](low) == h.Formats[0](high) // colour must not show a difference that no digit does
	for i, r := range m.Readings {
		corner := c.Min.Add(vg.Point{X: vg.Length(i%across) * size.X, Y: vg.Length(i/across) * size.Y})
		cell := Box(corner.X+0.4, corner.Y+0.4, corner.X+size.X-0.4, corner.Y+size.Y-0.4)
		middle := corner.Add(size.Scale(0.5))
		if r.Present {
			paint := heatColor(0)
			if !flat {
				paint = h.color(shareOf(r.Value, low, high))
			}
			Fill(c, paint, cell)
			style.Color = Over(paint)
			if format != nil {
				style.Draw(c, middle.X, middle.Y, format(r.Value))
			}
		} else {
			Line(c, Grey, 0.75, middle.Sub(vg.Point{X: 2}), middle.Add(vg.Point{X: 2}))
		}
		if r.Flawed {
			reach := min(3.5, 0.2*min(size.X, size.Y))
			cross(c, Ink, reach, vg.Point{X: cell.Min.X + 1.7*reach, Y: cell.Max.Y - 1.7*reach})
		}
		if r.Missed {
			flag := func(paint color.NRGBA, side vg.Length) {
				c.FillPolygon(paint, []vg.Point{cell.Max, cell.Max.Sub(vg.Point{X: side}), cell.Max.Sub(vg.Point{Y: side})})
			}
			side := min(12, 0.5*min(size.X, size.Y))
			flag(Paper, 1.15*side)
			flag(Alarm, side)
		}
	}
}

// lettering returns how values fit a cell, or no format if they do not.
func (h Heat) lettering(cell vg.Point, low, high float64) (Text, func(float64) string) {
	for _, format := range h.Formats {
		for _, size := range []vg.Length{13, 11, 9.5, 8} {
			style := Text{Size: size, Align: draw.XCenter}
			if 1.5*size <= cell.Y && max(style.Measure(format(low)), style.Measure(format(high)))+0.8*size <= cell.X {
				return style, format
			}
		}
	}
	return Text{}, nil
}
