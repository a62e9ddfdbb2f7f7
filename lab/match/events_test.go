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

func TestALongOutageHoldsTheWorstErrorsOfTheMatch(t *testing.T) {
	const text = `
players = 2
duration = "12s"
script = "move right 500ms; move left 500ms"
link.rtt = "40ms"
game.collisions = false
event = [{at = "5s", for = "3s", player = "p1", link.loss = "100%"}]`
	v := play(t, "naive", text)
	if len(v.Events[0].Hits) != 2 {
		t.Fatalf("%+v", v.Events[0])
	}
	for player, measures := range [][]string{{"own_error", "remote_error"}, {"remote_error"}} {
		for _, measure := range measures {
			wantNear(t, v.Players[player].Metrics, measure+".max", v.Events[0].Hits[player].Worst[measure], 0.001)
		}
	}
}
