package match_test

import (
	"fmt"
	"testing"
)

const spread = "players = 25\nduration = \"8s\"\n[game]\nsize = 3000\n[link]\nrtt = \"60ms\"\n"

func TestOracleN3BandwidthFollowsTheDensityAndNotThePlayers(t *testing.T) {
	few := play(t, "reconciled", spread, "players", 36, "game.size", 4800, "relevancy_radius", 1000, "duration", "4s").Metrics
	many := play(t, "reconciled", spread, "players", 144, "game.size", 9600, "relevancy_radius", 1000, "duration", "4s").Metrics
	wantBetween(t, many, "down_kbps", 0, figure(t, few, "down_kbps")*4/3)
	wantNear(t, few, "missing_pct", 0, 0)
	wantNear(t, many, "missing_pct", 0, 0)
}

func TestNothingInRangeIsMissingOrRoughOnACleanLink(t *testing.T) {
	type rates struct {
		ticks, snapshots, frames int
		rtt, remote              string
	}
	each(t, []rates{{60, 20, 60, "0ms", "interpolate"}, {128, 30, 45, "37ms", "interpolate"}, {20, 10, 144, "200ms", "snap"}, {64, 64, 30, "9ms", "extrapolate"}}, func(t *testing.T, r rates) {
		keys := []any{"tick_rate", r.ticks, "snapshot_rate", r.snapshots, "frame_rate", r.frames, "link.rtt", r.rtt, "remote", r.remote}
		all, near := play(t, "reconciled", spread, keys...).Metrics, play(t, "reconciled", spread, append(keys, "relevancy_radius", 700)...).Metrics
		wantNear(t, near, "missing_pct", 0, 0)
		wantNear(t, near, "remote_unseen_pct", 0, 0)
		wantBetween(t, near, "remote_error.n", 1, figure(t, all, "remote_error.n")/4)
		for _, name := range []string{"remote_jump.max", "remote_error.max", "remote_delay_ms.max", "staleness_ms.max"} {
			wantBetween(t, near, name, 0, figure(t, all, name))
		}
	})
}

func TestSendingEntitiesOneByOneDrawsTheSameWhenAllFit(t *testing.T) {
	each(t, games, func(t *testing.T, game string) {
		for _, delta := range []bool{true, false} {
			keys := []any{"game.name", game, "players", 2, "delta", delta, "link.jitter", "40ms", "duration", "10s", "link.rtt", "120ms"}
			if game == "rts" {
				keys = append(keys, "game.units", 20) // so that no snapshot is two packets, which would shift the link's draws
			}
			whole, selective := play(t, "reconciled", rough, keys...), play(t, "reconciled", rough, append(keys, "relevancy_radius", 1e6)...)
			if whole.Matches[0].Hash != selective.Matches[0].Hash {
				t.Errorf("delta %v: the matches differ", delta)
			}
			for _, name := range []string{"own_error.mean", "remote_error.mean", "remote_jump.mean", "remote_delay_ms.mean", "staleness_ms.mean", "frozen_pct"} {
				want := figure(t, whole.Metrics, name)
				wantNear(t, selective.Metrics, name, want, want/100) // units that spawn are judged a little later
			}
		}
	})
}

func TestStalenessIsTheWayDownAndHalfAPeriod(t *testing.T) {
	each(t, []int{10, 20, 60}, func(t *testing.T, rate int) {
		m := play(t, "naive", spread, "snapshot_rate", rate, "link.down.delay", "45ms").Metrics
		wantNear(t, m, "staleness_ms.mean", 45+500/float64(rate), 2)
		wantNear(t, m, "staleness_ms.n", 25*24*8*60, 25*24)
	})
}

func TestOracleN2ABudgetIsKeptAndNearEntitiesAreFresher(t *testing.T) {
	each(t, []int{90, 150}, func(t *testing.T, bytes int) {
		keys := []any{"snapshot_budget", fmt.Sprint(bytes, "B"), "link.loss", "2%", "warmup", "4s"}
		m := play(t, "reconciled", spread, keys...).Metrics
		wantBetween(t, m, "down_peak_kbps", 0, float64(bytes+28)*20*8/1000)
		wantNear(t, m, "missing_pct", 0, 0)
		wantNear(t, m, "remote_unseen_pct", 0, 0)
		wantBetween(t, m, "staleness_ms.max", 200, 4000)
		wantBetween(t, m, "own_error.p95", 0, 0)

		// One viewer has all the others close by, and one has them far off. The rest is alike.
		const crowd = "[link]\nrtt = \"60ms\"\n[game]\nsize = 6000\ncollisions = false\n[[player]]\nname = \"viewer\"\nscript = \"stop\"\n[[player]]\nname = \"p\"\ncount = 24\n"
		_, ages := watch(t, "staleness_ms", "naive", crowd, append(keys, "duration", "5s")...)
		var sums [24]float64 // a frame's samples come in order of player
		n := 0
		for _, age := range ages {
			if age.Player == 0 {
				sums[n%24] += age.Value
				n++
			}
		}
		// Without a budget each would be the way down and half a period old.
		const fresh = 30 + 25
		if neighbour, farCorner := sums[0]*24/float64(n), sums[23]*24/float64(n); neighbour-fresh > (farCorner-fresh)/2 {
			t.Errorf("the neighbour is %g ms old on average, and the far corner %g", neighbour, farCorner)
		}
	})
}

func TestEntitiesThatNeverArriveAreMissingAndFailAnErrorBudget(t *testing.T) {
	const deaf = "[[event]]\nat = \"0s\"\nfor = \"8s\"\nlink.down.loss = \"100%\"\n"
	v := play(t, "reconciled", "budgets = [\"remote_error.p50 <= 9000\"]\n"+spread+deaf, "relevancy_radius", 600)
	wantBetween(t, v.Metrics, "missing_pct", 10, 100)
	if *v.Budgets[0].Met {
		t.Errorf("the budget is met: %+v", v.Budgets[0])
	}
}

func TestABudgetKeepsACappedLinkFromCollapsing(t *testing.T) {
	capped := []any{"link.down.rate", "24kbit", "game.size", 1500}
	wantBetween(t, play(t, "reconciled", spread, capped...).Metrics, "rtt_ms", 1000, 1e6)
	wantBetween(t, play(t, "reconciled", spread, append(capped, "snapshot_budget", "110B")...).Metrics, "rtt_ms", 60, 60+1000.0/20)
}
