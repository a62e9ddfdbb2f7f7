package match_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/netlab/netlab/lab/match"
)

// Both press at times that fall anywhere in a tick.
const corner = plainArena + `
[[player]]
name = "a"
script = "move down 313ms; wait 171ms; move up 313ms; wait 209ms"
[[player]]
name = "b"
script = "wait 127ms; move down 291ms; wait 233ms; move up 291ms"
`

// encounter has two players' round trips and the interpolation delay in ms, and one rate for ticks, snapshots and frames.
type encounter struct {
	first, second, buffer float64
	rate                  int
}

var encounters = []encounter{{20, 150, 100, 60}, {150, 20, 50, 60}, {0, 333, 40, 128}, {71, 71, 110, 30}, {240, 9, 35, 64}}

func (e encounter) tick() float64 { return 1000 / float64(e.rate) }

func (e encounter) keys(first, second string, more ...any) []any {
	return append([]any{
		"player." + first + ".link.rtt", ms(e.first), "player." + second + ".link.rtt", ms(e.second), "interp_delay", ms(e.buffer),
		"tick_rate", e.rate, "snapshot_rate", e.rate, "frame_rate", e.rate, "duration", "8s",
	}, more...)
}

func wantPeek(t *testing.T, v match.Variant, peeker, holder string, low, high float64) {
	t.Helper()
	for _, p := range v.Peeks {
		if p.Peeker == peeker && p.Holder == holder {
			if p.AdvantageMS < low-0.01 || p.AdvantageMS > high+0.01 {
				t.Errorf("%s peeks at %s with an advantage of %g ms, want %g to %g", peeker, holder, p.AdvantageMS, low, high)
			}
			return
		}
	}
	t.Errorf("%s never peeks at %s: %+v", peeker, holder, v.Peeks)
}

func TestOracleF1ThePeekerGainsTheHoldersRoundTrip(t *testing.T) {
	each(t, encounters, func(t *testing.T, e encounter) {
		for seed := range 6 { // each has other phases
			v := play(t, []string{"reconciled", "predicted"}[seed/5], corner, e.keys("a", "b", "seed", seed)...)
			wantPeek(t, v, "a", "b", e.second+e.buffer, e.second+e.buffer+3*e.tick())
			wantPeek(t, v, "b", "a", e.first+e.buffer, e.first+e.buffer+3*e.tick())
			wantNear(t, v.Players[1].Metrics, "peeker_advantage_ms", v.Peeks[0].AdvantageMS, 0)
		}
	})
}

func TestOracleF1LockstepGivesNoAdvantage(t *testing.T) {
	each(t, encounters, func(t *testing.T, e encounter) {
		keys := []any{"link.rtt", ms(e.first), "tick_rate", e.rate, "frame_rate", e.rate, "duration", "8s"}
		for seed := range 4 {
			v := play(t, "lockstep", corner, append(keys, "seed", seed)...)
			wantPeek(t, v, "a", "b", -e.tick(), e.tick())
			wantPeek(t, v, "b", "a", -e.tick(), e.tick())
		}
	})
}

// Without prediction the peeker waits for the same snapshot as the holder, so the shorter round trip wins.
func TestANaivePeekerOnAWorseLinkLoses(t *testing.T) {
	each(t, encounters, func(t *testing.T, e encounter) {
		v := play(t, "naive", corner, e.keys("a", "b", "seeds", 3)...)
		lead := e.second - e.first
		wantPeek(t, v, "a", "b", e.buffer+lead-2*e.tick(), e.buffer+lead+3*e.tick())
		wantPeek(t, v, "b", "a", e.buffer-lead-2*e.tick(), e.buffer-lead+3*e.tick())
	})
}

