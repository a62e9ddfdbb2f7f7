package runreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// maxEvents bounds the tables and charts of events. The results have them all.
const maxEvents = 8

// symptom is a figure of a result.Hit.
type symptom struct {
	table.Heading
	name   string
	places int
}

var (
	freezeSymptom      = symptom{table.Heading{Upper: "longest", Lower: "freeze", Unit: "ms"}, "freeze_ms", 0}
	inputDelaySymptom  = symptom{table.Heading{Upper: "input", Lower: "delay", Unit: "max ms"}, metric.All[metric.InputDelay].Name, 0}
	remoteDelaySymptom = symptom{table.Heading{Upper: "remote", Lower: "delay", Unit: "max ms"}, metric.All[metric.RemoteDelay].Name, 0}
	ownErrorSymptom    = symptom{table.Heading{Upper: "own", Lower: "error", Unit: "max"}, metric.All[metric.OwnError].Name, 1}
	remoteErrorSymptom = symptom{table.Heading{Upper: "remote", Lower: "error", Unit: "max"}, metric.All[metric.RemoteError].Name, 1}
	allSymptoms        = []symptom{freezeSymptom, inputDelaySymptom, remoteDelaySymptom, ownErrorSymptom, remoteErrorSymptom}
)

// serverLate is the figure of a result.Hit that says how late one of the server's ticks started.
const serverLate = "server_late_ms"

// unusual marks a figure that was worse than it usually is on that screen.
const unusual = "*"

// worst returns the highest figure among some hits, with its mark.
func (s symptom) worst(hits []result.Hit) string {
	top, mark := -1.0, ""
	for _, h := range hits {
		if peak, sampled := h.Peak[s.name]; sampled {
			top = max(top, peak)
		}
		if worst, found := h.Worst[s.name]; found {
			top, mark = max(top, worst), unusual
		}
	}
	if top < 0 {
		return words.Absent
	}
	return words.Decimal(top, s.places) + mark
}

// highest returns the highest figure among some hits that was worse than usual, or 0.
func (s symptom) highest(hits []result.Hit) (top float64) {
	for _, h := range hits {
		top = max(top, h.Worst[s.name])
	}
	return top
}

func playerOf(h result.Hit) string { return h.Player }

// splitLasting sets apart the screens that never recover, such as a dropped player's, if all the others do.
// Their figures would hide what the event did to those who play on.
func splitLasting(e result.Event) (rest result.Event, lasting []result.Hit) {
	rest = e
	rest.Hits, rest.Unfinished = nil, 0
	longest := 0.0
	for _, h := range e.Hits {
		switch {
		case h.RecoveryMS == nil:
			lasting = append(lasting, h)
		case h.Unfinished > 0:
			return e, nil
		default:
			rest.Hits, longest = append(rest.Hits, h), max(longest, *h.RecoveryMS)
		}
	}
	if lasting == nil || rest.Hits == nil {
		return e, nil
	}
	rest.PlayersHit, rest.RecoveryMS = words.Each(rest.Hits, playerOf), &longest
	return rest, lasting
}

// eventCount is the same for every variant.
func eventCount(r *result.Results) int {
	if len(r.Variants) == 0 {
		return 0
	}
	return len(r.Variants[0].Events)
}

func newEventTable(r *result.Results, who string) table.Table {
	s := table.Table{ID: "events", Title: "Events", Headings: table.NameHeadings("event", "variant", who)}
	s.Headings = append(s.Headings, table.Heading{Lower: "recovery", Unit: "ms"})
	if n := eventCount(r); n > maxEvents {
		s.Title = fmt.Sprintf("Events: the first %d of %d", maxEvents, n)
	}
	return s
}

