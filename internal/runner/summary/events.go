package summary

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/impact"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

var symptomNames = [tally.Symptoms]string{
	tally.OwnError:    metric.All[metric.OwnError].Name,
	tally.RemoteError: metric.All[metric.RemoteError].Name,
	tally.InputDelay:  metric.All[metric.InputDelay].Name,
	tally.RemoteDelay: metric.All[metric.RemoteDelay].Name,
	tally.Freeze:      tally.SpikeNames[tally.FreezeSpike],
	tally.ServerLate:  "server_late_ms",
}

func eventsOf(p *plan.Plan, impacts []impact.Impact, worst *tally.Worst) (events []result.Event, zooms []result.Zoom) {
	events = []result.Event{}
	for _, found := range impacts {
		e := result.Event{Name: found.Name, AtSeconds: found.At.Seconds(), Times: found.Times, PlayersHit: []string{}, Hits: []result.Hit{}, Unknown: found.Unknown}
		for _, harm := range found.Harms {
			hit := result.Hit{
				Player: p.Machine(harm.Player), RecoveryMS: recoveryMS(harm.Recovery()), Unfinished: harm.Unfinished(),
				Worst: bySymptom(harm.Worst), Peak: bySymptom(harm.Peak),
			}
			e.PlayersHit, e.Hits = append(e.PlayersHit, hit.Player), append(e.Hits, hit)
		}
		if !found.Unknown {
			longest, unfinished := found.Recovery()
			e.RecoveryMS, e.Unfinished = recoveryMS(longest), unfinished
		}
		events, zooms = append(events, e), append(zooms, zoomOn(found.Event, p.Duration, worst))
	}
	return events, zooms
}

func bySymptom(levels impact.Levels) map[string]float64 {
	named := map[string]float64{}
	for s, sample := range levels {
		if sample != tally.NoSample {
			named[symptomNames[s]] = float64(sample) / tally.TimelineScale
		}
	}
	return named
}

func recoveryMS(d time.Duration) *float64 {
	if d == impact.Never {
		return nil
	}
	ms := float64((d + impact.Grain - 1).Truncate(impact.Grain).Milliseconds())
	return &ms
}

func zoomOn(e plan.Event, duration time.Duration, w *tally.Worst) result.Zoom {
	const count = 100
	z := result.Zoom{From: max(0, e.At-impact.Lead), To: min(duration, e.At+e.For+impact.Tail), Worst: map[string][]result.Bucket{}}
	step := (z.To - z.From) / count
	for s, name := range symptomNames {
		z.Worst[name] = make([]result.Bucket, count)
		for i := range count {
			from := z.From + time.Duration(i)*step
			first, last := w.Slot(from), w.Slot(from+max(0, step-1))
			var screens metric.Stat
			for _, slots := range w.Screens {
				worst := int32(tally.NoSample)
				for _, slot := range slots[first : last+1] {
					worst = max(worst, slot[s])
				}
				if worst != tally.NoSample {
					screens.Note(int64(worst))
				}
			}
			// A screen that could not be judged may be the worst, and another must not pass for it.
			hidesWorst := func(guesses [tally.Symptoms]int32) bool { return int64(guesses[s]) > screens.Max+screens.Max/10 }
			if !slices.ContainsFunc(w.Guessed[first:last+1], hidesWorst) {
				z.Worst[name][i] = bucketOf(&screens)
			}
		}
	}
	return z
}
