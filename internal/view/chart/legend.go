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
