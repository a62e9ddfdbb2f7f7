package report

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/lab/result"
)

// A figure is a table of small charts on shared axes, with a row for each
// variant. These are its columns' edges, in points from the left.
const (
	nameWidth   vg.Length = 128
	laneRight   vg.Length = 200
	spreadLeft  vg.Length = 208
	spreadRight vg.Length = 408
	meanRight   vg.Length = 458
	tailRight   vg.Length = 506
	timeLeft    vg.Length = 548
	speedWidth  vg.Length = 84
	speedGutter vg.Length = 30
)

const (
	headingHeight vg.Length = 34
	axisHeight    vg.Length = 34
	rowGap        vg.Length = 14
	minRowHeight  vg.Length = 68
	// maxRows bounds a picture's size. The tables and data files have every variant.
	maxRows  = 24
	maxNotes = 4
)

var (
	headingText = chart.Text{Size: 12.5, Bold: true}
	laneLabel   = chart.Text{Size: 10.5, Color: chart.Muted, Align: draw.XRight}
)

// chartGrid draws one topic.
type chartGrid struct {
	topic
	variants []result.Variant
	colors   []color.NRGBA
	// plans has the one by which each variant was played.
	plans []*plan.Plan
	// sources names each variant's results in a comparison, and is otherwise nil.
	sources []string
}

func (t topic) figure(p *plan.Plan, r *result.Results) chart.Figure {
	g, colors := chartGrid{topic: t}, variantColors(r)
	rows, leftOut := t.rows(p, r)
	for _, i := range rows {
		g.variants, g.colors = append(g.variants, r.Variants[i]), append(g.colors, colors[i])
		g.plans = append(g.plans, p)
	}
	// A program may have no game speed, and then nothing else in a chart would show that it stalled.
	lines := append(flawAnswers(programsOf(g.variants)), notes(r)...)
	if len(lines) > maxNotes {
		lines = append(lines[:maxNotes-1], fmt.Sprintf("The report has %d more notes.", len(lines)-maxNotes+1))
	}
	if leftOut != "" {
		lines = append(lines, leftOut)
	}
	return g.figure(conditions(p), lines)
}

func (g chartGrid) figure(subtitle string, notes []string) chart.Figure {
	if len(g.variants) > maxRows {
		subtitle += fmt.Sprintf(" · the first %d of %d variants", maxRows, len(g.variants))
		g.variants, g.plans = g.variants[:maxRows], g.plans[:maxRows]
	}
	g.unit, g.withSpeed = g.unitOf(g.variants), g.withSpeed && slices.ContainsFunc(g.variants, speedKnown)
	f := chart.Figure{
		Title: g.title, Subtitle: subtitle, Key: g.key, Notes: notes, Body: g.draw,
		MinBody: headingHeight + vg.Length(len(g.variants))*minRowHeight + axisHeight,
	}
	if g.stacked {
		f.Body = g.drawStages
		f.MinBody += stageLegend(g.variants).extraHeight()
		f.Notes = append(f.Notes, stageNotes(g.variants)...)
	}
	return f
}

func variantColors(r *result.Results) []color.NRGBA {
	var models []plan.Model
	for _, v := range r.Variants {
		models = append(models, plan.Model(v.Model))
	}
	return chart.Colors(models)
}

func (g chartGrid) draw(c draw.Canvas) {
	left, timeRight := c.Min.X, c.Max.X
	if g.withSpeed {
		timeRight -= speedWidth + speedGutter
	}
	g.drawHeadings(c)
	spreadAxis, overTimeAxis := g.spreadAxis(), g.overTimeAxis()
	clock := newClock(longestDuration(g.plans))
	for i, row := range g.drawNames(c) {
		v, bottom, top := g.variants[i], row.Min.Y, row.Max.Y
		events, length := g.plans[i].Events, g.plans[i].Duration
		last := i == len(g.variants)-1

		spread := chart.NewPanel(c, chart.Box(left+spreadLeft, bottom, left+spreadRight, top), spreadAxis, chart.Axis{Max: 1})
		g.drawLanes(spread, left, v, g.colors[i])
		if g.withRTT {
			drawRTT(spread, v.Metrics, i == slices.IndexFunc(g.variants, hasRTT))
		}

		overTime := chart.NewPanel(c, chart.Box(left+timeLeft, bottom, timeRight, top), clock.axis(7), overTimeAxis)
		clock.shade(overTime, events)
		if i == 0 || !slices.Equal(events, g.plans[i-1].Events) {
			clock.name(overTime, events)
		}
		g.drawOverTime(overTime, clock, length, v, g.colors[i])
		if last {
			spread.LabelX(g.unit)
			overTime.LabelX(clock.title)
		}

		if g.withSpeed {
			speed := chart.NewPanel(c, chart.Box(c.Max.X-speedWidth, bottom, c.Max.X, top), clock.axis(3), chart.Axis{Max: 1.6, Step: 1})
			if !speedKnown(v) {
				drawWords(speed, "not known")
				continue
			}
			clock.shade(speed, events)
			drawSpeed(speed, clock, length, v, g.colors[i])
			if !slices.ContainsFunc(g.variants[i+1:], speedKnown) {
				speed.LabelX(clock.title)
			}
		}
	}
}

