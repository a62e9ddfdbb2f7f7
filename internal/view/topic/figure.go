package topic

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/words"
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
)

var (
	headingText = chart.Text{Size: 12.5, Bold: true}
	laneLabel   = chart.Text{Size: 10.5, Color: chart.Muted, Align: draw.XRight}
)

// Row is one variant of a chart.
type Row struct {
	result.Variant
	// Plan is the plan by which the variant was played.
	Plan  *plan.Plan
	Color color.NRGBA
	// Source names the stored results that the variant was read from. It is empty for a variant that was just played.
	Source string
}

// grid draws one topic.
type grid struct {
	Topic
	rows []Row
}

func (g grid) variants() (variants []result.Variant) {
	for _, row := range g.rows {
		variants = append(variants, row.Variant)
	}
	return variants
}

// Figure draws the topic for one or more rows.
func (t Topic) Figure(rows []Row, subtitle string, notes []string) chart.Figure {
	if len(rows) > chart.MaxRows {
		subtitle += fmt.Sprintf(" · the first %d of %d variants", chart.MaxRows, len(rows))
		rows = rows[:chart.MaxRows]
	}
	g := grid{t, rows}
	variants := g.variants()
	g.unit, g.withSpeed = g.unitOf(variants), g.withSpeed && slices.ContainsFunc(variants, speedKnown)
	f := chart.Figure{
		Title: g.title, Subtitle: subtitle, Key: g.key, Notes: notes, Body: g.draw,
		MinBody: headingHeight + vg.Length(len(rows))*minRowHeight + axisHeight,
	}
	if rows[0].Source != "" {
		f.Key = strings.Replace(f.Key, histogramKey, percentileKey, 1)
	}
	if !g.stacked {
		f.Notes = slices.Concat(notes, unshadedRepeats(rows))
	}
	if g.stacked {
		f.Body = g.drawStages
		f.MinBody += stageLegend(variants).extraHeight()
		f.Notes = append(f.Notes, words.StageNotes(variants)...)
	}
	return f
}

func speedKnown(v result.Variant) bool { return v.Knows(metric.All[metric.GameSpeed].Name) }

func (g grid) draw(c draw.Canvas) {
	left, timeRight := c.Min.X, c.Max.X
	if g.withSpeed {
		timeRight -= speedWidth + speedGutter
	}
	g.drawHeadings(c)
	spreadAxis, overTimeAxis := g.spreadAxis(), g.overTimeAxis()
	times, variants := newTimeAxis(g.longestDuration()), g.variants()
	for i, row := range g.drawNames(c) {
		v, bottom, top := variants[i], row.Min.Y, row.Max.Y
		events, length := g.rows[i].Plan.SharedEvents(), g.rows[i].Plan.Duration
		last := i == len(g.rows)-1

		spread := chart.NewPanel(c, chart.Box(left+spreadLeft, bottom, left+spreadRight, top), spreadAxis, chart.Axis{Max: 1})
		g.drawLanes(spread, left, v, g.rows[i].Color)
		if g.withRTT {
			drawRTT(spread, v.Metrics, i == slices.IndexFunc(variants, hasRTT))
		}

		overTime := chart.NewPanel(c, chart.Box(left+timeLeft, bottom, timeRight, top), times.ticks(7), overTimeAxis)
		times.shade(overTime, events)
		if i == 0 || !slices.Equal(events, g.rows[i-1].Plan.SharedEvents()) {
			times.name(overTime, events)
		}
		g.drawOverTime(overTime, times, g.rows[i])
		if last {
			spread.LabelX(g.unit)
			overTime.LabelX(times.title)
		}

		if g.withSpeed {
			speed := chart.NewPanel(c, chart.Box(c.Max.X-speedWidth, bottom, c.Max.X, top), times.ticks(3), chart.Axis{Max: 1.6, Step: 1})
			if !speedKnown(v) {
				drawWords(speed, "not known")
				continue
			}
			times.shade(speed, events)
			drawSpeed(speed, times, length, v, g.rows[i].Color)
			if !slices.ContainsFunc(variants[i+1:], speedKnown) {
				speed.LabelX(times.title)
			}
		}
	}
}

func (g grid) drawHeadings(c draw.Canvas) {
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
func (g grid) drawNames(c draw.Canvas) []vg.Rectangle {
	all := draw.Crop(c, 0, 0, axisHeight-rowGap, -headingHeight)
	height := all.Size().Y / vg.Length(max(len(g.rows), 1))
	areas := make([]vg.Rectangle, len(g.rows))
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

func (g grid) drawName(c draw.Canvas, area vg.Rectangle, row int) {
	v := g.rows[row]
	var settings plan.Variant
	if i := slices.IndexFunc(v.Plan.Variants, func(p plan.Variant) bool { return p.Name == v.Name }); i >= 0 {
		settings = v.Plan.Variants[i]
	}
	facts := g.facts(settings, v.Metrics)
	name := v.Name
	if v.Source != "" {
		name, facts = v.Source, slices.Insert(facts, 0, v.Name)
	} else if v.Name != v.Model {
		facts = slices.Insert(facts, 0, v.Model)
	}
	const lineHeight, indent = 13, 11
	chart.Fill(c, v.Color, chart.Box(area.Min.X, area.Min.Y, area.Min.X+4, area.Max.Y))
	x, y := area.Min.X+indent, (area.Min.Y+area.Max.Y)/2+vg.Length(len(facts))*lineHeight/2
	chart.Text{Size: 16, Bold: true, Width: nameWidth - indent}.Draw(c, x, y+1, name)
	for _, line := range facts {
		y -= lineHeight
		chart.Text{Size: 10.5, Color: chart.Muted, Width: nameWidth}.Draw(c, x, y-2, line)
	}
}

// drawLanes splits a row's first panel between the two measures, each with its label and figures.
func (g grid) drawLanes(p chart.Panel, left vg.Length, v result.Variant, paint color.NRGBA) {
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
		if size, _ := v.Metrics.Get(average); v.OwnUnits() && metric.All[l.measure].IsDistance() && size > 0 && size < 1 {
			places = 3 // the units may be metres
		}
		laneLabel.Draw(p.Canvas, left+laneRight, y, l.label)
		figures.Draw(p.Canvas, left+meanRight, y, words.LookUp(v.Metrics, average, places))
		figures.Draw(p.Canvas, left+tailRight, y, words.LookUp(v.Metrics, tail, places))
	}
}

// drawEmpty says that a panel has nothing to show, which is not the same as zero.
func drawEmpty(p chart.Panel) { drawWords(p, "no samples") }

func drawWords(p chart.Panel, words string) {
	chart.Text{Size: 11, Color: chart.Muted, Align: draw.XCenter}.Draw(p.Canvas, p.Center().X, p.Center().Y, words)
}
