package report

import (
	"github.com/netlab/netlab/internal/metric"
	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/lab/match"
)

// topic is what one chart shows: a measure in the model's colour and its counterpart in grey.
type topic struct {
	file, title, key string
	// quantity names what both lanes measure, and unit is its unit on an axis.
	quantity, unit string
	lanes          [2]lane
	// sparse topics have a sample now and then, so their course is dots and not a line.
	sparse bool
	// withSpeed adds the game's speed, since a frozen game has no errors.
	withSpeed bool
	// facts are the lines under a variant's name.
	facts func(plan.Variant, match.Metrics) []string
}

type lane struct {
	label   string
	measure metric.ID
	// payload and peak go with a bit rate, which is drawn as a bar and not a histogram.
	payload, peak metric.ID
}

func (l lane) name() string { return metric.All[l.measure].Name }

func (l lane) isSpread() bool { return metric.All[l.measure].Kind == metric.Spread }

const histogramKey = "Histograms are scaled to their tallest bar; ▲ marks the mean, and › samples past the axis. "

var topics = []topic{
	{
		file: "input-delay", title: "Input delay: from a key press to the screen",
		key:      histogramKey + "Dots are presses: on the own screen in colour, on others’ in grey.",
		quantity: "Delay", unit: "ms", sparse: true,
		lanes: [2]lane{{label: "own screen", measure: metric.InputDelay}, {label: "others’", measure: metric.RemoteDelay}},
		facts: func(v plan.Variant, m match.Metrics) []string {
			facts := fact(m, metric.RTT, 0, "round trip ", " ms"+route(v))
			if unseen, _ := m.Get(metric.All[metric.PressesUnseen].Name); unseen > 0 {
				facts = append(facts, decimal(unseen, 1)+"% of presses unseen")
			}
			return facts
		},
	},
	{
		file: "error", title: "Position error: how far from the truth a player is drawn",
		key:      histogramKey + "Over time: the line is the mean and the band the range.",
		quantity: "Error", unit: "game units", withSpeed: true,
		lanes: [2]lane{{label: "own avatar", measure: metric.OwnError}, {label: "others", measure: metric.RemoteError}},
		facts: func(_ plan.Variant, m match.Metrics) []string {
			return append(fact(m, metric.InputDelay, 0, "input delay ", " ms"), fact(m, metric.CorrectionsPerMin, 0, "", " corrections a minute")...)
		},
	},
	{
		file: "bandwidth", title: "Bandwidth: what each player receives and sends",
		key:      "Bars are means: payload solid, IPv4 and UDP headers pale; the tick is the busiest second. Over time: down in colour, up in grey.",
		quantity: "Bit rate", unit: "kbit/s",
		lanes: [2]lane{
			{"down", metric.DownKbps, metric.DownPayloadKbps, metric.DownPeakKbps},
			{"up", metric.UpKbps, metric.UpPayloadKbps, metric.UpPeakKbps},
		},
		facts: func(_ plan.Variant, m match.Metrics) []string {
			return append(fact(m, metric.DownPPS, 0, "", " packets/s down"), fact(m, metric.UpPPS, 0, "", " packets/s up")...)
		},
	},
}

// fact puts a number, or a spread's mean, into words. It returns none if the figure is absent.
func fact(m match.Metrics, id metric.ID, places int, before, after string) []string {
	if v, ok := mean(m, id); ok {
		return []string{before + decimal(v, places) + after}
	}
	return nil
}

func mean(m match.Metrics, id metric.ID) (float64, bool) {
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
	}
	return " by relay"
}
