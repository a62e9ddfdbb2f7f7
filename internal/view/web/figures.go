package web

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/game"
)

// figures are one screen's charts and headlines.
type figures struct {
	// Curves have a value for each slot, the oldest first.
	Curves map[string][]*float64 `json:"curves"`
	// Speed is the ticks that the authority ran in the last second ÷ those due.
	Speed     float64    `json:"speed"`
	Headlines []headline `json:"headlines"`
}

type headline struct {
	Label string   `json:"label"`
	About string   `json:"about"`
	Value *float64 `json:"value"`
}

func (s *liveMatch) figures(now time.Duration) *figures {
	m, end := &s.meter, slotOf(now)
	f := &figures{Curves: map[string][]*float64{}, Speed: 1, Headlines: s.headlines(end)}
	for name, of := range map[string]summary{
		"ownError": m.ownError.mean, "remoteError": m.remoteError.mean, "inputDelay": m.inputDelay.mean, "bandwidth": m.kilobits.perSecond,
	} {
		for i := range chartSlots {
			f.Curves[name] = append(f.Curves[name], of(end-chartSlots+i+1, 1))
		}
	}
	if end >= secondSlots {
		f.Speed = *m.ticks.perSecond(end, secondSlots) / float64(s.variant.TickRate)
	}
	return f
}

// headlines returns the figures that the game and the netcode have. A narrow card leaves out the last ones.
func (s *liveMatch) headlines(end int) (all []headline) {
	m, traits := &s.meter, s.variant.Model.Traits()
	add := func(applies bool, label string, of summary, slots int, about string) {
		if applies {
			all = append(all, headline{label, about, of(end, slots)})
		}
	}
	_, shoots := s.player.rules.(game.Hitter)
	add(true, "delay, ms", m.inputDelay.mean, recentSlots, "Mean over the last 3 s, from a press to the frame that shows it")
	add(true, "error", m.ownError.mean, recentSlots, "Mean over the last 3 s, from where you are drawn to your true position")
	add(s.object != "", s.object+" error", m.objectError.mean, recentSlots,
		"Mean over the last 3 s, from where it is drawn to where it is when your newest input is run")
	// Shots are few, so they take the charts' whole span.
	add(shoots, "% hits", m.hits.mean, chartSlots, "Of your hits on this screen in the last 15 s, those that the authority agreed with")
	add(traits.RollsBack, "rollbacks/s", m.rollbacks.perSecond, recentSlots, "Over the last 3 s, how often a wrong guess made you simulate again")
	add(true, "kbit/s", m.kilobits.perSecond, recentSlots, "Over the last 3 s, up and down, with headers")
	add(true, "in flight", m.flights.perSecond, recentSlots, "Mean over the last 3 s, of the packets on your link in both directions")
	add(slices.Contains(traits.Measures, metric.PendingInputs), "pending", m.pending.mean, recentSlots,
		"Mean over the last 3 s, of the inputs held for replay")
	return all
}
