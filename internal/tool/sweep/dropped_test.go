package sweep

import (
	"slices"
	"strings"
	"testing"
)

func TestTheAdvisedBudgetsRankWhatAnOutageDropped(t *testing.T) {
	const toml = "duration = '12s'\nseeds = 1\nplayers = 2\nscript = 'move left 100ms; wait 100ms; move right 100ms; wait 100ms'\n" +
		"[[event]]\nat = '2s'\nfor = '700ms'\nlink.up.loss = '100%'\n[[variant]]\nname = 'lockstep'\n"
	for _, figure := range []string{Delay, "remote_delay_ms.p95"} {
		choice := tune(t, least(figure), toml, "input_delay_ticks=6,3").Choices[0]
		if choice.Best != nil || len(choice.Dropped) != 2 || !strings.Contains(choice.Dropped[0].Obstacle, "never showed") || !choice.Unseen.Alone {
			t.Fatalf("%s: got %+v", figure, choice)
		}
		budgets := "budgets = ['" + strings.Join(choice.Unseen.Budgets(), "', '") + "']\n"
		wantWinners(t, tune(t, least(figure), budgets+toml, "input_delay_ticks=6,3"), "lockstep with input_delay_ticks=3")
	}
}

func TestTheFrontHasTheObjectiveAndNoGameThatStalls(t *testing.T) {
	r := &Results{Figures: []string{Delay, Error, Bandwidth}}
	var all []Candidate
	for i, c := range []struct {
		hits, cost float64
		stall      string
	}{{90, 2, ""}, {99, 3, ""}, {80, 3, ""}, {100, 1, "stall_pct 5"}} {
		r.Points = append(r.Points, Point{Variants: []Variant{{Stall: c.stall, Figures: slices.Repeat([]Figure{{Most: c.cost}}, 3)}}})
		all = append(all, Candidate{Point: i, Value: c.hits})
	}
	search := Search{Objective: Objective{"hit_agreement_pct", true}}
	if front := (tuner{Search: search, results: r}).front(all); len(front) != 2 || front[0].Point != 1 || front[1].Point != 0 {
		t.Errorf("got %v", front)
	}
}

func TestAStallThatABudgetAcceptsIsStillMarked(t *testing.T) {
	// The way takes three ticks, so a delay of two stalls a third of the time.
	tuning := tune(t, least(Delay), short+"budgets = ['stall_pct <= 50']\nlink.delay = '50ms'\n"+lockstep, "input_delay_ticks=2,4")
	front := tuning.Choices[0].Front
	if tuning.Points[0].Variants[0].Stall == "" || len(front) != 1 || front[0].Point != 1 {
		t.Errorf("the front is %v", front)
	}
}
