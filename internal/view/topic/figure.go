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
	timeLeft    vg.Length = 548
	speedWidth  vg.Length = 84
	speedGutter vg.Length = 30
)

// spreadEdges are those of the first column: the end of the lanes' labels, the panel, and the ends of the two figures.
type spreadEdges struct{ lanes, left, right, mean, tail vg.Length }

var slideEdges = spreadEdges{lanes: 200, left: 208, right: 408, mean: 458, tail: 506}

const speedTitle = "Game speed"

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
		Title: g.title, Subtitle: subtitle, Key: g.key, Notes: notes, Body: g.draw, Parts: g.parts(),
		MinBody: headingHeight + vg.Length(len(rows))*minRowHeight + axisHeight,
	}
	if rows[0].Source != "" {
		f.Key = strings.Replace(f.Key, histogramKey, percentileKey, 1)
	}
	if !g.stacked {
		f.Notes = slices.Concat(notes, unshadedRepeats(rows))
	}
	if g.stacked {
		f.Body, f.Parts = g.drawStages, g.stageParts()
		f.MinBody += stageLegend(variants, chart.BodyWidth).Height() - chart.LegendLine
		f.Notes = append(f.Notes, words.StageNotes(variants)...)
	}
	return f
}

func speedKnown(v result.Variant) bool { return v.Knows(metric.All[metric.GameSpeed].Name) }

func (g grid) draw(c draw.Canvas) {
	ruleUnderHeadings(c)
	rows, timeRight := g.drawNames(c), c.Max.X
	g.drawSpreads(c, rows, slideEdges, c.Min.X+slideEdges.left)
	if g.withSpeed {
		timeRight -= speedWidth + speedGutter
		headingText.Draw(c, c.Max.X-speedWidth, c.Max.Y-8, speedTitle)
		g.drawSpeeds(c, between(rows, c.Max.X-speedWidth, c.Max.X))
	}
	headingText.Draw(c, c.Min.X+timeLeft, c.Max.Y-8, g.overTimeTitle())
	g.drawTimelines(c, between(rows, c.Min.X+timeLeft, timeRight))
}

// between returns the areas of one column of some rows.
func between(rows []vg.Rectangle, left, right vg.Length) (areas []vg.Rectangle) {
	for _, row := range rows {
		areas = append(areas, chart.Box(left, row.Min.Y, right, row.Max.Y))
	}
	return areas
}

func (g grid) spreadTitle() string {
	if g.lanes[0].isSpread() {
		return g.quantity + ": distribution"
	}
	return g.quantity + ": mean and peak"
}

func (g grid) overTimeTitle() string { return fmt.Sprintf("%s over time (%s)", g.timeTitle, g.unit) }

// drawSpreads draws the first column, with its figures and their headings.
func (g grid) drawSpreads(c draw.Canvas, rows []vg.Rectangle, edges spreadEdges, titleLeft vg.Length) {
	left, y, figures, tail := c.Min.X, c.Max.Y-8, headingText, "p95"
	if !g.lanes[0].isSpread() {
		tail = "peak"
	}
	headingText.Draw(c, titleLeft, y, g.spreadTitle())
	figures.Align = draw.XRight
	figures.Draw(c, left+edges.mean, y, "mean")
	figures.Draw(c, left+edges.tail, y, tail)
	axis, variants := g.spreadAxis(), g.variants()
	for i, area := range between(rows, left+edges.left, left+edges.right) {
		p := chart.NewPanel(c, area, axis, chart.Axis{Max: 1})
		g.drawLanes(p, edges, variants[i], g.rows[i].Color)
		if g.withRTT {
			drawRTT(p, variants[i].Metrics, i == slices.IndexFunc(variants, hasRTT))
		}
		if i == len(rows)-1 {
			p.LabelX(g.unit)
		}
	}
}

