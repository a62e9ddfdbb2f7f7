package soak

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/netlab/netlab/lab/match"
)

const runningSpeed = 220 // units a second

// watched has p1 stand and watch the others run to and fro, clear of the walls.
func watched(t *rapid.T, models ...string) setup {
	s := ordinary(t, models...)
	s.setAll("script", "move right 1s; move left 2s; move right 1s")
	s.players[0]["script"] = "stop"
	return s
}

func TestOracleR8AHaltAndALeapAreAJump(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := watched(t, serverModels...)
		rate := oneOf(t, "rate", 60, 30, 64, 128)
		s.netcode["tick_rate"], s.netcode["snapshot_rate"] = rate, rate
		s.setAll("frame_rate", rate)
		s.netcode["remote"] = oneOf(t, "remote", "interpolate", "snap", "extrapolate")
		s.top["warmup"], s.top["duration"] = time.Second, 3*time.Second
		const outage = 500 * ms
		s.events = []keys{{"at": span(t, "at", 400, 1000), "for": outage, "player": "p2", "link.up.loss": "100%"}}

		// A third of the way run in the outage, which at 60 ticks is 10 steps.
		least := runningSpeed * outage.Seconds() / 3
		if jump := figure(t, play(t, s).Players[0].Metrics, "remote_jump.max"); jump < least {
			t.Fatalf("remote_jump.max of p1 is %g, want at least %.1f", jump, least)
		}
	})
}

// roughness steps through a match by p1's frames. It returns how far p2's drawn steps are from an even run, on
// average, and what the match itself reports.
func roughness(t *rapid.T, s setup) (drawn, reported float64) {
	show(t, s)
	m, err := match.New(parse(t, s), s.netcode["model"].(string), uint64(s.top["seed"].(int)), match.Hooks{})
	if err != nil {
		t.Fatal(err)
	}
	rate := time.Duration(s.players[0]["frame_rate"].(int))
	first, frames := s.top["warmup"].(time.Duration)*rate/time.Second, s.duration()*rate/time.Second
	var before float64
	for frame := range frames {
		if err := m.Advance((first+frame)*time.Second/rate + time.Microsecond); err != nil {
			t.Fatal(err)
		}
		x := float64(m.Picture(0).Row(0, 1)[0]) / 1024
		if frame > 0 {
			drawn += math.Abs(math.Abs(x-before)-runningSpeed/float64(rate)) / float64(frames-1)
		}
		before = x
	}
	v, err := m.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return drawn, figure(t, v.Players[0].Metrics, "remote_jump.mean")
}

func TestOracleR9JumpsRankSettingsAsTheDrawnStepsDo(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := watched(t, serverModels...)
		s.players = s.players[:2]
		s.players[0]["clock.phase"] = time.Duration(0)
		s.top["link.rtt"], s.top["link.jitter"] = max(s.rtt(), 30*ms), 15*ms
		s.netcode["tick_rate"], s.netcode["snapshot_rate"] = max(s.tickRate(), 60), 60

		arrivalDrawn, arrival := roughness(t, s.with("server_inputs", "arrival"))
		bufferedDrawn, buffered := roughness(t, s.with("server_inputs", "buffered"))
		if arrivalDrawn <= bufferedDrawn || arrival <= buffered {
			t.Fatalf("arrival and buffered draw steps %.3g and %.3g from even, and have a remote_jump.mean of %g and %g; want arrival above in both",
				arrivalDrawn, bufferedDrawn, arrival, buffered)
		}
	})
}

func TestOracleR10TheSameStepsAreTheSameJumps(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := watched(t, serverModels...)
		rates := oneOf(t, "steps and frames", [2]int{20, 60}, [2]int{10, 60}, [2]int{20, 120}, [2]int{30, 120}, [2]int{30, 240})
		steps, frames := rates[0], rates[1]
		s.setAll("frame_rate", frames)
		s.netcode["remote"], s.netcode["snapshot_rate"] = "snap", steps
		lockstep := s.clone()
		lockstep.netcode = keys{"model": "lockstep", "tick_rate": steps, "route": oneOf(t, "route", "relay", "direct", "merged")}
		lockstep.netcode["input_delay_ticks"] = lockstep.ampleDelay()

		var jumps []float64
		for _, way := range []setup{s.with("tick_rate", steps), s.with("tick_rate", min(frames, 120)), lockstep} {
			jumps = append(jumps, figure(t, play(t, way).Players[0].Metrics, "remote_jump.p99"))
		}
		if slices.Min(jumps) == 0 || slices.Max(jumps) > 1.25*slices.Min(jumps) {
			t.Fatalf("remote_jump.p99 of p1 is %g, want them above 0 and within a quarter", jumps)
		}
	})
}
