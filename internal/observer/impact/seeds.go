package impact

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// Seeds gathers the impacts on a variant's matches, in any order. The zero value has none.
//
// One match alone may take bad luck for harm. All together have the worst calm moment of any as usual, which
// hides real harm. So harm counts if it shows in most matches, or passes what is usual in all.
type Seeds struct {
	matches int
	each    []Impact
}

// Add takes what Assess found in one match.
func (s *Seeds) Add(impacts []Impact) {
	if s.matches++; s.matches == 1 {
		s.each = make([]Impact, len(impacts))
	}
	for event, found := range impacts {
		all := &s.each[event]
		// A random event's repeats are not those of another match, so they are listed after them.
		earlier := 0
		if found.Random {
			earlier = all.Times
		}
		all.Times = earlier + found.Times
		for _, harm := range found.Harms {
			all.worsen(harm, earlier).matches++
		}
	}
}

// Shared returns a match's slots in a form that can be merged with those of the run's other matches.
func Shared(p *plan.Plan, w *tally.Worst) *tally.Worst {
	if w == nil || !p.EventsDiffer() {
		return w
	}
	shared := *p
	shared.Events = p.SharedEvents()
	coarse := Slots(&shared)
	for player, slots := range w.Screens {
		for i, levels := range slots {
			for symptom, sample := range levels {
				coarse.Note(tally.Symptom(symptom), player, w.Edges[i], w.Edges[i+1], int64(sample))
			}
		}
	}
	return coarse
}

// Assess takes the slots of all the matches, merged.
func (s *Seeds) Assess(p *plan.Plan, merged *tally.Worst) []Impact {
	impacts := Assess(p, merged)
	if len(impacts) > 0 && p.EventsDiffer() {
		return s.assessApart(impacts, merged, calmSlots(merged, allPeriods(p)[0].from))
	}
	for event := range impacts {
		for _, harm := range s.each[event].Harms {
			if 2*harm.matches > s.matches {
				impacts[event].worsen(harm, 0)
			}
		}
	}
	return impacts
}

// assessApart is for matches whose events came at different times. Together they show only what is usual,
// since no event comes before the first start, which they share.
func (s *Seeds) assessApart(impacts []Impact, merged *tally.Worst, calm []int) []Impact {
	for event, all := range s.each {
		impacts[event].Times, impacts[event].Harms = all.Times, nil
		for _, harm := range all.Harms {
			usual := playerLevels{limits: limitsOf(usualOf(merged.Screens[harm.Player], calm))}
			if 2*harm.matches > s.matches || usual.excess(harm.Worst) != noLevels {
				harm.Recoveries = padded(harm.Recoveries, all.Times)
				impacts[event].Harms = append(impacts[event].Harms, harm)
			}
		}
	}
	return impacts
}

// padded adds the repeats that did no harm.
func padded(recoveries []time.Duration, repeats int) []time.Duration {
	return append(recoveries, make([]time.Duration, max(0, repeats-len(recoveries)))...)
}

// worsen raises a player's harm to another, whose repeats come after so many earlier ones, and returns it.
func (i *Impact) worsen(by Harm, earlier int) *Harm {
	at, found := slices.BinarySearchFunc(i.Harms, by.Player, func(h Harm, player int) int { return h.Player - player })
	if !found {
		i.Harms = slices.Insert(i.Harms, at, Harm{Player: by.Player, Worst: noLevels, Peak: noLevels})
	}
	harm := &i.Harms[at]
	raise(&harm.Worst, by.Worst)
	raise(&harm.Peak, by.Peak)
	harm.Recoveries = padded(harm.Recoveries, earlier+len(by.Recoveries))
	for repeat, recovery := range by.Recoveries {
		harm.Recoveries[earlier+repeat] = max(harm.Recoveries[earlier+repeat], recovery)
	}
	return harm
}
