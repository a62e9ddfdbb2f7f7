package topic

import (
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netlab/netlab/internal/view/chart"
)

// In a part, each column of a figure stands alone, and a variant's name is a line above its row.
const (
	partHeading   vg.Length = 24
	partName      vg.Length = 30
	partGap       vg.Length = 10
	partRow       vg.Length = 54
	partAxisRight vg.Length = 30
)

var partEdges = spreadEdges{lanes: 64, left: 70, right: 220, mean: 266, tail: chart.PartWidth}

// part returns a part with a row for each variant. Its column is drawn into the rows' areas.
func (g grid) part(title string, above vg.Length, column func(c draw.Canvas, rows []vg.Rectangle)) chart.Part {
	height := above + partHeading + vg.Length(len(g.rows))*(partName+partRow+partGap) + axisHeight - partGap
	return chart.Part{Title: title, Height: height, Draw: func(c draw.Canvas) {
		below := draw.Crop(c, 0, 0, 0, -above)
		ruleUnderHeadings(below)
		var rows []vg.Rectangle
		for i, row := range g.rows {
			top := below.Max.Y - partHeading - vg.Length(i)*(partName+partRow+partGap)
			name, facts := g.nameOf(i)
			style, left := chart.Text{Size: 13, Bold: true, Width: chart.PartWidth / 2}, c.Min.X+9
			chart.Fill(c, row.Color, chart.Box(c.Min.X, top-16, c.Min.X+4, top-2))
			style.Draw(c, left, top-9, name)
			left += min(style.Measure(name), style.Width) + 8
			style = chart.Text{Size: 10.5, Color: chart.Muted, Width: c.Max.X - left}
			for len(facts) > 1 && style.Measure(strings.Join(facts, " · ")) > style.Width {
				facts = facts[:len(facts)-1] // smaller letters could not be read
			}
			style.Draw(c, left, top-9, strings.Join(facts, " · "))
			rows = append(rows, chart.Box(c.Min.X, top-partName-partRow, c.Max.X, top-partName))
		}
		column(c, rows)
	}}
}

// timePart returns a part whose column has an axis on its left.
func (g grid) timePart(title string, column func(c draw.Canvas, rows []vg.Rectangle)) chart.Part {
	return g.part(title, 0, func(c draw.Canvas, rows []vg.Rectangle) {
		headingText.Draw(c, c.Min.X, c.Max.Y-8, title)
		column(c, between(rows, c.Min.X+partAxisRight, c.Max.X-6))
	})
}

func (g grid) parts() []chart.Part {
	parts := []chart.Part{
		g.part(g.spreadTitle(), 0, func(c draw.Canvas, rows []vg.Rectangle) { g.drawSpreads(c, rows, partEdges, c.Min.X) }),
		g.timePart(g.overTimeTitle(), g.drawTimelines),
	}
	if g.withSpeed {
		parts = append(parts, g.timePart(speedTitle, g.drawSpeeds))
	}
	return parts
}

func (g grid) stageParts() []chart.Part {
	legend := stageLegend(g.variants(), chart.PartWidth)
	return []chart.Part{g.part(g.title, legend.Height()-chart.LegendLine, func(c draw.Canvas, rows []vg.Rectangle) {
		legend.Draw(c)
		g.drawStacks(c, rows, partEdges, 5)
	})}
}

func (z eventGrid) parts() (parts []chart.Part) {
	for _, column := range zoomColumns {
		parts = append(parts, z.timePart(column.title, func(c draw.Canvas, rows []vg.Rectangle) { z.drawColumn(c, rows, column) }))
	}
	return parts
}
