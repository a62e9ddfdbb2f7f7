package player

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// opening is what the player shows first.
type opening struct {
	// Bookmark is the one to open on. If it is -1, the page finds the instant of Clip that has the most to see.
	Bookmark int `json:"bookmark"`
	Clip     int `json:"clip"`
	Viewer   int `json:"viewer"`
	// Why says why it is that player's screen, if there is a reason.
	Why string `json:"why"`
}

// openingMoment returns what must be on film for the player to open on.
func openingMoment(p *plan.Plan, variants []result.Variant) film.Moment {
	if m, _, ok := eventMoment(p, variants); ok {
		return m
	}
	return furthestMoment(p)
}

// furthestMoment returns the start of the match on the screen of the first player with the longest round trip.
func furthestMoment(p *plan.Plan) film.Moment {
	return film.Moment{Seed: p.Seed, At: min(p.Duration, time.Second/2), For: 2 * time.Second, Viewer: p.Furthest()}
}

// open chooses the first event that hit anybody, or else the screen of the player who is furthest away.
func (r *Playback) open(p *plan.Plan, variants []result.Variant) {
	r.Opening = opening{Bookmark: -1, Viewer: r.Clips[0].Viewers[0]}
	if m := furthestMoment(p); r.clipOf(m) >= 0 {
		r.Opening.Clip, r.Opening.Viewer = r.clipOf(m), m.Viewer
		roundTrip := p.Players[m.Viewer].Link.RoundTrip()
		if !p.NoLinks && slices.ContainsFunc(p.Players, func(other plan.Player) bool { return other.Link.RoundTrip() < roundTrip }) {
			r.Opening.Why = "with the longest round trip, " + units.FormatTime(roundTrip)
		}
	}
	m, e, ok := eventMoment(p, variants)
	if clip := r.clipOf(m); ok && clip >= 0 {
		title := fmt.Sprintf("Event %q", e.Name)
		r.Opening.Bookmark = len(r.Bookmarks)
		r.Bookmarks = append(r.Bookmarks, bookmark{
			Pane: -1, Clip: clip, Viewer: m.Viewer, At: m.At, Title: title, Label: title + ", " + r.Players[m.Viewer],
			Cause: fmt.Sprintf("it began at %s, and lasts %s", units.FormatTime(e.At), units.FormatTime(e.For)),
		})
	}
}

// eventMoment returns a moment of the first event that hit anybody, on the screen that it put furthest wrong or froze longest.
// The moment is late in the event, when queues have filled and timeouts have run out.
func eventMoment(p *plan.Plan, variants []result.Variant) (m film.Moment, e plan.Event, ok bool) {
	for _, e := range p.Events {
		wrong, frozen := map[string]float64{}, map[string]float64{}
		for _, v := range variants {
			if i := slices.IndexFunc(v.Events, func(struck result.Event) bool { return struck.Name == e.Name }); i >= 0 {
				for _, hit := range v.Events[i].Hits {
					wrong[hit.Player] += hit.Worst[metric.All[metric.OwnError].Name]
					frozen[hit.Player] += hit.Worst[tally.SpikeNames[tally.FreezeSpike]]
				}
			}
		}
		if len(wrong) == 0 {
			continue
		}
		worst := slices.MaxFunc(slices.Sorted(maps.Keys(wrong)), func(a, b string) int {
			return cmp.Or(cmp.Compare(wrong[a], wrong[b]), cmp.Compare(frozen[a], frozen[b]))
		})
		lasts := min(e.For, p.Duration-e.At)
		return film.Moment{Seed: p.Seed, At: e.At + lasts*4/5, For: lasts / 5, Viewer: playerNamed(p, worst)}, e, true
	}
	return m, e, false
}
