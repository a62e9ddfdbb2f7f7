package chart

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Entry is a line of a legend.
type Entry struct {
	Name  string
	Color color.NRGBA
}

// drawLegend lists names and their colours on the right, from some way down, and returns the rest of c.
func drawLegend(c draw.Canvas, entries []Entry, down vg.Length) draw.Canvas {
	style := Text{Size: 13, Bold: true}
	for _, e := range entries {
		style.Width = min(max(style.Width, style.Measure(e.Name)), 140)
	}
	left := c.Max.X - style.Width - 16
	for i, e := range entries {
		y := c.Max.Y - down - 6 - vg.Length(i)*min(21, (c.Size().Y-down)/vg.Length(len(entries)))
		Dot(c, e.Color, 5, vg.Point{X: left + 5, Y: y})
		style.Draw(c, left+16, y, e.Name)
	}
	return draw.Crop(c, 0, left-c.Max.X, 0, 0)
}

// LegendLine is the height of a line of a [Legend].
const LegendLine vg.Length = 17

const swatch, afterSwatch vg.Length = 11, 5

var legendText = Text{Size: 12, Width: PartWidth - swatch - afterSwatch}

// Legend lists names and their colours across the top of a chart, on as many lines as they need.
type Legend []placedEntry

// placedEntry has its swatch's place, relative to the first swatch.
type placedEntry struct {
	Entry
	right, down vg.Length
}

// WrapLegend lays entries out within a width.
func WrapLegend(entries []Entry, room vg.Length) (l Legend) {
	const gap = 16
	var right, down vg.Length
	for _, e := range entries {
		width := swatch + afterSwatch + min(legendText.Measure(e.Name), legendText.Width)
		if right > 0 && right+width > room {
			right, down = 0, down+LegendLine
		}
		l = append(l, placedEntry{e, right, down})
		right += width + gap
	}
	return l
}

// Height is that of all its lines. An empty legend has one.
func (l Legend) Height() vg.Length {
	if len(l) == 0 {
		return LegendLine
	}
	return l[len(l)-1].down + LegendLine
}

// Draw puts the legend at the top left of c.
func (l Legend) Draw(c draw.Canvas) {
	for _, e := range l {
		x, y := c.Min.X+e.right, c.Max.Y-8-e.down
		Fill(c, e.Color, Box(x, y-swatch/2, x+swatch, y+swatch/2))
		legendText.Draw(c, x+swatch+afterSwatch, y, e.Name)
	}
}
