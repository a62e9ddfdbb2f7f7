package runreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/observer/impact"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// eventAnswers says who suffered from each of the first events, and for how long.
func eventAnswers(p *plan.Plan, r *result.Results) (answers []string) {
	const mostEvents = 2
	if len(r.Variants) == 0 {
		return nil
	}
	events := r.Variants[0].Events
	for i, event := range events[:min(mostEvents, len(events))] {
		type ending struct{ harm, unfinished string }
		var outcomes []ending
		names, recoveries := map[ending][]string{}, map[ending][]float64{}
		// Variants share a sentence however long they freeze, and it gives the longest.
		freezes, examples := map[ending]float64{}, map[ending]result.Event{}
		for _, v := range r.Variants {
			outcome := ending{eventOutcome(v.Events[i], len(p.Players), 0), unfinishedWords(v.Events[i])}
			if names[outcome] == nil {
				outcomes, examples[outcome] = append(outcomes, outcome), v.Events[i]
			}
			names[outcome] = append(names[outcome], v.Name)
			for _, hit := range v.Events[i].Hits {
				freezes[outcome] = max(freezes[outcome], hit.Worst[freezeSymptom.name])
			}
			if e := v.Events[i]; e.RecoveryMS != nil && len(e.PlayersHit) > 0 {
				recoveries[outcome] = append(recoveries[outcome], *e.RecoveryMS)
			}
		}
		sentences := words.Each(outcomes, func(outcome ending) string {
			harm := eventOutcome(examples[outcome], len(p.Players), freezes[outcome])
			return "In " + words.Listed(names[outcome]) + " " + harm + recoveryWords(recoveries[outcome]) + outcome.unfinished + "."
		})
		answers = append(answers, fmt.Sprintf("Event %q at %s s. %s", event.Name, words.Trimmed(event.AtSeconds), strings.Join(sentences, " ")))
	}
	if len(events) > mostEvents {
		answers = append(answers, "The table of events has "+words.Counted(len(events)-mostEvents, "more event")+".")
	}
	return answers
}

func eventOutcome(e result.Event, players int, freezeMS float64) string {
	switch {
	case e.Unknown:
		return "there is no calm time to compare it with, so start the first event at " + units.FormatTime(impact.EnoughBefore) + " or later"
	case len(e.PlayersHit) == 0:
		return "it hits nobody"
	}
	var frozen []string
	for _, hit := range e.Hits {
		if hit.Worst["freeze_ms"] > 0 {
			frozen = append(frozen, hit.Player)
		}
	}
	screens := func(names []string) string {
		if len(names) == players {
			return "every screen"
		}
		return words.Listed(names)
	}
	outcome := "it hits " + screens(e.PlayersHit)
	if len(frozen) == len(e.PlayersHit) {
		outcome = "it freezes " + screens(frozen) + " for up to " + words.Decimal(freezeMS, 0) + " ms"
	} else if slices.ContainsFunc(e.Hits, func(h result.Hit) bool { return h.Worst[serverLate] > 0 }) {
		outcome = "it slows the server, and so the game on " + screens(e.PlayersHit)
	} else if frozen != nil {
		outcome = "it freezes only " + words.Listed(frozen) + ", for up to " + words.Decimal(freezeMS, 0) + " ms, but shows on " + screens(e.PlayersHit)
	}
	if e.RecoveryMS == nil {
		return outcome + ", and the match ends before all is well"
	}
	return outcome
}

func unfinishedWords(e result.Event) string {
	if e.Unfinished == 0 || e.RecoveryMS == nil {
		return ""
	}
	return fmt.Sprintf(", apart from %d of its %d repeats, where the match ends first", e.Unfinished, e.Times)
}

func recoveryWords(ms []float64) string {
	switch {
	case ms == nil:
		return ""
	case slices.Max(ms) == 0:
		return ", but all is well as it ends"
	}
	return ", and all is well " + strings.Join(slices.Compact([]string{words.Decimal(slices.Min(ms), 0), words.Decimal(slices.Max(ms), 0)}), "–") + " ms after it ends"
}