func (g chartGrid) drawHeadings(c draw.Canvas) {
	left, y := c.Min.X, c.Max.Y-8
	first, tail := g.quantity+": distribution", "p95"
	if !g.lanes[0].isSpread() {
		first, tail = g.quantity+": mean and peak", "peak"
	}
	headingText.Draw(c, left+spreadLeft, y, first)
	headingText.Draw(c, left+timeLeft, y, fmt.Sprintf("%s over time (%s)", g.timeTitle, g.unit))
	if g.withSpeed {
		headingText.Draw(c, c.Max.X-speedWidth, y, "Game speed")
	}
	figures := headingText
	figures.Align = draw.XRight
	figures.Draw(c, left+meanRight, y, "mean")
	figures.Draw(c, left+tailRight, y, tail)
	ruleUnderHeadings(c)
}

func ruleUnderHeadings(c draw.Canvas) {
	y := c.Max.Y - 18
	chart.Line(c, chart.Ink, 0.75, vg.Point{X: c.Min.X, Y: y}, vg.Point{X: c.Max.X, Y: y})
}

// drawNames starts each variant's row, and returns where the names stand.
func (g chartGrid) drawNames(c draw.Canvas) []vg.Rectangle {
	all := draw.Crop(c, 0, 0, axisHeight-rowGap, -headingHeight)
	height := all.Size().Y / vg.Length(max(len(g.variants), 1))
	areas := make([]vg.Rectangle, len(g.variants))
	for i := range areas {
		top := all.Max.Y - vg.Length(i)*height
		areas[i] = chart.Box(c.Min.X, top-height+rowGap, c.Min.X+nameWidth, top)
		g.drawName(c, areas[i], i)
	}
	return areas
}

// laneOf returns the upper half of a row's panel for lane 0, and the lower for lane 1.
func laneOf(p chart.Panel, i int) chart.Panel {
	half := p.Size().Y / 2
	p.Max.Y -= vg.Length(i) * half
	p.Min.Y = p.Max.Y - half
	return p
}

func (g chartGrid) drawName(c draw.Canvas, area vg.Rectangle, row int) {
	v := g.variants[row]
	var settings plan.Variant
	if i := slices.IndexFunc(g.plans[row].Variants, func(p plan.Variant) bool { return p.Name == v.Name }); i >= 0 {
		settings = g.plans[row].Variants[i]
	}
	facts := g.facts(settings, v.Metrics)
	name := v.Name
	if g.sources != nil {
		name, facts = g.sources[row], slices.Insert(facts, 0, v.Name)
	} else if v.Name != v.Model {
		facts = slices.Insert(facts, 0, v.Model)
	}
	const lineHeight, indent = 13, 11
	chart.Fill(c, g.colors[row], chart.Box(area.Min.X, area.Min.Y, area.Min.X+4, area.Max.Y))
	x, y := area.Min.X+indent, (area.Min.Y+area.Max.Y)/2+vg.Length(len(facts))*lineHeight/2
	chart.Text{Size: 16, Bold: true, Width: nameWidth - indent}.Draw(c, x, y+1, name)
	for _, line := range facts {
		y -= lineHeight
		chart.Text{Size: 10.5, Color: chart.Muted, Width: nameWidth}.Draw(c, x, y-2, line)
	}
}

// drawLanes splits a row's first panel between the two measures, each with its label and figures.
func (g chartGrid) drawLanes(p chart.Panel, left vg.Length, v result.Variant, paint color.NRGBA) {
	p.GridX()
	for i, l := range g.lanes {
		part := laneOf(p, i)
		figures := chart.Text{Size: 14, Bold: true, Align: draw.XRight, Width: tailRight - meanRight - 8}
		if i > 0 {
			paint, figures.Color, figures.Bold, figures.Size = chart.Grey, chart.Muted, false, 12.5
		}
		average, tail := l.name()+".mean", l.name()+".p95"
		if l.isSpread() {
			drawSpread(part, v, l, paint)
		} else {
			average, tail = l.name(), metric.All[l.peak].Name
			drawBar(part, v.Metrics, l, paint)
		}
		y, places := part.Center().Y, 1
		if size, _ := v.Metrics.Get(average); isProgram(v) && metric.All[l.measure].Unit == "units" && size > 0 && size < 1 {
			places = 3 // they may be metres
		}
		laneLabel.Draw(p.Canvas, left+laneRight, y, l.label)
		figures.Draw(p.Canvas, left+meanRight, y, lookUp(v.Metrics, average, places))
		figures.Draw(p.Canvas, left+tailRight, y, lookUp(v.Metrics, tail, places))
	}
}

// drawEmpty says that a panel has nothing to show, which is not the same as zero.
func drawEmpty(p chart.Panel) { drawWords(p, "no samples") }

func drawWords(p chart.Panel, words string) {
	chart.Text{Size: 11, Color: chart.Muted, Align: draw.XCenter}.Draw(p.Canvas, p.Center().X, p.Center().Y, words)
}
