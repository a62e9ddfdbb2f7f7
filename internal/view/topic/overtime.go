package topic

import (
	"cmp"
	"image/color"
	"slices"
	"time"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// timeAxis is an axis of time, in a unit that suits the match's length.
type timeAxis struct {
	length, unit time.Duration
	title        string
}

func newTimeAxis(length time.Duration) timeAxis {
	switch {
	case length > 5*time.Hour:
		return timeAxis{length, time.Hour, "time (h)"}
	case length > 10*time.Minute:
		return timeAxis{length, time.Minute, "time (min)"}
	}
	return timeAxis{length, time.Second, "time (s)"}
}

func (c timeAxis) value(d time.Duration) float64 { return float64(d) / float64(c.unit) }

func (c timeAxis) ticks(steps int) chart.Axis { return chart.AxisTo(c.value(c.length), steps) }

// until returns the part of a panel that a match covers, which in a comparison may end before the axis does.
func (c timeAxis) until(p chart.Panel, length time.Duration) chart.Panel {
	if length < c.length {
		p.Max.X = p.At(c.value(length), 0).X
		p.XAxis.Max = c.value(length)
	}
	return p
}

// extent returns an event's left and right edges, wide enough to be seen.
func (c timeAxis) extent(p chart.Panel, e plan.Event) (left, right vg.Length) {
	left = p.At(c.value(e.At), 0).X
	return left, max(p.At(c.value(e.At+e.For), 0).X, left+1.5)
}

func (c timeAxis) shade(p chart.Panel, events []plan.Event) {
	for _, e := range events {
		if e.At >= c.length {
			continue
		}
		fill := func(left, right vg.Length) {
			chart.Fill(p.Canvas, chart.Shade, chart.Box(left, p.Min.Y, right, p.Max.Y))
		}
		// Repeats that touch on the page are one box, so that there are never more boxes than fit.
		left, right := c.extent(p, e)
		for at := range e.Starts(c.length) {
			from, to := c.extent(p, plan.Event{At: at, For: e.For})
			if from > right {
				fill(left, right)
				left = from
			}
			right = to
		}
		fill(left, right)
	}
}

// name writes the events' names above a panel. Events that are too close together share a label.
func (c timeAxis) name(p chart.Panel, events []plan.Event) {
	type label struct {
		x    vg.Length
		text string
	}
	var labels []label
	style, free := chart.Text{Size: 10.5}, p.Min.X
	for _, e := range slices.SortedStableFunc(slices.Values(events), func(a, b plan.Event) int { return cmp.Compare(a.At, b.At) }) {
		if e.At >= c.length {
			break
		}
		left, right := c.extent(p, e)
		width := style.Measure(e.Name)
		x := max(min((left+right-width)/2, p.Max.X-width), free)
		if len(labels) == 0 || x <= right && x+width/2 <= p.Max.X {
			labels = append(labels, label{x, e.Name})
		} else {
			labels[len(labels)-1].text += ", " + e.Name
		}
		last := labels[len(labels)-1]
		free = last.x + style.Measure(last.text) + 10
	}
	for _, l := range labels {
		style.Width = p.Max.X - l.x
		style.Draw(p.Canvas, l.x, p.Max.Y+7, l.text)
	}
}

func (t Topic) timelines(v result.Variant) (main, other []result.Bucket) {
	if t.timeLanes > 1 {
		other = v.Charts.Timelines[t.lanes[1].name()]
	}
	return v.Charts.Timelines[t.lanes[0].name()], other
}

// overTimeAxis reaches the highest mark of any variant.
func (g grid) overTimeAxis() chart.Axis {
	var top float64
	for _, v := range g.variants() {
		main, other := g.timelines(v)
		for _, b := range main {
			top = max(top, b.Max)
		}
		for _, b := range other {
			top = max(top, b.Mean)
		}
	}
	return chart.AxisTo(1.05*top, 4)
}

func (g grid) drawOverTime(p chart.Panel, times timeAxis, row Row) {
	v, paint := row.Variant, row.Color
	if v.Charts.Timelines == nil && row.Source != "" {
		drawWords(p, "no timeline.csv for these results")
		return
	}
	p.GridY()
	main, other := g.timelines(v)
	whole, p := p, times.until(p, row.Plan.Duration)
	switch {
	case len(stretches(p, main))+len(stretches(p, other)) == 0:
		drawEmpty(whole)
	case g.sparse:
		drawDots(p, other, chart.Grey, 1.1)
		drawRanges(p, main, chart.Tint(paint, 0.4))
		drawDots(p, main, paint, 1.6)
	default:
		veil := paint
		veil.A = 0x3c // so that events and rules show through
		drawBand(p, main, veil)
		drawMean(p, other, chart.Grey, 0.9)
		drawMean(p, main, paint, 1.4)
	}
}

func drawSpeed(p chart.Panel, times timeAxis, length time.Duration, v result.Variant, paint color.NRGBA) {
	p.GridY()
	name := metric.All[metric.GameSpeed].Name
	drawMean(times.until(p, length), v.Charts.Timelines[name], paint, 1)
	speed := words.LookUp(v.Metrics, name, 3)
	chart.Text{Size: 14, Bold: true, Align: draw.XRight}.Draw(p.Canvas, p.Max.X, p.Max.Y-7, speed)
}

// bucketPoints is where a bucket's figures lie on a panel.
type bucketPoints struct{ low, mean, high vg.Point }

// stretches places the buckets, split at the gaps so that no line bridges one.
func stretches(p chart.Panel, buckets []result.Bucket) [][]bucketPoints {
	var all [][]bucketPoints
	for i, b := range buckets {
		if b.N == 0 {
			continue
		}
		if i == 0 || buckets[i-1].N == 0 {
			all = append(all, nil)
		}
		x := p.XAxis.Max * (float64(i) + 0.5) / float64(len(buckets))
		all[len(all)-1] = append(all[len(all)-1], bucketPoints{p.At(x, b.Min), p.At(x, b.Mean), p.At(x, b.Max)})
	}
	return all
}

func drawMean(p chart.Panel, buckets []result.Bucket, paint color.NRGBA, width vg.Length) {
	for _, stretch := range stretches(p, buckets) {
		var line []vg.Point
		for _, m := range stretch {
			line = append(line, m.mean)
		}
		if len(line) == 1 {
			chart.Dot(p.Canvas, paint, width, line[0])
		} else {
			chart.Line(p.Canvas, paint, width, line...)
		}
	}
}

// drawBand fills each bucket's whole width, so that a spike in a single bucket shows.
func drawBand(p chart.Panel, buckets []result.Bucket, paint color.NRGBA) {
	for _, stretch := range stretches(p, buckets) {
		half := vg.Point{X: p.Size().X / vg.Length(2*len(buckets))}
		var outline []vg.Point
		for _, m := range stretch {
			outline = append(outline, m.high.Sub(half), m.high.Add(half))
		}
		for _, m := range slices.Backward(stretch) {
			outline = append(outline, m.low.Add(half), m.low.Sub(half))
		}
		p.FillPolygon(paint, outline)
	}
}

func drawDots(p chart.Panel, buckets []result.Bucket, paint color.NRGBA, radius vg.Length) {
	for _, m := range slices.Concat(stretches(p, buckets)...) {
		chart.Dot(p.Canvas, paint, radius, m.mean)
	}
}

func drawRanges(p chart.Panel, buckets []result.Bucket, paint color.NRGBA) {
	for _, m := range slices.Concat(stretches(p, buckets)...) {
		if m.low != m.high {
			chart.Line(p.Canvas, paint, 0.75, m.low, m.high)
		}
	}
}

// longestDuration is the length of the time axis that rows share.
func (g grid) longestDuration() (longest time.Duration) {
	for _, row := range g.rows {
		longest = max(longest, row.Plan.Duration)
	}
	return longest
}
