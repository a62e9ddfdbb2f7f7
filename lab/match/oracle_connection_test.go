package match_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

// Two players have a round trip of 80 ms, and ticks, frames and snapshots are at their defaults.
const (
	connected = "duration = \"12s\"\n[link]\nrtt = \"80ms\"\n"
	// A join takes at most two round trips, a snapshot period, interp_delay and three ticks.
	slowestJoin = 2*80 + 50 + 100 + 3*tickMS
)

var serverModels = []string{"naive", "predicted", "reconciled"}

// outage kills a key of p1's link, such as link.loss, from 2 s to 5 s.
func outage(key string) string {
	return fmt.Sprintf("players = 2\n%s[[event]]\nat = \"2s\"\nfor = \"3s\"\nplayer = \"p1\"\n%s = \"100%%\"\n", connected, key)
}

// visitor has a player with some keys, and then two who are always there.
func visitor(keys string) string {
	return connected + "[[player]]\nname = \"visitor\"\n" + keys + "\n[[player]]\nname = \"p\"\ncount = 2\n"
}

func hasFlaw(v match.Variant, measure, player string) bool {
	for _, f := range v.Flaws {
		if f.Measure == measure && f.Player == player {
			return true
		}
	}
	return false
}

// S1.
func TestATimeoutAboveAnOutageDropsNobodyAndChangesNothing(t *testing.T) {
	each(t, serverModels, func(t *testing.T, model string) {
		v := play(t, model, outage("link.loss"), "netcode.timeout", "3110ms")
		wantNear(t, v.Metrics, "drops", 0, 0)
		wantNear(t, v.Metrics, "absent_pct", 0, 0)
		for name, value := range play(t, model, outage("link.loss")).Metrics {
			if got := v.Metrics[name]; got.Number != value.Number || value.Spread != nil && *got.Spread != *value.Spread {
				t.Errorf("%s changed", name)
			}
		}
	})
}

// S1.
func TestATimeoutBelowAnOutageDropsThatPlayerOnce(t *testing.T) {
	each(t, []string{"link.loss", "link.up.loss", "link.down.loss"}, func(t *testing.T, key string) {
		for _, rejoin := range []bool{false, true} {
			v := play(t, "reconciled", outage(key), "netcode.timeout", "2900ms", "netcode.rejoin", rejoin)
			wantNear(t, v.Players[0].Metrics, "drops", 1, 0)
			wantNear(t, v.Players[1].Metrics, "drops", 0, 0)
			if !hasFlaw(v, "drops", "p1") {
				t.Errorf("the flaws are %v", v.Flaws)
			}
		}
	})
}

func TestADroppedPlayerIsMeasuredOnlyUntilTheDrop(t *testing.T) {
	v := play(t, "reconciled", outage("link.loss"), "netcode.timeout", "1s")
	dropped, other := v.Players[0].Metrics, v.Players[1].Metrics
	// They are there for 3 s of the 12, and in the last of those nothing gets through.
	wantNear(t, dropped, "absent_pct", 75, 0.5)
	wantNear(t, dropped, "inputs_lost_pct", 100.0/3, 2)
	wantNear(t, dropped, "own_error.n", 180, 4)
	wantNear(t, dropped, "game_speed", 1, 0.01)
	wantNear(t, dropped, "up_pps", 60, 1)
	wantNear(t, dropped, "down_pps", 20, 0.5)
	wantNear(t, other, "remote_error.n", 180, 4)
	wantNear(t, other, "own_error.n", 720, 1)
	wantBetween(t, other, "frozen_pct", 0, 100.0/12)
}

