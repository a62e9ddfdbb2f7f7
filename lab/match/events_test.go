package match_test

import (
	"math"
	"testing"
)

func TestAHitchFreezesItsPlayerAloneUnlessPeersWait(t *testing.T) {
	const hitch = "[[event]]\nat = \"10s\"\nfor = \"1s\"\nplayer = \"p1\"\nhitch = true\n"
	e := play(t, "reconciled", hitch).Events[0]
	if e.AtSeconds != 10 || len(e.Hits) == 0 || e.PlayersHit[0] != "p1" || e.RecoveryMS == nil {
		t.Fatalf("%+v", e)
	}
	for i, want := range []float64{1000, 0}[:min(2, len(e.Hits))] {
		if got := e.Hits[i].Worst["freeze_ms"]; math.Abs(got-want) > 17 { // a frame
			t.Errorf("%s froze for %v ms, want %v", e.Hits[i].Player, got, want)
		}
	}
	v := play(t, "lockstep", hitch)
	if hit := v.Events[0].PlayersHit; len(hit) != len(v.Players) {
		t.Errorf("lockstep hit only %v", hit)
	}
}

func TestAHarmlessEventHitsNobody(t *testing.T) {
	for _, model := range []string{"reconciled", "rollback"} {
		e := play(t, model, "[[event]]\nat = \"10s\"\nfor = \"2s\"\nlink.loss = \"0%\"\n").Events[0]
		if len(e.PlayersHit) > 0 || e.RecoveryMS == nil || *e.RecoveryMS != 0 {
			t.Errorf("%s: %+v", model, e)
		}
	}
}
