package match_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

func TestAHitchFreezesOnlyScreensThatHaveNobodyElseToShowUnlessPeersWait(t *testing.T) {
	const hitch = "[[event]]\nat = \"10s\"\nfor = \"1s\"\nplayer = \"p1\"\nhitch = true\n"
	for players, others := range map[int]float64{2: 1000, 3: 0} {
		e := play(t, "reconciled", fmt.Sprintf("players = %d\nscript = 'move right 2s; move left 2s'\n", players)+hitch).Events[0]
		if e.AtSeconds != 10 || len(e.Hits) < 2 || e.PlayersHit[0] != "p1" || e.RecoveryMS == nil {
			t.Fatalf("%+v", e)
		}
		// The second screen blends toward the last snapshot that moved p1, and away from the first that moves them again.
		for i, want := range []struct{ ms, within float64 }{{1000, 17}, {others, 100}} {
			if got := e.Hits[i].Worst["freeze_ms"]; math.Abs(got-want.ms) > want.within {
				t.Errorf("of %d players, %s froze for %v ms, want %v", players, e.Hits[i].Player, got, want.ms)
			}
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

func TestManySeedsKeepAnEventsHarmAndDropBadLuck(t *testing.T) {
	const text = `
players = 3
seeds = 20
duration = "10s"
link = {rtt = "80ms", loss = "2%%", burst = "100ms"}
event = [{at = "7s", for = "400ms", player = "p1", link.loss = %q}]`
	outage := play(t, "lockstep", fmt.Sprintf(text, "100%")).Events[0]
	if len(outage.Hits) != 3 || slices.ContainsFunc(outage.Hits, func(h match.Hit) bool { return h.Worst["freeze_ms"] < 300 }) {
		t.Errorf("every peer waits out the 400 ms, but: %+v", outage.Hits)
	}
	if harmless := play(t, "lockstep", fmt.Sprintf(text, "2%")).Events[0]; len(harmless.Hits) > 0 {
		t.Errorf("an event that changes nothing hit %v", harmless.PlayersHit)
	}
}

// The fifth repeat starts at 28 s and outlasts the match, so it must change nothing about the other four.
func TestARepeatThatOutlastsTheMatchLeavesTheOthersRecovery(t *testing.T) {
	const lagSwitch = "[[event]]\nat = \"4s\"\nfor = \"3s\"\nevery = \"6s\"\nplayer = \"p1\"\nlink.up.loss = \"100%\"\n"
	cut := play(t, "reconciled", lagSwitch, "link.rtt", "30ms", "duration", "30s").Events[0]
	whole := play(t, "reconciled", lagSwitch, "link.rtt", "30ms", "duration", "28s").Events[0]
	if whole.Times != 4 || whole.Unfinished != 0 || cut.Times != 5 || cut.Unfinished != 1 {
		t.Fatalf("four repeats give %+v, and five %+v", whole, cut)
	}
	if cut.RecoveryMS == nil || *cut.RecoveryMS == 0 || *cut.RecoveryMS != *whole.RecoveryMS {
		t.Errorf("four repeats recover in %v ms, and five give %+v", *whole.RecoveryMS, cut)
	}
}

func TestTheBuiltInShooterShowsWhatFasterTicksGainAndCost(t *testing.T) {
	s, err := scenarios.Load("shooter")
	if err == nil {
		err = errors.Join(s.Set("seeds", "1"), s.Set("duration", "4s"), s.Override("variants", "compensated,128-tick"))
	}
	if err != nil {
		t.Fatal(err)
	}
	results, err := match.Run(t.Context(), s, match.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// A press waits half a tick to be sampled, over a tick at the server, and over one to be drawn: three to four in all.
	const shorterBy = 1000.0/64 - 1000.0/128
	slow, fast := results.Variants[0].Metrics, results.Variants[1].Metrics
	wantNear(t, fast, "remote_delay_ms.mean", figure(t, slow, "remote_delay_ms.mean")-3.5*shorterBy, shorterBy)
	wantNear(t, fast, "down_pps", 2*figure(t, slow, "down_pps"), 2)
}
