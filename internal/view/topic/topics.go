// Package topic draws the charts that have a row for each variant: delay, stages, error, bandwidth and events.
package topic

import (
	"math"
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// Topic is what one chart shows: a measure in the model's colour and its counterpart in grey.
type Topic struct {
	// File names the chart's files, without their endings.
	File       string
	title, key string
	// quantity names what both lanes measure, and unit is its unit on an axis.
	quantity, unit string
	lanes          [2]lane
	// timeTitle heads the column of charts over time, and timeLanes is how many of the lanes it shows.
	timeTitle string
	timeLanes int
	// sparse topics have a sample now and then, so their chart over time is dots and not a line.
	sparse bool
	// withRTT marks the measured round trip on the distribution, as a yardstick.
	withRTT bool
	// withSpeed adds the game's speed, since a frozen game has no errors.
	withSpeed bool
	// stacked topics split each lane's mean into stages, in place of a distribution and a chart over time.
	stacked bool
	// NeedsPackets is set if the measures are counted from packets, which logs do not have.
	NeedsPackets bool
	// facts are the lines under a variant's name.
	facts func(plan.Variant, result.Metrics) []string
}

type lane struct {
	label   string
	measure metric.ID
	// payload and peak go with a bit rate, which is drawn as a bar and not a histogram.
	payload, peak metric.ID
}

func (l lane) name() string { return metric.All[l.measure].Name }

func (l lane) isSpread() bool { return metric.All[l.measure].Kind == metric.Spread }

const gameUnits = "game units"

const histogramKey = "Histograms are scaled to their tallest bar; ▲ marks the mean, and › samples past the axis. "

// percentileKey takes its place for stored results, which keep only these figures of a distribution.
const percentileKey = "Lines run from the minimum to p99, boxes from p50 to p95; ▲ marks the mean, and › samples past the axis. "

var All = []Topic{
	{
		File: "input-delay", title: "Input delay: from a key press to the screen",
		key:      histogramKey + "Over time: presses on the own screen in colour, on others’ in grey.",
		quantity: "Delay", unit: "ms", timeTitle: "Delay", timeLanes: 2, sparse: true, withRTT: true,
		lanes: delayLanes,
		facts: func(v plan.Variant, m result.Metrics) []string {
			return append(delayFacts(v, m), corrections(m)...)
		},
	},
	{
		File: "stages", title: "Where the delay goes: from a key press to the screen",
		key:  "Each bar is a mean delay, split into stages in the order in which a press meets them. Figures are in ms.",
		unit: "ms", stacked: true, lanes: delayLanes,
		facts: delayFacts,
	},
	{
		File: "error", title: "Position error: how far from the truth a player is drawn",
		key:      histogramKey + "Over time: the line is the mean and the band the range.",
		quantity: "Error", unit: gameUnits, timeTitle: "Own error", timeLanes: 1, withSpeed: true,
		lanes: [2]lane{{label: "own avatar", measure: metric.OwnError}, {label: "others", measure: metric.RemoteError}},
		facts: func(_ plan.Variant, m result.Metrics) []string {
			return append(fact(m, metric.InputDelay, "input delay ", " ms"), corrections(m)...)
		},
	},
	{
		File: "bandwidth", title: "Bandwidth: what is sent to and by each player",
		key:      "Bars are means: payload solid, IPv4 and UDP headers pale; the tick is the busiest second. Over time: down in colour, up in grey.",
		quantity: "Bit rate", unit: "kbit/s", timeTitle: "Bit rate", timeLanes: 2, NeedsPackets: true,
		lanes: [2]lane{
			{"down", metric.DownKbps, metric.DownPayloadKbps, metric.DownPeakKbps},
			{"up", metric.UpKbps, metric.UpPayloadKbps, metric.UpPeakKbps},
		},
		facts: func(_ plan.Variant, m result.Metrics) []string {
			return append(fact(m, metric.DownPPS, "", " packets/s down"), fact(m, metric.UpPPS, "", " packets/s up")...)
		},
	},
}

// fact puts a number, or a spread's mean, into words. It returns none if the figure is absent.
func fact(m result.Metrics, id metric.ID, before, after string) []string {
	if v, ok := mean(m, id); ok {
		return []string{before + words.Decimal(v, 0) + after}
	}
	return nil
}

func delayFacts(v plan.Variant, m result.Metrics) []string {
	facts := fact(m, metric.RTT, "round trip ", " ms"+route(v))
	if timed, ok := mean(m, metric.PressesTimed); ok {
		facts = append(facts, words.Decimal(math.Floor(timed), 0)+"% of presses timed") // so that 100% means all
	}
	return facts
}

func corrections(m result.Metrics) []string {
	return fact(m, metric.CorrectionsPerMin, "", " corrections/min")
}

func mean(m result.Metrics, id metric.ID) (float64, bool) {
	if metric.All[id].Kind == metric.Spread {
		return m.Get(metric.All[id].Name + ".mean")
	}
	return m.Get(metric.All[id].Name)
}

// route explains a peer's round trip, which through the relay spans two links.
func route(v plan.Variant) string {
	switch {
	case !v.Model.Peer():
		return ""
	case v.Direct:
		return ", direct"
	case v.Merged:
		return " by turn server"
	}
	return " by relay"
}

// Omits reports whether a variant has nothing for a topic's chart.
func (t Topic) Omits(v result.Variant) bool {
	return t.stacked && !v.KnowsStages() || !v.Knows(t.lanes[0].name()) && !v.Knows(t.lanes[1].name())
}

// unitOf names the unit of a topic's axes.
func (t Topic) unitOf(variants []result.Variant) string {
	switch {
	case t.unit != gameUnits || !slices.ContainsFunc(variants, result.Variant.OwnUnits):
		return t.unit
	case len(variants) == 1:
		return "the program's units"
	}
	return "own units"
}
