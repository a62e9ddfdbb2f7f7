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
		type ending struct{ harm, unfinished, lasting string }
		var outcomes []ending
		names, recoveries := map[ending][]string{}, map[ending][]float64{}
		// Variants share a sentence however long they freeze, and it gives the longest.
		hits, lastingHits, examples := map[ending][]result.Hit{}, map[ending][]result.Hit{}, map[ending]result.Event{}
		stuck := map[ending][]result.Hit{}
		for _, v := range r.Variants {
			e, lasting := splitLasting(v.Events[i])
			outcome := ending{eventOutcome(e, len(p.Players), nil), unfinishedWords(e), lastingWords(lasting, nil)}
			if names[outcome] == nil {
				outcomes, examples[outcome] = append(outcomes, outcome), e
			}
			names[outcome] = append(names[outcome], v.Name)
			hits[outcome], lastingHits[outcome] = append(hits[outcome], e.Hits...), append(lastingHits[outcome], lasting...)
			stuck[outcome] = lasting
			if e.RecoveryMS != nil && len(e.PlayersHit) > 0 {
				recoveries[outcome] = append(recoveries[outcome], *e.RecoveryMS)
			}
		}
		sentences := words.Each(outcomes, func(outcome ending) string {
			harm := eventOutcome(examples[outcome], len(p.Players), hits[outcome])
			if harm == hitsNobody && slices.ContainsFunc(p.Players, func(player plan.Player) bool { return player.JoinAt > 0 }) {
				harm += " who has joined"
			}
			return "In " + words.Listed(names[outcome]) + " " + harm + recoveryWords(recoveries[outcome], outcome.lasting != "") +
				outcome.unfinished + "." + lastingWords(stuck[outcome], lastingHits[outcome])
		})
		answers = append(answers, fmt.Sprintf("Event %q at %s s. %s", event.Name, words.Trimmed(event.AtSeconds), strings.Join(sentences, " ")))
	}
	if len(events) > mostEvents {
		answers = append(answers, "The table of events has "+words.Counted(len(events)-mostEvents, "more event")+".")
	}
	return answers
}

// lastingWords tells of the screens that never recover. Its figure is the highest among some hits.
func lastingWords(lasting, among []result.Hit) string {
	if len(lasting) == 0 {
		return ""
	}
	text := " The match ends before all is well for " + words.Listed(words.Each(lasting, playerOf))
	if freezeSymptom.highest(lasting) > 0 {
		text += ", with a freeze of up to " + words.Decimal(freezeSymptom.highest(among), 0) + " ms"
	}
	return text + "."
}

const hitsNobody = "it hits nobody"

// eventOutcome says what an event did. Its figures are the highest among some hits.
func eventOutcome(e result.Event, players int, among []result.Hit) string {
	switch {
	case e.Unknown:
		return "there is no calm time to compare it with, so start the first event at " + units.FormatTime(impact.EnoughBefore) + " or later"
	case len(e.PlayersHit) == 0:
		return hitsNobody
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
	freezeMS := freezeSymptom.highest(among)
	outcome := "it hits " + screens(e.PlayersHit)
	if len(frozen) == len(e.PlayersHit) {
		outcome = "it freezes " + screens(frozen) + " for up to " + words.Decimal(freezeMS, 0) + " ms"
	} else if slices.ContainsFunc(e.Hits, func(h result.Hit) bool { return h.Worst[serverLate] > 0 }) {
		outcome = "it slows the server, and so the game on " + screens(e.PlayersHit)
	} else if frozen != nil {
		outcome = "it freezes only " + words.Listed(frozen) + ", for up to " + words.Decimal(freezeMS, 0) + " ms, but shows on " + screens(e.PlayersHit)
	}
	// A freeze delays presses by its own length, so only a delay well beyond that is a harm of its own.
	if remoteDelaySymptom.highest(e.Hits) > 2*freezeSymptom.highest(e.Hits) {
		outcome += " and raises remote delay to " + words.Decimal(remoteDelaySymptom.highest(among), 0) + " ms"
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

func recoveryWords(ms []float64, onlyForSome bool) string {
	well := "all is well"
	if onlyForSome {
		well += " for them"
	}
	switch {
	case ms == nil:
		return ""
	case slices.Max(ms) == 0:
		return ", but " + well + " as it ends"
	}
	return ", and " + well + " " + strings.Join(slices.Compact([]string{words.Decimal(slices.Min(ms), 0), words.Decimal(slices.Max(ms), 0)}), "–") + " ms after it ends"
}
