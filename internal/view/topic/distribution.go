package topic

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/lab/result"
)

const histogramBins = 40

// spreadAxis reaches past every lane's mean and 99th percentile, or its peak.
// It leaves out the maximum, as one spike would flatten all the rest.
func (g grid) spreadAxis() chart.Axis {
	var top float64
	for _, v := range g.rows {
		for _, l := range g.lanes {
			far := metric.All[l.peak].Name
			if l.isSpread() {
				far = l.name() + ".p99"
			}
			tail, _ := v.Metrics.Get(far)
			average, _ := mean(v.Metrics, l.measure)
			top = max(top, tail, average)
		}
		if rtt, _ := mean(v.Metrics, metric.RTT); g.withRTT {
			top = max(top, rtt)
		}
	}
	return chart.AxisTo(1.1*top, 6)
}

// histogram returns the share of samples in each of equal bins from zero to
// top. The samples between two neighbouring percentiles are taken as evenly spread.
func histogram(percentiles []float64, top float64, bins int) []float64 {
	shares := make([]float64, bins)
	step := 1 / float64(len(percentiles)-1)
	for i := 1; i < len(percentiles); i++ {
		low, high := percentiles[i-1]/top*float64(bins), percentiles[i]/top*float64(bins)
		for bin := max(int(low), 0); bin < bins && float64(bin) <= high; bin++ {
			if high == low {
				shares[bin] += step
			} else {
				shares[bin] += step * (min(high, float64(bin+1)) - max(low, float64(bin))) / (high - low)
			}
		}
	}
	return shares
}

func drawSpread(p chart.Panel, v result.Variant, l lane, paint color.NRGBA) {
	percentiles, spread := v.Charts.Percentiles[l.name()], v.Metrics[l.name()].Spread
	average, ok := mean(v.Metrics, l.measure)
	if !ok {
		drawEmpty(p)
		return
	}
	const marker = 5
	p.Min.Y += marker + 1
	p.Max.Y--
	if len(percentiles) > 1 {
		drawHistogram(p, percentiles, paint)
	} else {
		drawPercentiles(p, spread, paint)
	}
	at := p.At(average, 0)
	p.FillPolygon(chart.Ink, []vg.Point{at, {X: at.X - 3.5, Y: at.Y - marker}, {X: at.X + 3.5, Y: at.Y - marker}})
	if spread.Max > p.XAxis.Max {
		chart.Text{Size: 14, Bold: true, Color: paint}.Draw(p.Canvas, p.Max.X+1, p.Min.Y+1.5, "›")
	}
}

func drawHistogram(p chart.Panel, percentiles []float64, paint color.NRGBA) {
	const thinnest = 0.75
	shares := histogram(percentiles, p.XAxis.Max, histogramBins)
	tallest, width := slices.Max(shares), p.Size().X/histogramBins
	for i, share := range shares {
		if share > 0 {
			x, height := p.Min.X+vg.Length(i)*width, max(p.Size().Y*vg.Length(share/tallest), thinnest)
			chart.Fill(p.Canvas, paint, chart.Box(x, p.Min.Y, x+width-0.5, p.Min.Y+height))
		}
	}
}

// drawPercentiles marks the figures that results.json keeps. They are too few to give a histogram its shape.
func drawPercentiles(p chart.Panel, s *result.Spread, paint color.NRGBA) {
	const tallest, thinnest = 14, 1
	p.Max.Y = min(p.Max.Y, p.Min.Y+tallest)
	chart.Line(p.Canvas, paint, 1.2, p.At(s.Min, 0.5), p.At(s.P99, 0.5))
	for _, end := range []float64{s.Min, s.P99} {
		if end <= p.XAxis.Max {
			chart.Line(p.Canvas, paint, 1.2, p.At(end, 0.2), p.At(end, 0.8))
		}
	}
	left := p.At(s.P50, 0).X
	chart.Fill(p.Canvas, paint, chart.Box(left, p.Min.Y, max(p.At(s.P95, 0).X, left+thinnest), p.Max.Y))
}

func hasRTT(v result.Variant) bool {
	_, ok := mean(v.Metrics, metric.RTT)
	return ok
}

func drawRTT(p chart.Panel, m result.Metrics, named bool) {
	rtt, ok := mean(m, metric.RTT)
	if !ok {
		return
	}
	x := p.At(rtt, 0).X
	p.StrokeLine2(draw.LineStyle{Color: chart.Ink, Width: 0.9, Dashes: []vg.Length{3, 2.5}}, x, p.Min.Y, x, p.Max.Y)
	if named {
		chart.Text{Size: 10.5, Align: draw.XCenter}.Draw(p.Canvas, x, p.Max.Y+7, "round trip")
	}
}

func drawBar(p chart.Panel, m result.Metrics, l lane, paint color.NRGBA) {
	total, ok := mean(m, l.measure)
	if !ok {
		drawEmpty(p)
		return
	}
	inset := max(p.Size().Y/2-10, 4)
	p.Canvas = draw.Crop(p.Canvas, 0, 0, inset, -inset)
	payload, _ := mean(m, l.payload)
	chart.Fill(p.Canvas, chart.Tint(paint, 0.6), vg.Rectangle{Min: p.Min, Max: p.At(total, 1)})
	chart.Fill(p.Canvas, paint, vg.Rectangle{Min: p.Min, Max: p.At(payload, 1)})
	if peak, ok := mean(m, l.peak); ok {
		chart.Line(p.Canvas, chart.Ink, 0.75, p.At(total, 0.5), p.At(peak, 0.5))
		chart.Line(p.Canvas, chart.Ink, 1.5, p.At(peak, 0.15), p.At(peak, 0.85))
	}
}
