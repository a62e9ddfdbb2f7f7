package impact

import (
	"slices"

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
	for event := range impacts {
		for _, harm := range impacts[event].Harms {
			s.each[event].worsen(harm).matches++
		}
	}
}

// Assess takes the slots of all the matches, merged.
func (s *Seeds) Assess(p *plan.Plan, merged *tally.Worst) []Impact {
	impacts := Assess(p, merged)
	for event := range impacts {
		for _, harm := range s.each[event].Harms {
			if 2*harm.matches > s.matches {
				impacts[event].worsen(harm)
			}
		}
	}
	return impacts
}

// worsen raises a player's harm to another, and returns it.
func (i *Impact) worsen(by Harm) *Harm {
	at, found := slices.BinarySearchFunc(i.Harms, by.Player, func(h Harm, player int) int { return h.Player - player })
	if !found {
		i.Harms = slices.Insert(i.Harms, at, Harm{Player: by.Player, Worst: noLevels, Peak: noLevels, Recoveries: slices.Clone(by.Recoveries)})
	}
	harm := &i.Harms[at]
	raise(&harm.Worst, by.Worst)
	raise(&harm.Peak, by.Peak)
	for repeat, recovery := range by.Recoveries {
		harm.Recoveries[repeat] = max(harm.Recoveries[repeat], recovery)
	}
	return harm
}