func TestADroppedClientIsBackSoonAfterItsLink(t *testing.T) {
	each(t, [][]any{
		{"naive"}, {"predicted"}, {"reconciled"},
		{"reconciled", "netcode.server_inputs", "buffered"},
		{"reconciled", "netcode.predict", "all"},
		{"reconciled", "netcode.input_delay_ticks", 3},
		{"reconciled", "netcode.relevancy_radius", 5000},
		{"reconciled", "netcode.remote", "extrapolate", "netcode.blend_ticks", true},
	}, func(t *testing.T, c []any) {
		sets := append([]any{"netcode.timeout", "1s", "netcode.rejoin", true}, c[1:]...)
		v, errors := watch(t, "own_error", c[0].(string), strafe+outage("link.loss")+plainArena, sets...)
		m := v.Players[0].Metrics
		// It dials from 1 s into the outage, every 100 ms, and the link is dead for 2 s more.
		wantNear(t, m, "join_ms.n", 1, 0)
		wantBetween(t, m, "join_ms.mean", 2000, 2000+100+slowestJoin)
		wantNear(t, m, "absent_pct", figure(t, m, "join_ms.mean")/120, 0.5)
		wantNear(t, m, "game_speed", 1, 0.01)
		// No press is timed across the absence, and no jump is measured across it.
		wantBetween(t, v.Metrics, "remote_delay_ms.max", 0, 400)
		wantBetween(t, v.Metrics, "remote_delay_ms.n", 10, 1000)
		// Afterwards an avatar trails its true place by a round trip, a snapshot period and three ticks at most.
		if n, _, worst := during(errors, span(8000), span(20000)); n == 0 || worst > speed*(80+50+3*tickMS)/1000 {
			t.Errorf("%d frames after the return have an own error of up to %g", n, worst)
		}
	})
}

func TestOracleS2AJoinerIsInWithinTwoRoundTripsAndThenLikeTheOthers(t *testing.T) {
	each(t, serverModels, func(t *testing.T, model string) {
		v := play(t, model, visitor(`join_at = "6s"`), "netcode.relevancy_radius", 5000)
		joiner, other := v.Players[0].Metrics, v.Players[1].Metrics
		wantBetween(t, joiner, "join_ms.mean", 80, slowestJoin)
		for _, rate := range []string{"up_pps", "down_pps", "game_speed"} {
			wantNear(t, joiner, rate, figure(t, other, rate), 0.05*figure(t, other, rate))
		}
		for _, none := range []string{"missing_pct", "frozen_pct", "inputs_lost_pct", "presses_unseen_pct", "remote_unseen_pct"} {
			wantNear(t, v.Metrics, none, 0, 0)
		}
		// A screen has one other player for 12 s, and the joiner for under 6 s.
		wantBetween(t, other, "remote_error.n", 60*(18-2*slowestJoin/1000), 60*18)
		wantBetween(t, joiner, "staleness_ms.max", 0, 40+50+2*tickMS)
		if len(v.Flaws) > 0 {
			t.Errorf("the flaws are %v", v.Flaws)
		}
	})
}

func TestOracleS2AJoinerGetsTheWholeStateAtTheLinksRate(t *testing.T) {
	// Three entities of 1,000 bytes take 120 ms at 200 kbit/s.
	join := func(keys string) float64 {
		v := play(t, "naive", visitor("join_at = \"6s\"\n"+keys), "netcode.entity_size", "1000B", "netcode.remote", "snap")
		return figure(t, v.Players[0].Metrics, "join_ms.mean")
	}
	if fast, slow := join(""), join(`link.down.rate = "200kbit"`); slow < fast+120-tickMS || slow < 80+120 {
		t.Errorf("joining takes %g ms, and %g ms behind the rate", fast, slow)
	}
}

func TestLeavingIsNoDropAndLeavesNothingUnseen(t *testing.T) {
	each(t, serverModels, func(t *testing.T, model string) {
		v := play(t, model, visitor(`leave_at = "6s"`), "netcode.timeout", "1s")
		for _, none := range []string{"drops", "absent_pct", "frozen_pct", "presses_unseen_pct", "remote_unseen_pct"} {
			wantNear(t, v.Metrics, none, 0, 0)
		}
		wantNear(t, v.Players[0].Metrics, "own_error.n", 360, 1)
		wantNear(t, v.Players[1].Metrics, "remote_error.n", 720+360, 2)
	})
}

func TestAJoinerWhoNeverGetsInIsAFlaw(t *testing.T) {
	v := play(t, "reconciled", visitor("join_at = \"6s\"\nlink.down.loss = \"100%\""))
	wantNear(t, v.Players[0].Metrics, "absent_pct", 100, 0)
	if !hasFlaw(v, "absent_pct", "visitor") {
		t.Errorf("the flaws are %v", v.Flaws)
	}
}

