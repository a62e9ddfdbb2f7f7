package match_test

import (
	"math"
	"testing"
	"time"
)

// The target runs across the line of fire, and the shooter stands still.
const firingRange = plainArena + `
[[player]]
name = "shooter"
script = "wait 700ms; attack"
[[player]]
name = "target"
script = "move down 1s; move up 2s; move down 1s"
`

func TestOracleC10ShotsAreJudgedByWhatTheShooterSaw(t *testing.T) {
	each(t, [][2]float64{{100, 100}, {30, 150}, {400, 70}}, func(t *testing.T, c [2]float64) {
		rtt, buffer := c[0], c[1]
		sets := []any{"link.rtt", ms(rtt), "interp_delay", ms(buffer), "seeds", 4}
		m := play(t, "reconciled", firingRange, sets...).Players[0].Metrics
		wantBetween(t, m, "rewind_ms.min", rtt+buffer, rtt+buffer+2*tickMS)
		wantBetween(t, m, "rewind_ms.max", rtt+buffer, rtt+buffer+2*tickMS)
		wantNear(t, m, "hit_agreement_pct", 100, 0)

		off := play(t, "reconciled", firingRange, append(sets, "max_rewind", "0s")...).Players[0].Metrics
		wantNear(t, off, "rewind_ms.max", 0, 0)
		wantBetween(t, off, "hit_agreement_pct", 0, 40)
		capped := play(t, "reconciled", firingRange, append(sets, "max_rewind", "50ms")...).Players[0].Metrics
		wantNear(t, capped, "rewind_ms.max", 50, 0.01)
	})
}

const buffered = plainArena + "[netcode]\nserver_inputs = \"buffered\"\n"

func TestOracleC11SteeringHoldsTheBufferAgainstDrift(t *testing.T) {
	each(t, [][2]float64{{1000, 3}, {-1000, 2}, {10_000, 5}}, func(t *testing.T, c [2]float64) {
		drift, target := c[0], c[1]
		m := play(t, "reconciled", buffered, "link.rtt", "80ms", "clock.drift_ppm", drift, "input_buffer_ticks", target,
			"warmup", "10s", "duration", "10m").Metrics
		wantNear(t, m, "server_buffer_ticks.min", target, 2)
		wantNear(t, m, "server_buffer_ticks.max", target, 2)
		if math.Abs(drift) <= 1000 { // steering is proportional, so a far worse clock keeps a standing error
			wantNear(t, m, "server_buffer_ticks.mean", target, 0.5)
		}
		wantNear(t, m, "inputs_late_pct", 0, 0)
		wantNear(t, m, "own_error.max", 0, 0)
	})
}

func TestOracleC12NoBufferedInputIsLateOnAPerfectLink(t *testing.T) {
	each(t, []int{15, 60, 128, 1000}, func(t *testing.T, tickRate int) {
		for phase := 0.0; phase < 70; phase += 6.7 {
			m := play(t, "reconciled", buffered, "tick_rate", tickRate, "clock.phase", ms(math.Round(phase)), "warmup", "10s", "duration", "10s").Metrics
			wantNear(t, m, "inputs_late_pct", 0, 0)
		}
	})
}

func TestOracleC13ABufferingServerRecoversToo(t *testing.T) {
	const event = "duration = \"60s\"\n" + buffered + "[link]\nrtt = \"80ms\"\n[[event]]\nat = \"25s\"\nfor = \"2s\"\n"
	each(t, []string{`link.loss = "100%"`, `link.up.loss = "100%"`, `link.rtt = "500ms"`, "hitch = true"}, func(t *testing.T, trouble string) {
		v, delays := watch(t, "input_delay_ms", "naive", event+trouble)
		_, _, before := during(delays, 0, 26*time.Second)
		if n, _, after := during(delays, 34*time.Second, time.Hour); n < 50 || after > before+tickMS {
			t.Errorf("%d later presses took up to %g ms, and earlier ones %g", n, after, before)
		}
		wantBetween(t, v.Metrics, "inputs_late_pct", 0.1, 100*4.0/60) // no more than twice the event's length
	})
}

func TestAnAutomaticBufferGrowsWithJitter(t *testing.T) {
	sets := []any{"link.rtt", "200ms", "link.jitter", "50ms", "warmup", "10s"}
	auto := play(t, "reconciled", buffered, sets...).Metrics
	none := play(t, "reconciled", buffered, append(sets, "input_buffer_ticks", 0)...).Metrics
	wantBetween(t, auto, "inputs_late_pct", 0, 1)
	wantBetween(t, none, "inputs_late_pct", 10, 60)
}