// A peer sees a press L − D ticks after the tick that it was for, and a shot too. That was judged one tick before.
func TestAmongPeersFairnessFollowsTheDepthOfRollbacks(t *testing.T) {
	each(t, [][2]int{{3, 0}, {6, 2}, {2, 2}, {2, 4}}, func(t *testing.T, c [2]int) {
		way, delay := c[0], c[1]
		keys := []any{"route", "direct", "time_sync", false, "clock.phase", "0ms", "input_delay_ticks", delay, "link.rtt", ms(2*float64(way)*tickMS - 5), "duration", "10s"}
		depth := float64(max(0, way-delay)) * tickMS
		wantPeek(t, play(t, "rollback", corner, keys...), "a", "b", depth, depth)
		// The third is so far away that the victim shows the hit before any peer can confirm it.
		withThird := firingRange + "[[player]]\nname = \"far\"\nscript = \"wait 1s\"\n"
		for _, other := range []string{"shooter", "target"} {
			withThird += fmt.Sprintf("[[path]]\nbetween = [\"far\", %q]\nlink.rtt = %q\n", other, ms(2*float64(delay+6)*tickMS-5))
		}
		for _, text := range []string{firingRange, withThird} {
			m := play(t, "rollback", text, append(keys, "player.target.script", "wait 1s")...).Players[1].Metrics
			wantNear(t, m, "behind_cover_ms.min", depth+tickMS, 0.01)
			wantNear(t, m, "behind_cover_ms.max", depth+tickMS, 0.01)
		}
	})
}

func TestOracleF2AVictimIsHitWhereTheyWereTwoRoundTripsAgo(t *testing.T) {
	each(t, encounters, func(t *testing.T, e encounter) {
		keys := e.keys("shooter", "target", "seeds", 12, "player.target.script", "move down 50ms; move up 50ms")
		for _, c := range []struct {
			model, rewind string
			least, ticks  float64
		}{
			{"reconciled", "1s", e.first + e.buffer + e.second, 4},
			{"reconciled", "0s", e.second, 3},
			// A screen that does not predict is late with the victim's own moves too.
			{"naive", "1s", e.first + e.buffer, 2},
		} {
			v := play(t, c.model, firingRange, append(keys, "max_rewind", c.rewind)...)
			wantBetween(t, v.Players[1].Metrics, "behind_cover_ms.min", c.least, c.least+c.ticks*e.tick()+0.01)
			wantBetween(t, v.Players[1].Metrics, "behind_cover_ms.max", c.least, c.least+c.ticks*e.tick()+0.01)
			wantNear(t, v.Players[0].Metrics, "behind_cover_ms.n", 0, 0)
		}
	})
}

func TestEveryPressThatAScreenShowsIsARace(t *testing.T) {
	const groups = "duration = \"6s\"\n[game]\nsize = 2000\n[link]\njitter = \"10ms\"\nloss = \"5%\"\n" +
		"[[player]]\nname = \"a\"\ncount = 4\nlink.rtt = \"30ms\"\n[[player]]\nname = \"b\"\ncount = 3\nlink.rtt = \"300ms\"\n"
	each(t, [][]any{{"naive"}, {"predicted"}, {"reconciled", "server_inputs", "buffered"}, {"reconciled", "relevancy_radius", 600}, {"lockstep"}, {"rollback"}}, func(t *testing.T, c []any) {
		v := play(t, c[0].(string), groups, append(c[1:], "seeds", 2)...)
		var races, total float64
		for _, p := range v.Peeks {
			races += float64(p.N)
			total += float64(p.N) * p.AdvantageMS
		}
		wantNear(t, v.Metrics, "remote_delay_ms.n", races, 0)
		wantNear(t, v.Metrics, "peeker_advantage_ms", total/races, 0.001)
	})
}

// The holder sees the press at once, but its answer waits until its uplink is back.
func TestAnAnswerWaitsForItsRealInput(t *testing.T) {
	const outage = "[[event]]\nat = \"0.9s\"\nfor = \"600ms\"\nplayer = \"b\"\nlink.up.loss = \"100%\"\n"
	keys := []any{"warmup", "0s", "duration", "1.05s", "link.rtt", "40ms", "player.a.script", "wait 1s; move down 9s"}
	wantPeek(t, play(t, "reconciled", corner+outage, keys...), "a", "b", 500-3*tickMS, 500+tickMS)
}

func TestABudgetTakesANegativeAdvantage(t *testing.T) {
	text := "budgets = [\"peeker_advantage_ms >= -50\", \"peeker_advantage_ms >= -300ms\", \"behind_cover_ms.max <= 1\"]\n" + corner
	v := play(t, "naive", text, encounter{20, 250, 50, 60}.keys("a", "b")...)
	if b := v.Budgets; *b[0].Met || !*b[1].Met || b[0].Player != "a" || math.Abs(*b[0].Value+180) > 3*tickMS {
		t.Errorf("the verdicts are %v and %v, with %g for %s", *b[0].Met, *b[1].Met, *b[0].Value, b[0].Player)
	}
	if nobodyHit := v.Budgets[2]; *nobodyHit.Met {
		t.Error("a budget on hits is met without a hit")
	}
}
