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
	"github.com/netlab/netlab/internal/verdict"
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
	// Cause is the player on whose link the viewer waits, or -1.
	Cause int `json:"cause"`
	// Contrast says how the viewer's figures differ between the cards, if they do.
	Contrast string `json:"contrast"`
	// InEvent is whether Contrast is of the opening event, and not of the whole run.
	InEvent bool `json:"inEvent,omitempty"`
	// Ends are the panes that it names, which are shown first where not all fit.
	Ends []int `json:"ends,omitempty"`
	// event names the one that it opens on, if any.
	event string
}

// openingMoment returns what must be on film for the player to open on.
func openingMoment(p *plan.Plan, variants []result.Variant) film.Moment {
	if m, _, ok := eventMoment(p, variants); ok {
		return m
	}
	m, _ := calmMoment(p, variants)
	return m
}

// calmMoment returns the start of the match, on the screen of the first player with the longest round trip.
// If some netcode makes better-placed players wait for a slower one, it is on such a player's screen, and cause is the slower.
func calmMoment(p *plan.Plan, variants []result.Variant) (m film.Moment, cause int) {
	furthest := p.Players[p.Furthest()]
	m = film.Moment{Seed: p.Seed, At: min(p.Duration, time.Second/2), For: 2 * time.Second, Viewer: p.Furthest()}
	for _, b := range verdict.Burdens(variants, inputDelay.name()) {
		if b.Dragged == nil || b.By != furthest.Group {
			continue
		}
		waiting := slices.IndexFunc(p.Players, func(player plan.Player) bool { return player.Group == b.Dragged.Name })
		if waiting >= 0 && p.Players[waiting].Link.RoundTrip() < furthest.Link.RoundTrip() {
			cause, m.Viewer = m.Viewer, waiting
			return m, cause
		}
	}
	return m, -1
}

// open chooses the first event that hit anybody, or else the calm moment.
func (r *Playback) open(p *plan.Plan, variants []result.Variant) {
	r.Opening = opening{Bookmark: -1, Cause: -1, Viewer: r.Clips[0].Viewers[0]}
	if !r.openOnEvent(p, variants) {
		r.openCalmly(p, variants)
	}
}

func (r *Playback) openCalmly(p *plan.Plan, variants []result.Variant) {
	m, cause := calmMoment(p, variants)
	if r.clipOf(m) < 0 {
		return
	}
	r.Opening.Clip, r.Opening.Viewer = r.clipOf(m), m.Viewer
	roundTrip := func(player int) string { return units.FormatTime(p.Players[player].Link.RoundTrip()) }
	nearer := func(other plan.Player) bool { return other.Link.RoundTrip() < p.Players[m.Viewer].Link.RoundTrip() }
	switch {
	case p.NoLinks:
	case cause >= 0:
		r.Opening.Why = fmt.Sprintf("a round trip of %s, but peers wait for %s's %s", roundTrip(m.Viewer), r.Players[cause], roundTrip(cause))
		r.Opening.Cause = cause
	case slices.ContainsFunc(p.Players, nearer):
		r.Opening.Why = "the longest round trip, " + roundTrip(m.Viewer)
	}
}

func (r *Playback) openOnEvent(p *plan.Plan, variants []result.Variant) bool {
	m, e, ok := eventMoment(p, variants)
	clip := r.clipOf(m)
	if !ok || clip < 0 {
		return false
	}
	title := fmt.Sprintf("Event %q", e.Name)
	b := bookmark{
		Pane: -1, Clip: clip, Viewer: m.Viewer, At: m.At, Title: title, Label: title + ", " + r.Players[m.Viewer],
		Cause: fmt.Sprintf("for %s from %s", units.FormatTime(e.For), units.FormatTime(e.At)),
	}
	effect, struck := effectOf(p, e)
	if effect != "" {
		b.Cause += ", " + effect
	}
	if len(struck) > 0 && !slices.Contains(struck, m.Viewer) {
		b.Link, b.Subjects = &struck[0], struck[:1]
	}
	r.Opening.Bookmark, r.Opening.Clip, r.Opening.Viewer = len(r.Bookmarks), clip, m.Viewer
	r.Opening.event = e.Name
	r.Bookmarks = append(r.Bookmarks, b)
	return true
}

// contrastPeaks compares the viewer's largest errors in the opening event, which a mean over the run would hide.
// It changes nothing unless every variant has one.
func (r *Playback) contrastPeaks(variants []result.Variant) {
	var peaks []float64
	for _, v := range variants {
		for _, e := range v.Events {
			for _, hit := range e.Hits {
				peak, ok := hit.Peak[metric.All[metric.OwnError].Name]
				if ok && !v.OwnUnits() && e.Name == r.Opening.event && hit.Player == r.Players[r.Opening.Viewer] {
					peaks = append(peaks, peak)
				}
			}
		}
	}
	if len(peaks) != len(variants) {
		return
	}
	low, high := slices.Index(peaks, slices.Min(peaks)), slices.Index(peaks, slices.Max(peaks))
	if verdict.Apart(ownError.name(), peaks[low], peaks[high]) < clearly {
		return
	}
	r.Opening.InEvent, r.Opening.Ends = true, []int{low, high}
	r.Opening.Contrast = ownError.span("largest own error", variants[low], variants[high], peaks[low], peaks[high])
}

// eventMoment returns a moment of the first event that hit anybody, on the screen of whoever of them was absent
// longest, or else on the one that it put furthest wrong or froze longest.
// The moment is late in the event, when queues have filled and timeouts have run out.
func eventMoment(p *plan.Plan, variants []result.Variant) (m film.Moment, e plan.Event, ok bool) {
	for _, e := range p.Events {
		absent, wrong, frozen := map[string]float64{}, map[string]float64{}, map[string]float64{}
		for _, v := range variants {
			if i := slices.IndexFunc(v.Events, func(struck result.Event) bool { return struck.Name == e.Name }); i >= 0 {
				for _, hit := range v.Events[i].Hits {
					share, _ := absence.of(v, playerNamed(p, hit.Player))
					absent[hit.Player] += share
					wrong[hit.Player] += hit.Worst[metric.All[metric.OwnError].Name]
					frozen[hit.Player] += hit.Worst[tally.SpikeNames[tally.FreezeSpike]]
				}
			}
		}
		if len(wrong) == 0 {
			continue
		}
		worst := slices.MaxFunc(slices.Sorted(maps.Keys(wrong)), func(a, b string) int {
			return cmp.Or(cmp.Compare(absent[a], absent[b]), cmp.Compare(wrong[a], wrong[b]), cmp.Compare(frozen[a], frozen[b]))
		})
		lasts := min(e.For, p.Duration-e.At)
		return film.Moment{Seed: p.Seed, At: e.At + lasts*4/5, For: lasts / 5, Viewer: playerNamed(p, worst)}, e, true
	}
	return m, e, false
}
