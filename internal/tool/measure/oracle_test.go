package measure_test

import (
	"fmt"
	"testing"

	"github.com/netlab/netlab/internal/scenario/plan"
)

const (
	walker = "script = 'wait 1s; move right 1s; wait 1s; move left 1s'\n"
	plain  = "seeds = 1\ngame.collisions = false\n"
	mover  = plain + "duration = '8s'\nlink.rtt = '60ms'\nnetcode.snapshot_rate = 60\n" +
		"player = [{name = 'a', script = 'wait 1s'}, {name = 'b', script = 'move right 2s; move left 2s'}]\n"
	step = 220.0 / 60
)

func TestOracleX1LogsMeasureAsTheRunDid(t *testing.T) {
	// The seed sets the phases.
	for seed, c := range []struct {
		ticks, frames int
		rtt, jitter   int
		loss          int
	}{
		{60, 60, 100, 0, 0}, {60, 60, 37, 0, 0}, {30, 144, 150, 0, 0}, {128, 60, 80, 0, 0}, {20, 50, 220, 0, 0}, {60, 75, 120, 10, 2},
	} {
		for _, model := range plan.Models {
			t.Run(fmt.Sprint(model, c), func(t *testing.T) {
				run, logs := bothWays(t, plain+walker+fmt.Sprintf(
					"seed = %d\nduration = '16s'\nframe_rate = %d\nnetcode.tick_rate = %d\nlink = {rtt = '%dms', jitter = '%dms', loss = '%d%%'}\n[[variant]]\nmodel = '%s'\n",
					seed, c.frames, c.ticks, c.rtt, c.jitter, c.loss, model))
				for _, name := range []string{"input_delay_ms.mean", "remote_delay_ms.mean"} {
					wantNear(t, logs.Metrics, name, figure(t, run.Metrics, name), 1000/float64(c.ticks))
				}
				for _, name := range []string{"missing_pct", "presses_unseen_pct", "remote_unseen_pct"} {
					wantNear(t, logs.Metrics, name, 0, 0)
				}
				if c.jitter > 0 || c.loss > 0 {
					return
				}
				for _, name := range []string{"own_error.mean", "remote_error.mean"} {
					want := figure(t, run.Metrics, name)
					wantNear(t, logs.Metrics, name, want, 0.02*want)
				}
			})
		}
	}
}

func TestOracleX1R8LogsShowAHaltAndALeap(t *testing.T) {
	const outage = "event = [{at = '2.2s', for = '500ms', player = 'b', link.up.loss = '100%'}]\n"
	for _, model := range plan.ModelsThat(func(m plan.Model) bool { return !m.Peer() }) {
		_, logs := bothWays(t, mover+outage+fmt.Sprintf("variant = [{model = '%s'}]", model))
		// 30 steps are missed.
		wantNear(t, logs.Players[0].Metrics, "remote_jump.max", 20*step, 10*step+0.01)
	}
}

func TestOracleX1R9LogsShowThatABufferSmoothsJitter(t *testing.T) {
	for seed := range 3 {
		jump := func(inputs string) float64 {
			_, logs := bothWays(t, mover+fmt.Sprintf("seed = %d\nlink.jitter = '15ms'\nvariant = [{model = 'reconciled', server_inputs = '%s'}]", seed, inputs))
			return figure(t, logs.Players[0].Metrics, "remote_jump.mean")
		}
		if arrival, buffered := jump("arrival"), jump("buffered"); buffered > arrival/2 {
			t.Errorf("seed %d: arrival scores %g and buffered %g", seed, arrival, buffered)
		}
	}
}

func TestAHitchInALogIsAFreeze(t *testing.T) {
	run, logs := bothWays(t, mover+"event = [{at = '1s', for = '400ms', player = 'a', hitch = true}]\nvariant = [{model = 'reconciled'}]")
	wantNear(t, run.Players[0].Metrics, "frozen_pct", 100*0.4/8, 0.5)
	wantNear(t, logs.Players[0].Metrics, "frozen_pct", 100*0.4/8, 0.5)
}
