package match_test

import (
	"math"
	"testing"
	"time"
)

const everyTick = strafe + plainArena + "[netcode]\nsnapshot_rate = 60\n"

var roundTrips = []float64{0, 37, 120, 250, 500}

func TestOracleC1NaiveLagsByTheRoundTrip(t *testing.T) {
	each(t, roundTrips, func(t *testing.T, rtt float64) {
		for _, p := range play(t, "naive", everyTick, "link.rtt", ms(rtt), "players", 6).Players {
			wantBetween(t, p.Metrics, "input_delay_ms.mean", rtt, rtt+3*tickMS)
			wantNear(t, p.Metrics, "own_error.p95", speed*rtt/1000, 2*step+speed*rtt/1000*0.01)
		}
	})
}

func TestOracleC2PredictionAnswersWithinATick(t *testing.T) {
	each(t, roundTrips, func(t *testing.T, rtt float64) {
		for _, model := range []string{"predicted", "reconciled"} {
			m := play(t, model, plainArena, "link.rtt", ms(rtt), "players", 4).Metrics
			wantBetween(t, m, "input_delay_ms.max", 0, tickMS)
			wantNear(t, m, "input_delay_ms.mean", tickMS/2, 2) // the bot's presses fall anywhere between frames
			wantNear(t, m, "presses_unseen_pct", 0, 0)
		}
	})
}

func TestOracleC3PredictedIsYankedBackAfterEachStartAndStop(t *testing.T) {
	each(t, []float64{120, 70, 300}, func(t *testing.T, rtt float64) {
		_, corrections := watch(t, "correction", "predicted", everyTick, "link.rtt", ms(rtt), "players", 1)
		for change := 2 * time.Second; change < 31*time.Second; change += time.Second {
			calm := change + span(rtt+2*tickMS)
			if _, total, _ := during(corrections, change, calm); math.Abs(total-speed*rtt/1000) > 2*step {
				t.Errorf("after %v corrections total %g, want %g", change, total, speed*rtt/1000)
			}
			if n, _, _ := during(corrections, calm, change+time.Second); n > 0 {
				t.Errorf("after %v there are %d corrections when they should have ceased", change, n)
			}
		}
	})
}

func TestOracleC4ReconciledIsNeverWrong(t *testing.T) {
	each(t, roundTrips, func(t *testing.T, rtt float64) {
		for _, text := range []string{everyTick, plainArena} {
			m := play(t, "reconciled", text, "link.rtt", ms(rtt), "link.jitter", ms(rtt/3), "link.loss", "20%", "link.duplicate", "5%").Metrics
			wantNear(t, m, "own_error.max", 0, 0)
			wantNear(t, m, "prediction_error.max", 0, 0)
		}
		clean := play(t, "reconciled", everyTick, "link.rtt", ms(rtt)).Metrics
		wantBetween(t, clean, "pending_inputs.mean", rtt/tickMS, rtt/tickMS+3)
	})
}

func TestOracleC5CopiesCutLossToItsPower(t *testing.T) {
	type link struct {
		copies int
		loss   float64
	}
	each(t, []link{{1, 0.05}, {2, 0.2}, {3, 0.3}}, func(t *testing.T, c link) {
		v, corrections := watch(t, "correction", "reconciled", everyTick,
			"link.rtt", "100ms", "link.up.loss", percent(c.loss), "input_copies", c.copies, "duration", "400s")
		const inputs = 2 * 400 * 60
		lost := math.Pow(c.loss, float64(c.copies))
		// Neighbouring inputs share packets, which widens the sampling error.
		wantNear(t, v.Metrics, "inputs_lost_pct", 100*lost, binomial(lost, inputs)*math.Sqrt(float64(c.copies)))
		var steps float64
		for _, s := range corrections {
			if steps += s.Value / step; math.Abs(s.Value/step-math.Round(s.Value/step)) > 0.01 {
				t.Fatalf("a correction of %g is not whole steps", s.Value)
			}
		}
		if lostMoving := lost * inputs / 2; math.Abs(steps-lostMoving) > 0.2*lostMoving {
			t.Errorf("corrections total %g steps for about %g inputs lost while moving", steps, lostMoving)
		}
	})
}

