package match

import (
	"time"

	"github.com/netlab/netlab/internal/observer/impact"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// Event is what one of the scenario's events did to the screens, at its worst over the seeds and its repeats.
type Event struct {
	// Name is the event's.
	Name string `json:"name"`
	// AtSeconds is when it first starts, from the end of the warm-up.
	AtSeconds float64 `json:"at_s"`
	// Times is how many of its repeats the figures cover: the first 16 at most.
	Times int `json:"times"`
	// PlayersHit names those whose screens were worse than usual.
	PlayersHit []string `json:"players_hit"`
	// RecoveryMS runs from the event's end until every screen is as it was before. It is nil if the measured time ends first.
	RecoveryMS *float64 `json:"recovery_ms"`
	// Hits says how badly each of PlayersHit was hit.
	Hits []Hit `json:"hits"`
	// Unknown says that events left no calm time to compare with. PlayersHit is then empty, and RecoveryMS nil.
	Unknown bool `json:"unknown,omitempty"`
}

// Hit is what an event did to one player's screen.
type Hit struct {
	// Player is their name.
	Player string `json:"player"`
	// RecoveryMS is the event's, for this screen alone.
	RecoveryMS *float64 `json:"recovery_ms"`
	// Worst has the highest sample of those that were worse than usual, among
	// own_error, remote_error, input_delay_ms, remote_delay_ms and freeze_ms.
	Worst map[string]float64 `json:"worst"`
}

// Zoom is the time around an event's first start.
type Zoom struct {
	// From and To count from the end of the warm-up.
	From, To time.Duration
	// Worst has buckets that split that time evenly, by the names in Hit.Worst. A bucket's samples are each screen's worst.
	Worst map[string][]Bucket
}

var symptomNames = [tally.Symptoms]string{
	tally.OwnError:    metric.All[metric.OwnError].Name,
	tally.RemoteError: metric.All[metric.RemoteError].Name,
	tally.InputDelay:  metric.All[metric.InputDelay].Name,
	tally.RemoteDelay: metric.All[metric.RemoteDelay].Name,
	tally.Freeze:      tally.SpikeNames[tally.FreezeSpike],
}

func eventsOf(p *plan.Plan, impacts []impact.Impact, worst *tally.Worst) (events []Event, zooms []Zoom) {
	events = []Event{}
	for _, found := range impacts {
		e := Event{Name: found.Name, AtSeconds: found.At.Seconds(), Times: found.Times, PlayersHit: []string{}, Hits: []Hit{}, Unknown: found.Unknown}
		var longest time.Duration
		for _, harm := range found.Harms {
			hit := Hit{p.Machine(harm.Player), recoveryMS(harm.Recovery), map[string]float64{}}
			for s, sample := range harm.Worst {
				if sample != tally.NoSample {
					hit.Worst[symptomNames[s]] = float64(sample) / tally.TimelineScale
				}
			}
			e.PlayersHit, e.Hits = append(e.PlayersHit, hit.Player), append(e.Hits, hit)
			longest = max(longest, harm.Recovery)
		}
		if !found.Unknown {
			e.RecoveryMS = recoveryMS(longest)
		}
		events, zooms = append(events, e), append(zooms, zoomOn(found.Event, p.Duration, worst))
	}
	return events, zooms
}

func recoveryMS(d time.Duration) *float64 {
	if d == impact.Never {
		return nil
	}
	ms := float64(d) / float64(time.Millisecond)
	return &ms
}

func zoomOn(e plan.Event, duration time.Duration, w *tally.Worst) Zoom {
	const count = 100
	z := Zoom{max(0, e.At-impact.Lead), min(duration, e.At+e.For+impact.Tail), map[string][]Bucket{}}
	step := (z.To - z.From) / count
	for s, name := range symptomNames {
		z.Worst[name] = make([]Bucket, count)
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
			z.Worst[name][i] = bucketOf(&screens)
		}
	}
	return z
}
