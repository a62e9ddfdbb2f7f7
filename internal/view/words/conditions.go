package words

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// Conditions describes the scenario in a line, with a range where links differ.
// It leaves out what the keys that a sweep varies would make untrue.
func Conditions(p *plan.Plan, varied ...string) string {
	if p.NoLinks {
		return Counted(len(p.Players), "player") + " · " + Trimmed(p.Duration.Round(100*time.Millisecond).Seconds()) + " s · from logs, so the network is not known"
	}
	var rtt, jitter, loss, duplicate, reorder, rate, tracedRate, cross []float64
	var bursts, tracedDelay, tracedLoss bool
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	for _, l := range linksInUse(p) {
		trip := l.RoundTrip()
		if l.Up.Base.DelayTrace != nil || l.Down.Base.DelayTrace != nil {
			trip, tracedDelay = trip.Round(100*time.Microsecond), true
		}
		rtt = append(rtt, ms(trip))
		for _, c := range []link.Config{l.Up.Base, l.Down.Base} {
			jitter = append(jitter, ms(c.Jitter))
			if mean := c.MeanLoss(); mean != c.Loss {
				loss = append(loss, max(0.01, math.Round(1e4*mean)/100))
			} else {
				loss = append(loss, 100*c.Loss)
			}
			reorder = append(reorder, 100*c.Reorder)
			tracedLoss = tracedLoss || c.LossTrace != nil
			duplicate = append(duplicate, 100*c.Duplicate)
			bursts = bursts || c.Burst > 0 && c.Loss > 0 || c.Chain.Enter > 0
			if c.MeanRate() > 0 {
				cross = append(cross, float64(c.CrossTraffic)/1000)
			}
			if c.Rate > 0 {
				rate = append(rate, float64(c.Rate)/1000)
			} else if c.RateTrace != nil {
				tracedRate = append(tracedRate, math.Round(float64(c.MeanRate())/1000))
			}
		}
	}
	var parts []string
	add := func(text string, keys ...string) {
		if !slices.ContainsFunc(varied, func(key string) bool {
			return !strings.HasPrefix(key, "event.") && slices.Contains(keys, key[strings.LastIndex(key, ".")+1:])
		}) {
			parts = append(parts, text)
		}
	}
	addLink := func(amount, unit string, keys ...string) {
		if amount != "" {
			add(amount+unit, append(keys, "link", "preset", "netem", "trace", "rate_trace")...)
		}
	}
	add(Counted(len(p.Players), "player"), "players", "count")
	if tracedDelay {
		addLink(cmp.Or(span(rtt), "0"), " ms mean round trip, from a trace", "rtt", "delay", "jitter")
	} else {
		addLink(cmp.Or(span(rtt), "0"), " ms round trip", "rtt", "delay")
	}
	addLink(span(jitter), " ms jitter", "jitter")
	if tracedLoss {
		addLink(span(loss), "% traced loss each way", "loss")
	} else if bursts {
		addLink(span(loss), "% burst loss each way", "loss", "burst")
	} else {
		addLink(span(loss), "% loss each way", "loss")
	}
	addLink(span(duplicate), "% duplicated", "duplicate")
	addLink(span(rate), " kbit/s limit", "rate")
	addLink(span(tracedRate), " kbit/s mean limit, from a trace", "rate")
	addLink(span(cross), " kbit/s cross traffic", "cross_traffic", "rate")
	addLink(span(reorder), "% reorder chance", "ordered")
	if host := p.Server.Host; host != nil {
		add("hosted by "+p.Machine(*host), "host")
	}
	if rate := p.Server.Upload.Rate; rate > 0 {
		add(Trimmed(float64(rate)/1000)+" kbit/s server upload", "upload")
	}
	if p.Server.TickTime > 0 {
		add(Trimmed(ms(p.Server.TickTime))+" ms to compute a tick", "tick_time")
	}
	if len(p.Events) > 0 {
		add(Counted(len(p.Events), "event"))
	}
	if length := Trimmed(p.Duration.Seconds()) + " s"; p.Seeds > 1 && !slices.Contains(varied, "seeds") {
		add(length+" × "+Counted(p.Seeds, "seed"), "duration")
	} else {
		add(length, "duration")
	}
	return strings.Join(parts, " · ") + InTime(p.Variants[0].Clock())
}

// InTime ends a line of conditions with a real game's clock, if one plays.
func InTime(clock string) string {
	if clock == "" {
		return ""
	}
	return " · in " + clock + " time"
}

// ClockNotes says what a real game's clock hides, if anything.
func ClockNotes(clock string) []string {
	if clock != "virtual" {
		return nil
	}
	return []string{"In virtual time the game's own computing takes no time, so slow frames do not show."}
}

func linksInUse(p *plan.Plan) []plan.Link {
	var links []plan.Link
	for _, path := range p.Paths {
		links = append(links, path)
	}
	if len(links) == 0 || slices.ContainsFunc(p.Variants, func(v plan.Variant) bool { return !v.Model.Peer() || !v.Direct }) {
		for _, player := range p.Players {
			links = append(links, player.Link)
		}
	}
	return links
}

// span returns "30" or "30–250", or nothing if all the values are zero.
func span(values []float64) string {
	if len(values) == 0 || slices.Max(values) == 0 {
		return ""
	}
	return strings.Join(slices.Compact([]string{Trimmed(slices.Min(values)), Trimmed(slices.Max(values))}), "–")
}
