package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// maxEvents bounds the tables and charts of events. The results have them all.
const maxEvents = 8

// symptom is a figure of a result.Hit.
type symptom struct {
	heading
	name   string
	places int
}

var (
	frozenFor   = symptom{heading{Upper: "longest", Lower: "freeze", Unit: "ms"}, "freeze_ms", 0}
	inputLate   = symptom{heading{Upper: "input", Lower: "delay", Unit: "max ms"}, metric.All[metric.InputDelay].Name, 0}
	remoteLate  = symptom{heading{Upper: "remote", Lower: "delay", Unit: "max ms"}, metric.All[metric.RemoteDelay].Name, 0}
	ownOff      = symptom{heading{Upper: "own", Lower: "error", Unit: "max"}, metric.All[metric.OwnError].Name, 1}
	remoteOff   = symptom{heading{Upper: "remote", Lower: "error", Unit: "max"}, metric.All[metric.RemoteError].Name, 1}
	allSymptoms = []symptom{frozenFor, inputLate, remoteLate, ownOff, remoteOff}
)

// worst returns the highest figure among some hits.
func (s symptom) worst(hits []result.Hit) string {
	var top float64
	for _, h := range hits {
		top = max(top, h.Worst[s.name])
	}
	if top == 0 {
		return absent
	}
	return decimal(top, s.places)
}

// eventCount is the same for every variant.
func eventCount(r *result.Results) int {
	if len(r.Variants) == 0 {
		return 0
	}
	return len(r.Variants[0].Events)
}

func newEventSheet(r *result.Results, who string) sheet {
	s := sheet{ID: "events", Title: "Events", Headings: append(textHeadings("event", "variant", who), heading{Lower: "recovery", Unit: "ms"})}
	if n := eventCount(r); n > maxEvents {
		s.Title = fmt.Sprintf("Events: the first %d of %d", maxEvents, n)
	}
	return s
}

// shortEventSheet has a row for each event and variant.
func shortEventSheet(r *result.Results) sheet {
	s := newEventSheet(r, "players hit")
	s.Headings = slices.Insert(s.Headings, 3, textHeadings("only in how they see others")...)
	s.Headings = append(s.Headings, frozenFor.heading, inputLate.heading)
	for i := range min(eventCount(r), maxEvents) {
		for _, v := range r.Variants {
			e := v.Events[i]
			direct, indirect := splitHits(e.Hits)
			s.add(eventName(e), v.Name, whoWasHit(e, len(v.Players)), namesOf(indirect), recovery(e, e.RecoveryMS), frozenFor.worst(direct), inputLate.worst(direct))
		}
	}
	return s
}

// eventSheet has a row for each player whom an event hit, or for each kind of hit where they are many.
func eventSheet(r *result.Results) sheet {
	const maxApart = 4
	s := newEventSheet(r, "hit")
	s.Intro = "A player is hit if their screen was worse than it usually is, and a dash is a figure that was not. " +
		"Recovery runs from the event’s end until the screen is as it was before. Each figure is the worst of all seeds and repeats. " +
		"Events that overlap share their harm."
	for _, symptom := range allSymptoms {
		s.Headings = append(s.Headings, symptom.heading)
	}
	for i := range min(eventCount(r), maxEvents) {
		for _, v := range r.Variants {
			e := v.Events[i]
			add := func(who string, ms *float64, hits []result.Hit) {
				cells := []string{eventName(e), v.Name, who, recovery(e, ms)}
				for _, symptom := range allSymptoms {
					cells = append(cells, symptom.worst(hits))
				}
				s.add(cells...)
			}
			direct, indirect := splitHits(e.Hits)
			size := 1
			if len(direct) > maxApart {
				size = len(direct)
			}
			for hits := range slices.Chunk(direct, size) {
				add(namesOf(hits), slowestRecovery(hits), hits)
			}
			if len(indirect) > 0 {
				add(namesOf(indirect)+", only in how they see others", slowestRecovery(indirect), indirect)
			}
			if len(e.Hits) == 0 {
				add(whoWasHit(e, len(v.Players)), e.RecoveryMS, nil)
			}
		}
	}
	return s
}

// splitHits sets apart the players whose own game went on as usual.
func splitHits(hits []result.Hit) (direct, indirect []result.Hit) {
	for _, h := range hits {
		if h.Worst[frozenFor.name]+h.Worst[inputLate.name]+h.Worst[ownOff.name] > 0 {
			direct = append(direct, h)
		} else {
			indirect = append(indirect, h)
		}
	}
	return direct, indirect
}

func slowestRecovery(hits []result.Hit) *float64 {
	var longest float64
	for _, h := range hits {
		if h.RecoveryMS == nil {
			return nil
		}
		longest = max(longest, *h.RecoveryMS)
	}
	return &longest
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
		return absent
	}
	if len(hits) > maxNames {
		return counted(len(hits), "player")
	}
	var names []string
	for _, h := range hits {
		names = append(names, h.Player)
	}
	return strings.Join(names, ", ")
}

func recovery(e result.Event, ms *float64) string {
	switch {
	case len(e.Hits) == 0:
		return absent
	case ms == nil:
		return "not by the end"
	}
	return decimal(*ms, 0)
}

// eventMark is one time that an event strikes, on the playback's timeline.
type eventMark struct {
	Name string        `json:"name"`
	From time.Duration `json:"from"`
	To   time.Duration `json:"to"`
}

func eventMarks(p *plan.Plan) (marks []eventMark) {
	const maxRepeats = 500 // more could not be told apart
	for _, e := range p.Events {
		if e.Every > 0 && p.Duration/e.Every > maxRepeats {
			e.For, e.Every = p.Duration, 0
		}
		for at := range e.Starts(p.Duration) {
			if at < p.Duration {
				marks = append(marks, eventMark{e.Name, at, min(at+e.For, p.Duration)})
			}
		}
	}
	return marks
}
