package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/lab/result"
)

// zoom draws the time around one event, with a row for each variant and a column for each symptom.
type zoom struct {
	chartGrid
	event plan.Event
	// index is the event's place in each variant's results.
	index int
}

var zoomColumns = []struct {
	symptom
	title string
	// sparse samples come with presses, and not with every frame.
	sparse bool
}{
	{frozenFor, "Length of freeze (ms)", false},
	{ownOff, "Own error", false},
	{remoteOff, "Remote error", false},
	{remoteLate, "Remote delay (ms)", true},
}

// addEventCharts draws each event, for the page and as a file.
func (b *batch) addEventCharts(p *plan.Plan, r *result.Results) {
	for i := range min(eventCount(r), maxEvents) {
		f := eventFigure(p, r, i)
		b.pictures = append(b.pictures, picture{eventChart(i), f.Title, b.render(eventChart(i)+".svg", f.SVG)})
	}
}

func eventFigure(p *plan.Plan, r *result.Results, index int) chart.Figure {
	variants := r.Variants[:min(len(r.Variants), maxRows)]
	e := p.Events[slices.IndexFunc(p.Events, func(e plan.Event) bool { return e.Name == variants[0].Events[index].Name })]
	z := zoom{chartGrid{variants: variants, colors: variantColors(r), plans: slices.Repeat([]*plan.Plan{p}, len(variants))}, e, index}
	z.facts = z.lateRecovery
	return chart.Figure{
		Title: fmt.Sprintf("%s: %s at %s", e.Name, units.FormatTime(e.For), units.FormatTime(e.At)), Subtitle: conditions(p), Body: z.draw,
		Key:     "Events are shaded. The worst screen is in colour and the best in grey. The upright line is where the last screen has recovered.",
		MinBody: headingHeight + vg.Length(len(variants))*minRowHeight + axisHeight,
	}
}

func (z zoom) draw(c draw.Canvas) {
	const gutter = 40
	ruleUnderHeadings(c)
	rows := z.drawNames(c)
	width := (c.Size().X - nameWidth) / vg.Length(len(zoomColumns))
	for k, column := range zoomColumns {
		left := c.Min.X + nameWidth + vg.Length(k)*width + gutter
		headingText.Draw(c, left, c.Max.Y-8, column.title)
		var top float64
		for _, v := range z.variants {
			for _, b := range v.Charts.Zooms[z.index].Worst[column.name] {
				top = max(top, b.Max)
			}
		}
		for i, row := range rows {
			shown := z.variants[i].Charts.Zooms[z.index]
			seconds := chart.AxisTo((shown.To - shown.From).Seconds(), 5)
			p := chart.NewPanel(c, chart.Box(left, row.Min.Y, left+width-gutter, row.Max.Y), seconds, chart.AxisTo(1.05*top, 3))
			onClock := p
			onClock.XAxis.Min, onClock.XAxis.Max = shown.From.Seconds(), shown.To.Seconds()
			z.drawTimes(onClock, shown, z.variants[i].Events[z.index])
			p.GridY()
			best, worst := extremes(shown.Worst[column.name])
			if column.sparse {
				drawDots(p, best, chart.Grey, 1.1)
				drawDots(p, worst, z.colors[i], 1.6)
			} else {
				drawMean(p, best, chart.Grey, 0.9)
				drawMean(p, worst, z.colors[i], 1.4)
			}
			if i == len(rows)-1 {
				onClock.LabelX("time (s)")
			}
		}
	}
}

// drawTimes shades the events and marks the recovery.
func (z zoom) drawTimes(p chart.Panel, shown result.Zoom, e result.Event) {
	clock := clock{length: shown.To, unit: time.Second}
	clock.shade(p, slices.DeleteFunc(slices.Clone(z.plans[0].Events), func(e plan.Event) bool { return e.Every == 0 && e.At+e.For <= shown.From }))
	if at := z.recoveredAt(e); len(e.Hits) > 0 && at <= p.XAxis.Max {
		chart.Line(p.Canvas, chart.Ink, 0.6, p.At(at, 0), p.At(at, p.YAxis.Max))
	}
}

// recoveredAt returns the second at which the last screen has recovered, or infinity.
func (z zoom) recoveredAt(e result.Event) float64 {
	if e.RecoveryMS == nil {
		return math.Inf(1)
	}
	return (z.event.At + z.event.For).Seconds() + *e.RecoveryMS/1000
}

// lateRecovery tells of one that the chart does not reach.
func (z zoom) lateRecovery(settings plan.Variant, _ result.Metrics) []string {
	v := z.variants[slices.IndexFunc(z.variants, func(v result.Variant) bool { return v.Name == settings.Name })]
	switch at := z.recoveredAt(v.Events[z.index]); {
	case len(v.Events[z.index].Hits) == 0 || at <= v.Charts.Zooms[z.index].To.Seconds():
		return nil
	case math.IsInf(at, 1):
		return []string{"not recovered by the end"}
	default:
		return []string{"recovers at " + decimal(at, 1) + " s"}
	}
}

// extremes returns buckets whose means are the lowest and the highest samples of others.
func extremes(buckets []result.Bucket) (low, high []result.Bucket) {
	for _, b := range buckets {
		low, high = append(low, result.Bucket{N: b.N, Mean: b.Min}), append(high, result.Bucket{N: b.N, Mean: b.Max})
	}
	return low, high
}

const eventChartPrefix = "event-"

func eventChart(index int) string { return fmt.Sprint(eventChartPrefix, index+1) }

// OfEvent reports whether a chart stands with the table of events, and not among the others.
func (p picture) OfEvent() bool { return strings.HasPrefix(p.Name, eventChartPrefix) }