func TestAnEventIsNotOverUntilADroppedPlayerIsBack(t *testing.T) {
	late := strings.Replace(outage("link.loss"), `at = "2s"`, `at = "4s"`, 1)
	if e := play(t, "reconciled", late, "netcode.timeout", "1s").Events[0]; e.RecoveryMS != nil {
		t.Errorf("with no rejoin, all is well after %g ms", *e.RecoveryMS)
	}
	// Coming back takes a round trip and interp_delay at least.
	if e := play(t, "reconciled", late, "netcode.timeout", "1s", "netcode.rejoin", true).Events[0]; e.RecoveryMS == nil || *e.RecoveryMS < 180 {
		t.Errorf("with rejoin, the event gives %+v", e)
	}
}

func TestWhatCannotComeAndGoIsRefused(t *testing.T) {
	for want, text := range map[string]string{
		"from the start":     visitor(`join_at = "1s"`) + "[[variant]]\nmodel = \"rollback\"\n",
		"remove the timeout": "[[variant]]\nmodel = \"naive\"\ntransport = \"quic-mixed\"\ntimeout = \"1s\"\n",
		"remove join_at":     visitor(`leave_at = "1s"`) + "[[variant]]\nmodel = \"naive\"\ntransport = \"quic-mixed\"\n",
	} {
		s, err := scenarios.Parse("test.toml", []byte(text))
		if err == nil {
			_, err = match.Run(t.Context(), s, match.Options{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func TestABudgetOnJoiningSparesOnlyThoseWhoWereNeverOut(t *testing.T) {
	for _, c := range []struct {
		timeout     string
		rejoin, met bool
	}{{"4s", false, true}, {"2500ms", true, true}, {"1s", true, false}, {"2500ms", false, false}} {
		text := "budgets = [\"join_ms.max <= 1000\"]\n" + outage("link.loss")
		if b := play(t, "naive", text, "netcode.timeout", c.timeout, "netcode.rejoin", c.rejoin).Budgets[0]; *b.Met != c.met {
			t.Errorf("%+v gives %+v", c, b)
		}
	}
}

// The joiner sends no input while it waits out its interp_delay, so only its dials tell the server that it is there.
func TestAJoinMayTakeLongerThanTheTimeout(t *testing.T) {
	v := play(t, "reconciled", visitor(`join_at = "6s"`), "netcode.interp_delay", "600ms", "netcode.timeout", "300ms")
	joiner := v.Players[0].Metrics
	wantNear(t, joiner, "drops", 0, 0)
	wantBetween(t, joiner, "join_ms.mean", 80+600, slowestJoin-100+600)
}

// The first packet takes 40 ms, so both ends give up before the measured time.
func TestADropInTheWarmUpCounts(t *testing.T) {
	v := play(t, "reconciled", "players = 2\nwarmup = \"2s\"\n"+connected, "netcode.timeout", "30ms")
	for _, p := range v.Players {
		wantNear(t, p.Metrics, "drops", 1, 0)
		wantNear(t, p.Metrics, "absent_pct", 100, 0)
	}
}

func TestALateJoinersAbsenceIsToldFromWhenTheyCame(t *testing.T) {
	for keys, outcome := range map[string]string{
		"":                        `was in the game after dialling for \d+ ms`,
		`link.down.loss = "100%"`: "stayed out of the game",
		"link.down.loss = \"100%\"\nleave_at = \"8s\"": "was not in the game when they left",
	} {
		v := play(t, "reconciled", visitor("join_at = \"6s\"\n"+keys))
		var causes []string
		for _, s := range v.Spikes {
			if s.Kind == "absence_ms" {
				causes = append(causes, s.Cause)
			}
		}
		// They dial on their first frame from 6 s on.
		if want := `^visitor came at 6\.0[01]\d s, and ` + outcome + "$"; !regexp.MustCompile(want).MatchString(strings.Join(causes, "; ")) {
			t.Errorf("with %q the absences are %q, want %s", keys, causes, want)
		}
	}
}