func TestOracleC6PlayersWhoMeetAreCorrected(t *testing.T) {
	const meeting = "script = \"wait 2s; goto 0,0; wait 1s; stop\"\n[link]\nrtt = \"120ms\"\n"
	wantBetween(t, play(t, "reconciled", meeting).Metrics, "correction.n", 1, 100)
	wantNear(t, play(t, "reconciled", meeting+plainArena).Metrics, "correction.n", 0, 0)
}

func TestOracleC7OthersAreDrawnARoundTripAndABufferLate(t *testing.T) {
	each(t, [][2]float64{{100, 100}, {30, 150}, {240, 60}}, func(t *testing.T, c [2]float64) {
		rtt, buffer := c[0], c[1]
		m := play(t, "reconciled", strafe+plainArena, "link.rtt", ms(rtt), "interp_delay", ms(buffer), "players", 4).Metrics
		wantNear(t, m, "remote_error.p95", speed*(rtt+buffer)/1000, 2*step)
		wantBetween(t, m, "remote_delay_ms.mean", rtt+buffer, rtt+buffer+3*tickMS)
		wantNear(t, m, "frozen_pct", 0, 0)
	})
}

func TestOracleC8StarvationNeedsARunOfLosses(t *testing.T) {
	each(t, [][2]float64{{1, 0.2}, {2, 0.2}, {3, 0.4}}, func(t *testing.T, c [2]float64) {
		periods, loss := c[0], c[1]
		for _, phase := range []string{"0ms", "7ms"} {
			m := play(t, "naive", plainArena, "link.rtt", "100ms", "link.down.loss", percent(loss),
				"interp_delay", ms(50*periods), "duration", "300s", "clock.phase", phase).Metrics
			want := 100 * math.Pow(loss, periods)
			wantNear(t, m, "interp_starved_pct", want, want/5)
			wantNear(t, m, "snapshots_incomplete_pct", 100*loss, binomial(loss, 12000))
		}
	})
}

func TestOracleC9SnapshotsKeepTheirRate(t *testing.T) {
	each(t, roundTrips, func(t *testing.T, rtt float64) {
		for _, rate := range []float64{30, 7, 45} {
			wantNear(t, play(t, "reconciled", "", "link.rtt", ms(rtt), "snapshot_rate", rate).Metrics, "down_pps", rate, 0.1)
		}
	})
}

func TestOracleC13DelayRecoversFromAnOutageOrAHitch(t *testing.T) {
	const event = "duration = \"60s\"\n[link]\nrtt = \"80ms\"\n[[event]]\nat = \"25s\"\nfor = \"2s\"\n"
	troubles := []string{"link.loss = \"100%\"", "link.up.loss = \"100%\"\nplayer = \"p1\"", "hitch = true\nplayer = \"p2\"", "hitch = true"}
	each(t, models, func(t *testing.T, model string) {
		for _, trouble := range troubles {
			var sets []any
			if isPeer(model) {
				sets = []any{"input_delay_ticks", 7}
			}
			_, delays := watch(t, "input_delay_ms", model, event+trouble, sets...)
			_, _, before := during(delays, 0, 26*time.Second)
			if n, _, after := during(delays, 34*time.Second, time.Hour); n < 50 || after > before+tickMS {
				t.Errorf("%q: %d later presses took up to %g ms, and earlier ones %g", trouble, n, after, before)
			}
		}
	})
}

func TestOracleC14NoCounterWraps(t *testing.T) {
	const long = "duration = \"160s\"\nframe_rate = 500\n" + strafe + plainArena + "[link]\nrtt = \"10ms\"\n[netcode]\ntick_rate = 500\n"
	each(t, models, func(t *testing.T, model string) {
		v, delays := watch(t, "remote_delay_ms", model, long)
		n1, first, _ := during(delays, 2*time.Second, 82*time.Second)
		n2, second, _ := during(delays, 82*time.Second, 162*time.Second)
		if n1 != 160 || n2 != 160 || math.Abs(first-second)/160 > 2 {
			t.Errorf("the halves have %d and %d presses, with mean delays of %g and %g", n1, n2, first/160, second/160)
		}
		wantNear(t, v.Metrics, "game_speed", 1, 0.001)
		down := v.Charts.Timelines["down_kbps"]
		var halves [2]float64
		for i, b := range down {
			halves[2*i/len(down)] += b.Mean
		}
		if math.Abs(halves[1]/halves[0]-1) > 0.01 {
			t.Errorf("the halves' bandwidths are as %g to %g", halves[0], halves[1])
		}
	})
}