// shortEventTable has a row for each event and variant, and another for the screens that never recover.
func shortEventTable(r *result.Results) table.Table {
	s := newEventTable(r, "players hit")
	s.Title += " (" + unusual + " is worse than usual)"
	s.Headings = slices.Insert(s.Headings, 3, table.TextHeadings("only in seeing others")...)
	s.Headings = append(s.Headings, freezeSymptom.Heading, inputDelaySymptom.Heading, remoteDelaySymptom.Heading)
	for i := range min(eventCount(r), maxEvents) {
		for _, v := range r.Variants {
			add := func(e result.Event) {
				direct, indirect := splitHits(e.Hits)
				s.Add(eventName(e), v.Name, whoWasHit(e, len(v.Players)), namesOf(indirect), recovery(e.Hits),
					freezeSymptom.worst(direct), inputDelaySymptom.worst(direct), remoteDelaySymptom.worst(e.Hits))
			}
			e, lasting := splitLasting(v.Events[i])
			add(e)
			if lasting != nil {
				e.Hits = lasting
				add(e)
			}
		}
	}
	return s
}

// eventTable has a row for each player whom an event hit, or for each kind of hit where they are many.
func eventTable(r *result.Results) table.Table {
	const maxApart = 4
	s := newEventTable(r, "hit")
	s.Intro = "A player is hit if their screen was worse than it usually is, and " + unusual + " marks each figure that was. " +
		"Recovery runs from the event’s end until the screen is as it was before. Each figure is the worst of all seeds and repeats. " +
		"A repeat is unfinished if the match ends before its recovery does. Events that overlap share their harm."
	for _, symptom := range allSymptoms {
		s.Headings = append(s.Headings, symptom.Heading)
	}
	for i := range min(eventCount(r), maxEvents) {
		for _, v := range r.Variants {
			e := v.Events[i]
			add := func(who string, hits []result.Hit) {
				cells := []string{eventName(e), v.Name, who, recovery(hits)}
				for _, symptom := range allSymptoms {
					cells = append(cells, symptom.worst(hits))
				}
				s.Add(cells...)
			}
			direct, indirect := splitHits(e.Hits)
			size := 1
			if len(direct) > maxApart {
				size = len(direct)
			}
			for hits := range slices.Chunk(direct, size) {
				add(namesOf(hits), hits)
			}
			if len(indirect) > 0 {
				add(namesOf(indirect)+", only in how they see others", indirect)
			}
			if len(e.Hits) == 0 {
				add(whoWasHit(e, len(v.Players)), nil)
			}
		}
	}
	return s
}

// splitHits sets apart the players whose own game went on as usual.
func splitHits(hits []result.Hit) (direct, indirect []result.Hit) {
	for _, h := range hits {
		if h.Worst[freezeSymptom.name]+h.Worst[inputDelaySymptom.name]+h.Worst[ownErrorSymptom.name]+h.Worst[serverLate] > 0 {
			direct = append(direct, h)
		} else {
			indirect = append(indirect, h)
		}
	}
	return direct, indirect
}

func eventName(e result.Event) string {
	if e.Times > 1 {
		return fmt.Sprintf("%s (worst of %d)", e.Name, e.Times)
	}
	return e.Name
}

func whoWasHit(e result.Event, players int) string {
	switch {
	case e.Unknown:
		return "not known: no calm time"
	case len(e.Hits) == 0:
		return "nobody"
	case len(e.Hits) == players && players > 1:
		return fmt.Sprint("all ", players)
	}
	return namesOf(e.Hits)
}

func namesOf(hits []result.Hit) string {
	const maxNames = 4
	if len(hits) == 0 {
		return words.Absent
	}
	if len(hits) > maxNames {
		return words.Counted(len(hits), "player")
	}
	var names []string
	for _, h := range hits {
		names = append(names, h.Player)
	}
	return strings.Join(names, ", ")
}

// recovery gives the slowest of some screens, and the most repeats that any of them left unfinished.
func recovery(hits []result.Hit) string {
	if len(hits) == 0 {
		return words.Absent
	}
	longest, unfinished := 0.0, 0
	for _, h := range hits {
		if h.RecoveryMS == nil {
			return "not by the end"
		}
		longest, unfinished = max(longest, *h.RecoveryMS), max(unfinished, h.Unfinished)
	}
	if unfinished > 0 {
		return fmt.Sprintf("%s (%d unfinished)", words.Decimal(longest, 0), unfinished)
	}
	return words.Decimal(longest, 0)
}
