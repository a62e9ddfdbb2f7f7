package topic

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/verdict/breakdown"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

var delayLanes = [2]lane{
	{label: words.Screen(metric.InputDelay), measure: metric.InputDelay},
	{label: words.Screen(metric.RemoteDelay), measure: metric.RemoteDelay},
}

// drawStages draws a stacked bar for each variant and lane.
func (g grid) drawStages(c draw.Canvas) {
	legend := stageLegend(g.variants(), chart.BodyWidth)
	legend.Draw(c)
	c = draw.Crop(c, 0, 0, 0, chart.LegendLine-legend.Height())
	ruleUnderHeadings(c)
	g.drawStacks(c, g.drawNames(c), slideEdges, 10)
}

func (g grid) drawStacks(c draw.Canvas, rows []vg.Rectangle, edges spreadEdges, ticks int) {
	const totalWidth = 50
	var longest float64
	for _, v := range g.rows {
		for _, l := range g.lanes {
			total, _ := mean(v.Metrics, l.measure)
			longest = max(longest, total)
		}
	}
	for i, area := range between(rows, c.Min.X+edges.left, c.Max.X-totalWidth) {
		panel := chart.NewPanel(c, area, chart.AxisTo(longest, ticks), chart.Axis{Max: 1})
		panel.GridX()
		for n, l := range g.lanes {
			part := laneOf(panel, n)
			laneLabel.Draw(c, c.Min.X+edges.lanes, part.Center().Y, l.label)
			drawStack(part, g.rows[i].Variant, l)
		}
		if i == len(g.rows)-1 {
			panel.LabelX("mean " + g.unit)
		}
	}
}

func stageLegend(variants []result.Variant, room vg.Length) chart.Legend {
	var entries []chart.Entry
	for _, s := range breakdown.StagesUsed(variants...) {
		entries = append(entries, chart.Entry{Name: words.Stage(s), Color: chart.StageColor(s)})
	}
	return chart.WrapLegend(entries, room)
}

func drawStack(p chart.Panel, v result.Variant, l lane) {
	total, ok := mean(v.Metrics, l.measure)
	if !ok {
		drawEmpty(p)
		return
	}
	inset := max(p.Size().Y/2-14, 2)
	p.Canvas = draw.Crop(p.Canvas, 0, 0, inset, -inset)
	d, split := breakdown.Of(v, l.measure)
	if !split {
		drawSegment(p, 0, total, chart.Shade, "stages not known")
	}
	sum, places := 0.0, 0
	if p.XAxis.Max < 20 { // whole ms would be a large part of the bar
		places = 1
	}
	for s := range metric.StageCount {
		if ms := d.Stages[s]; ms > 0 {
			drawSegment(p, sum, sum+ms, chart.StageColor(s), words.Stage(s)+" "+words.Decimal(ms, places), words.Decimal(ms, places))
			sum += ms
		}
	}
	chart.Text{Size: 13, Bold: true}.Draw(p.Canvas, p.At(total, 0).X+6, p.Center().Y, words.Decimal(total, 1))
}

// drawSegment draws part of a bar, with the first of the labels that fits in it.
func drawSegment(p chart.Panel, from, to float64, paint color.NRGBA, labels ...string) {
	part := vg.Rectangle{Min: p.At(from, 0), Max: p.At(to, 1)}
	chart.Fill(p.Canvas, paint, part)
	style := chart.Text{Size: 10.5, Color: chart.Over(paint), Align: draw.XCenter}
	for _, label := range labels {
		if style.Measure(label)+4 <= part.Size().X {
			style.Draw(p.Canvas, (part.Min.X+part.Max.X)/2, p.Center().Y, label)
			return
		}
	}
}
