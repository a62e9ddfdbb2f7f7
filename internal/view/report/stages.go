package report

import (
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/lab/match"
)

var delayLanes = [2]lane{{label: "own screen", measure: metric.InputDelay}, {label: "others’", measure: metric.RemoteDelay}}

func stageLabel(s metric.Stage) string { return strings.ReplaceAll(metric.Stages[s].Name, "_", " ") }

// stageMean returns a stage's part of a lane's mean delay, in ms.
func stageMean(v match.Variant, l lane, s metric.Stage) float64 {
	for _, stage := range v.Stages[l.name()] {
		if stage.Name == metric.Stages[s].Name {
			return stage.MeanMS
		}
	}
	return 0
}

// stagesMet returns the stages in which any variant spent time.
func stagesMet(variants []match.Variant) (met []metric.Stage) {
	for s := range metric.StageCount {
		if slices.ContainsFunc(variants, func(v match.Variant) bool {
			return stageMean(v, delayLanes[0], s) != 0 || stageMean(v, delayLanes[1], s) != 0
		}) {
			met = append(met, s)
		}
	}
	return met
}

func stageSheet(r *match.Results) sheet {
	s := sheet{
		ID: "delay", Title: "Where the delay goes", Headings: textHeadings("variant", "screen"),
		Intro: "The mean time from a press to a screen, in ms, split into stages that add up to it.",
	}
	met := stagesMet(r.Variants)
	for _, stage := range met {
		s.Headings = append(s.Headings, heading{Lower: stageLabel(stage)})
	}
	s.Headings = append(s.Headings, heading{Lower: "total"})
	for _, v := range r.Variants {
		for _, l := range delayLanes {
			total, ok := mean(v.Metrics, l.measure)
			if !ok || isProgram(v) {
				continue
			}
			cells := []string{v.Name, l.label}
			for _, stage := range met {
				cell := absent
				if ms := stageMean(v, l, stage); ms != 0 {
					cell = decimal(ms, 1)
				}
				cells = append(cells, cell)
			}
			s.add(append(cells, decimal(total, 1))...)
		}
	}
	return s
}

// stageGlossary says what the stages in the sheet mean.
func stageGlossary(r *match.Results) (terms [][2]string) {
	for _, s := range stagesMet(r.Variants) {
		terms = append(terms, [2]string{stageLabel(s), metric.Stages[s].Doc})
	}
	return terms
}

// drawStages draws a stacked bar for each variant and lane.
func (g grid) drawStages(c draw.Canvas) {
	const totalWidth = 50
	drawStageLegend(c, stagesMet(g.variants))
	var longest float64
	for _, v := range g.variants {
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
			drawStack(part, g.variants[i], l)
		}
		if i == len(g.variants)-1 {
			panel.LabelX("mean " + g.unit)
		}
	}
}

func drawStageLegend(c draw.Canvas, stages []metric.Stage) {
	const swatch, gap = 11, 16
	style := chart.Text{Size: 12}
	x, y := c.Min.X, c.Max.Y-8
	for _, s := range stages {
		chart.Fill(c, chart.Part(int(s)), chart.Box(x, y-swatch/2.0, x+swatch, y+swatch/2.0))
		x += swatch + 5
		style.Draw(c, x, y, stageLabel(s))
		x += style.Measure(stageLabel(s)) + gap
	}
	ruleUnderHeadings(c)
}

func drawStack(p chart.Panel, v match.Variant, l lane) {
	total, ok := mean(v.Metrics, l.measure)
	if !ok {
		drawEmpty(p)
		return
	}
	inset := max(p.Size().Y/2-14, 2)
	p.Canvas = draw.Crop(p.Canvas, 0, 0, inset, -inset)
	var sum float64
	for s := range metric.StageCount {
		ms := stageMean(v, l, s)
		if ms <= 0 {
			continue
		}
		part, paint := vg.Rectangle{Min: p.At(sum, 0), Max: p.At(sum+ms, 1)}, chart.Part(int(s))
		sum += ms
		chart.Fill(p.Canvas, paint, part)
		style := chart.Text{Size: 10.5, Color: chart.Over(paint), Align: draw.XCenter}
		for _, label := range []string{stageLabel(s) + " " + decimal(ms, 0), decimal(ms, 0)} {
			if style.Measure(label)+4 <= part.Size().X {
				style.Draw(p.Canvas, (part.Min.X+part.Max.X)/2, p.Center().Y, label)
				break
			}
		}
	}
	chart.Text{Size: 13, Bold: true}.Draw(p.Canvas, p.At(total, 0).X+6, p.Center().Y, decimal(total, 1))
}
