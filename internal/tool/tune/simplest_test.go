package tune

import (
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/tool/sweep"
)

func TestASimplerSettingMustLieWithinTheWinnersIntervalAndTrailByTooLittleToMatter(t *testing.T) {
	// The winner is the third value, at 100 for its worst player. Its interval reaches 2 down and 10 up, and 5% matters.
	results := &sweep.Results{Figures: []string{sweep.Delay}}
	for at := range 4 {
		variants := []sweep.Variant{{Figures: []sweep.Figure{{Value: 80, Low: 78, High: 90}}}}
		results.Points = append(results.Points, sweep.Point{At: []int{at}, Variants: variants})
	}
	for _, c := range []struct {
		maximize bool
		first    float64
		want     []int
	}{{false, 105.2, []int{3, 2}}, {false, 105.3, []int{2}}, {true, 98, []int{3, 2}}, {true, 97.9, []int{2}}} {
		ranking := []Candidate{{Point: 2, Value: 100, Check: new(Check)}, {Point: 3, Value: 100}, {Point: 1, Value: 100}, {Value: c.first}}
		tuner := tuner{Search: Search{Objective: Objective{sweep.Delay, c.maximize}}, results: results}
		if got := tuner.simpler(&Choice{Ranking: ranking, Best: &ranking[0]}); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got the ranks %v", c, got)
		}
	}
}

func TestTheSimplestIsCheckedAndItsTOMLPlaysIt(t *testing.T) {
	// A millisecond more of buffer is lost in the scatter of the errors, and 200 ms more is not.
	const toml = short + "[[variant]]\nname = 'reconciled'\n"
	search := least("remote_error.mean")
	tuning := tune(t, search, toml, "interp_delay=300ms,101ms,100ms")
	wantWinners(t, tuning, "reconciled with interp_delay=100ms")
	choice := tuning.Choices[0]
	if choice.Simplest == nil || tuning.Name(*choice.Simplest) != "reconciled with interp_delay=101ms" || choice.Simplest.Check == nil {
		t.Fatalf("the simplest is %+v", choice.Simplest)
	}
	if got := worst(runWith(t, choice.SimplestTOML, nil)[0], search.Objective.Figure); got != choice.Simplest.Value {
		t.Errorf("its TOML gives %v, want %v", got, choice.Simplest.Value)
	}
	if simplest := tune(t, search, toml, "interp_delay=100ms,101ms").Choices[0].Simplest; simplest != nil {
		t.Errorf("the winner was given first, yet %+v is simpler", simplest)
	}
}