func (g grid) drawTimelines(c draw.Canvas, areas []vg.Rectangle) {
	times, axis := newTimeAxis(g.longestDuration()), g.overTimeAxis()
	for i, area := range areas {
		p, events := chart.NewPanel(c, area, times.ticks(7), axis), g.rows[i].Plan.SharedEvents()
		times.shade(p, events)
		if i == 0 || !slices.Equal(events, g.rows[i-1].Plan.SharedEvents()) {
			times.name(p, events)
		}
		g.drawOverTime(p, times, g.rows[i])
		if i == len(areas)-1 {
			p.LabelX(times.title)
		}
	}
}

func (g grid) drawSpeeds(c draw.Canvas, areas []vg.Rectangle) {
	times, variants := newTimeAxis(g.longestDuration()), g.variants()
	for i, area := range areas {
		p, row := chart.NewPanel(c, area, times.ticks(3), chart.Axis{Max: 1.6, Step: 1}), g.rows[i]
		if !speedKnown(row.Variant) {
			drawWords(p, "not known")
			continue
		}
		times.shade(p, row.Plan.SharedEvents())
		drawSpeed(p, times, row.Plan.Duration, row.Variant, row.Color)
		if !slices.ContainsFunc(variants[i+1:], speedKnown) {
			p.LabelX(times.title)
		}
	}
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

// nameOf returns what a row is called, and the lines that go with the name.
func (g grid) nameOf(row int) (name string, facts []string) {
	v := g.rows[row]
	var settings plan.Variant
	if i := slices.IndexFunc(v.Plan.Variants, func(p plan.Variant) bool { return p.Name == v.Name }); i >= 0 {
		settings = v.Plan.Variants[i]
	}
	name, facts = v.Name, g.facts(settings, v.Metrics)
	if v.Source != "" {
		name, facts = v.Source, slices.Insert(facts, 0, v.Name)
	} else if differs := words.Difference(v.Plan, v.Name); differs != "" {
		facts = slices.Insert(facts, 0, differs)
	} else if v.Name != v.Model {
		facts = slices.Insert(facts, 0, v.Model)
	}
	return name, facts
}

func (g grid) drawName(c draw.Canvas, area vg.Rectangle, row int) {
	const lineHeight, indent = 13, 11
	name, facts := g.nameOf(row)
	chart.Fill(c, g.rows[row].Color, chart.Box(area.Min.X, area.Min.Y, area.Min.X+4, area.Max.Y))
	x, y := area.Min.X+indent, (area.Min.Y+area.Max.Y)/2+vg.Length(len(facts))*lineHeight/2
	chart.Text{Size: 16, Bold: true, Width: nameWidth - indent}.Draw(c, x, y+1, name)
	for _, line := range facts {
		y -= lineHeight
		chart.Text{Size: 10.5, Color: chart.Muted, Width: nameWidth}.Draw(c, x, y-2, line)
	}
}

// drawLanes splits a row's first panel between the two measures, each with its label and figures.
func (g grid) drawLanes(p chart.Panel, edges spreadEdges, v result.Variant, paint color.NRGBA) {
	left := p.Min.X - edges.left
	p.GridX()
	for i, l := range g.lanes {
		part := laneOf(p, i)
		figures := chart.Text{Size: 14, Bold: true, Align: draw.XRight, Width: edges.tail - edges.mean - 8}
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
		laneLabel.Draw(p.Canvas, left+edges.lanes, y, l.label)
		figures.Draw(p.Canvas, left+edges.mean, y, words.LookUp(v.Metrics, average, places))
		figures.Draw(p.Canvas, left+edges.tail, y, words.LookUp(v.Metrics, tail, places))
	}
}

// drawEmpty says that a panel has nothing to show, which is not the same as zero.
func drawEmpty(p chart.Panel) { drawWords(p, "no samples") }

func drawWords(p chart.Panel, words string) {
	chart.Text{Size: 11, Color: chart.Muted, Align: draw.XCenter}.Draw(p.Canvas, p.Center().X, p.Center().Y, words)
}
