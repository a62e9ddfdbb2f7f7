package chart

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// PartWidth is how wide a Part may draw. A phone shows it at about a pixel for each point.
const PartWidth vg.Length = 310

// Part is one panel of a figure, drawn by itself for a screen on which the whole would be too small to read.
// It has none of the figure's headings, which a page sets as text that can wrap.
type Part struct {
	// Title says what it shows, for a reader who cannot see it.
	Title  string
	Height vg.Length
	Draw   func(draw.Canvas)
}

// SVG renders the part as vectors.
func (p Part) SVG() ([]byte, error) {
	const edge = 4 // for the labels at the ends of axes
	return renderSVG(PartWidth+2*edge, p.Height+2*edge, func(c draw.Canvas) {
		Fill(c, Paper, c.Rectangle)
		p.Draw(draw.Crop(c, edge, -edge, edge, -edge))
	})
}

// panelPart is a part with one panel, below a legend.
func panelPart(title string, entries []Entry, drawPanel func(Panel)) Part {
	const panelHeight = 240
	legend := WrapLegend(entries, PartWidth)
	return Part{title, legend.Height() + panelHeight, func(c draw.Canvas) {
		legend.Draw(c)
		drawPanel(panelsAcross(draw.Crop(c, 0, 8, 0, -legend.Height()-6), 1)[0])
	}}
}

// under returns the part with a heading above it, if the heading has any words.
func (p Part) under(heading string) Part {
	const line = 22
	if heading == "" {
		return p
	}
	return Part{heading + ": " + p.Title, p.Height + line, func(c draw.Canvas) {
		Text{Size: 13, Bold: true, Width: PartWidth}.Draw(c, c.Min.X, c.Max.Y-8, heading)
		p.Draw(draw.Crop(c, 0, 0, 0, -line))
	}}
}
