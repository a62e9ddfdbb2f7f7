package topic

import (
	"fmt"
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// eventGrid draws the time around one event, with a row for each variant and a column for each symptom.
type eventGrid struct {
	grid
	event plan.Event
	// index is the event's place in each variant's results.
	index int
}

type zoomColumn struct {
	name, title string
	// sparse samples come with presses, and not with every frame.
	sparse bool
}

var zoomColumns = []zoomColumn{
	{"freeze_ms", "Length of freeze (ms)", false},
	{metric.All[metric.OwnError].Name, "Own error", false},
	{metric.All[metric.RemoteError].Name, "Remote error", false},
	{metric.All[metric.RemoteDelay].Name, "Remote delay (ms)", true},
}

// EventFigure draws the time around one event of a run.
func EventFigure(p *plan.Plan, r *result.Results, index int) chart.Figure {
	variants := r.Variants[:min(len(r.Variants), chart.MaxRows)]
	e := p.Events[slices.IndexFunc(p.Events, func(e plan.Event) bool { return e.Name == variants[0].Events[index].Name })]
	z := eventGrid{event: e, index: index}
	for i, color := range chart.VariantColors(variants) {
		z.rows = append(z.rows, Row{Variant: variants[i], Plan: p, Color: color})
	}
	z.facts = z.lateRecovery
	return chart.Figure{
		Title: fmt.Sprintf("%s: %s at %s", e.Name, units.FormatTime(e.For), units.FormatTime(e.At)), Subtitle: words.Conditions(p), Body: z.draw,
		Key:     "Events are shaded. The worst screen is in colour and the best in grey. The upright line is where the last screen has recovered.",
		Parts:   z.parts(),
		Notes:   unshadedRepeats(z.rows),
		MinBody: headingHeight + vg.Length(len(variants))*minRowHeight + axisHeight,
	}
}

// unshadedRepeats returns a note if the curves hold the harm of events that the chart cannot shade.
func unshadedRepeats(rows []Row) []string {
	if !slices.ContainsFunc(rows, func(r Row) bool { return r.Plan.EventsDiffer() }) {
		return nil
	}
	return []string{"A random event is shaded only where it first starts. Each seed has its repeats at other times."}
}

func (z eventGrid) draw(c draw.Canvas) {
	const gutter = 40
	ruleUnderHeadings(c)
	rows := z.drawNames(c)
	width := (c.Size().X - nameWidth) / vg.Length(len(zoomColumns))
	for k, column := range zoomColumns {
		left := c.Min.X + nameWidth + vg.Length(k)*width + gutter
		headingText.Draw(c, left, c.Max.Y-8, column.title)
		z.drawColumn(c, between(rows, left, left+width-gutter), column)
	}
}

func (z eventGrid) drawColumn(c draw.Canvas, areas []vg.Rectangle, column zoomColumn) {
	var top float64
	for _, v := range z.rows {
		for _, b := range v.Charts.Zooms[z.index].Worst[column.name] {
			top = max(top, b.Max)
		}
	}
	for i, area := range areas {
		shown := z.rows[i].Charts.Zooms[z.index]
		seconds := chart.AxisTo((shown.To - shown.From).Seconds(), 5)
		p := chart.NewPanel(c, area, seconds, chart.AxisTo(1.05*top, 3))
		onClock := p
		onClock.XAxis.Min, onClock.XAxis.Max = shown.From.Seconds(), shown.To.Seconds()
		z.drawTimes(onClock, shown, z.rows[i].Events[z.index])
		p.GridY()
		best, worst := extremes(shown.Worst[column.name])
		if column.sparse {
			drawDots(p, best, chart.Grey, 1.1)
			drawDots(p, worst, z.rows[i].Color, 1.6)
		} else {
			drawMean(p, best, chart.Grey, 0.9)
			drawMean(p, worst, z.rows[i].Color, 1.4)
		}
		if i == len(areas)-1 {
			onClock.LabelX("time (s)")
		}
	}
}

// drawTimes shades the events and marks the recovery.
func (z eventGrid) drawTimes(p chart.Panel, shown result.Zoom, e result.Event) {
	times := timeAxis{length: shown.To, unit: time.Second}
	times.shade(p, slices.DeleteFunc(z.rows[0].Plan.SharedEvents(), func(e plan.Event) bool { return e.Every == 0 && e.At+e.For <= shown.From }))
	if at := z.recoveredAt(e); len(e.Hits) > 0 && at <= p.XAxis.Max {
		chart.Line(p.Canvas, chart.Ink, 0.6, p.At(at, 0), p.At(at, p.YAxis.Max))
	}
}

// recoveredAt returns the second at which the last screen has recovered, or infinity.
func (z eventGrid) recoveredAt(e result.Event) float64 {
	if e.RecoveryMS == nil {
		return math.Inf(1)
	}
	return (z.event.At + z.event.For).Seconds() + *e.RecoveryMS/1000
}

// lateRecovery gives the time of a recovery that is past the end of the chart.
func (z eventGrid) lateRecovery(settings plan.Variant, _ result.Metrics) []string {
	v := z.rows[slices.IndexFunc(z.rows, func(v Row) bool { return v.Name == settings.Name })]
	switch at := z.recoveredAt(v.Events[z.index]); {
	case len(v.Events[z.index].Hits) == 0 || at <= v.Charts.Zooms[z.index].To.Seconds():
		return nil
	case math.IsInf(at, 1):
		return []string{"not recovered by the end"}
	default:
		return []string{"recovers at " + words.Decimal(at, 1) + " s"}
	}
}

// extremes returns each bucket's lowest and highest sample, as the means of new buckets.
func extremes(buckets []result.Bucket) (low, high []result.Bucket) {
	for _, b := range buckets {
		low, high = append(low, result.Bucket{N: b.N, Mean: b.Min}), append(high, result.Bucket{N: b.N, Mean: b.Max})
	}
	return low, high
}
