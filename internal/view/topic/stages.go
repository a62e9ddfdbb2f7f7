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
	const totalWidth = 50
	legend := stageLegend(g.variants())
	legend.draw(c)
	c = draw.Crop(c, 0, 0, 0, -legend.extraHeight())
	ruleUnderHeadings(c)
	var longest float64
	for _, v := range g.rows {
		for _, l := range g.lanes {
			total, _ := mean(v.Metrics, l.measure)
			longest = max(longest, total)
		}
	}
	for i, row := range g.drawNames(c) {
		area := chart.Box(c.Min.X+spreadLeft, row.Min.Y, c.Max.X-totalWidth, row.Max.Y)
		panel := chart.NewPanel(c, area, chart.AxisTo(longest, 10), chart.Axis{Max: 1})
		panel.GridX()
		for n, l := range g.lanes {
			part := laneOf(panel, n)
			laneLabel.Draw(c, c.Min.X+laneRight, part.Center().Y, l.label)
			drawStack(part, g.rows[i].Variant, l)
		}
		if i == len(g.rows)-1 {
			panel.LabelX("mean " + g.unit)
		}
	}
}

const swatch, afterSwatch, legendLine vg.Length = 11, 5, 17

var legendText = chart.Text{Size: 12}

// legend places each stage's swatch, relative to the first swatch. It wraps onto further lines.
type legend []legendEntry

type legendEntry struct {
	stage       metric.Stage
	right, down vg.Length
}

func stageLegend(variants []result.Variant) (l legend) {
	const gap = 16
	var right, down vg.Length
	for _, s := range breakdown.StagesUsed(variants...) {
		width := swatch + afterSwatch + legendText.Measure(words.Stage(s))
		if right+width > chart.BodyWidth {
			right, down = 0, down+legendLine
		}
		l = append(l, legendEntry{s, right, down})
		right += width + gap
	}
	return l
}

// extraHeight is what the lines after the first take.
func (l legend) extraHeight() vg.Length {
	if len(l) == 0 {
		return 0
	}
	return l[len(l)-1].down
}

func (l legend) draw(c draw.Canvas) {
	for _, e := range l {
		x, y := c.Min.X+e.right, c.Max.Y-8-e.down
		chart.Fill(c, chart.StageColor(e.stage), chart.Box(x, y-swatch/2, x+swatch, y+swatch/2))
		legendText.Draw(c, x+swatch+afterSwatch, y, words.Stage(e.stage))
	}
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
