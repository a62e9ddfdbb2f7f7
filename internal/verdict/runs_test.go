package verdict

import (
	"math"
	"testing"

	"github.com/netlab/netlab/lab/result"
)

// Four players' ten seconds hold 8 bouts, for which Garwood's table gives 3.454 to 15.763.
func TestARateOfCorrectionsRestsOnItsBouts(t *testing.T) {
	const figure = "corrections_per_min"
	got, _ := evidenceOf(result.Metrics{figure: {Number: 80}}, make([]result.Subject, 4), 10, nil).interval(figure)
	if math.Abs(got.Low-34.54) > 0.01 || math.Abs(got.High-157.63) > 0.01 {
		t.Errorf("got %+v", got)
	}
}

func TestOneMatchDoesNotSettleWhatItsSeedDecides(t *testing.T) {
	for figure, onOne := range map[string]Standing{
		"corrections_per_min": Alike, "remote_jump.mean": Alike, "input_delay_ms.max": Alike, "input_delay_ms.mean": Better,
	} {
		one := standing(figure, playedOn(1, figure, 10), playedOn(1, figure, 29))
		two := standing(figure, playedOn(1, figure, 10, 10), playedOn(1, figure, 29, 29))
		if one != onOne || two != Better {
			t.Errorf("%s is %s on one match and %s on two", figure, one, two)
		}
	}
}

func TestOneMatchSettlesMoreThanThreeTimesTheJump(t *testing.T) {
	const figure = "remote_jump.mean"
	if got := standing(figure, playedOn(1, figure, 10), playedOn(1, figure, 31)); got != Better {
		t.Errorf("got %s", got)
	}
}

func TestAFlawJustPastItsLimitMayBeLuck(t *testing.T) {
	const figure = "frozen_pct"
	frozen := func(pct float64) *result.Variant {
		m := result.Metrics{figure: {Number: pct}}
		return &result.Variant{Metrics: m, MeasuredSeconds: 10, Players: []result.Subject{{Metrics: m, Cases: map[string]int64{figure: 600}}}}
	}
	for pct, want := range map[float64]bool{5.4: true, 30: false} {
		if FlawIsLuck(result.Flaw{Measure: figure, Value: pct, Limit: 5}, frozen(pct), frozen(4)) != want {
			t.Errorf("from 4 to %v%%, want %v", pct, want)
		}
	}
}
