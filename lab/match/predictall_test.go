package match_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/match"
)

// Both players run for 1.5 s at a time, and press at each multiple of that.
const runners = "players = 2\nwarmup = \"6s\"\nduration = \"6s\"\nscript = \"move right 1500ms; move left 1500ms\"\n" + plainArena

func TestOracleN4PredictedOthersAreRightUntilTheyPress(t *testing.T) {
	type rates struct {
		ticks, snapshots, frames, rtt int
		phase                         string
	}
	each(t, []rates{{60, 20, 60, 100, "0ms"}, {60, 60, 60, 83, "7ms"}, {30, 10, 120, 150, "21ms"}, {128, 30, 128, 61, "3ms"}, {20, 20, 60, 200, "38ms"}}, func(t *testing.T, r rates) {
		for _, inputs := range []string{"arrival", "buffered"} {
			text := strings.Replace(runners, "players = 2\n", "", 1) + "[[player]]\nname = \"a\"\nclock.phase = \"1ms\"\n[[player]]\nname = \"b\"\nclock.phase = \"" + r.phase + "\"\n"
			keys := []any{"tick_rate", r.ticks, "snapshot_rate", r.snapshots, "frame_rate", r.frames, "link.rtt", ms(float64(r.rtt)), "server_inputs", inputs}
			own := play(t, "reconciled", text, keys...).Metrics
			all, errors := watch(t, "remote_error", "reconciled", text, append(keys, "predict", "all")...)
			// A press is known after the round trip, a snapshot period, and the ticks of sampling, buffering and drawing.
			known := span(float64(r.rtt) + 1000/float64(r.snapshots) + 5000/float64(r.ticks))
			for press := 6 * time.Second; press < 12*time.Second; press += 1500 * time.Millisecond {
				n, _, worst := during(errors, press+known, press+1450*time.Millisecond)
				if step := speed / float64(r.ticks); n == 0 || worst > step*1.01 {
					t.Errorf("%s, after the press at %v: %d frames, up to %g off, and a step is %g", inputs, press, n, worst, step)
				}
			}
			wantBetween(t, all.Metrics, "remote_error.mean", 0, figure(t, own, "remote_error.mean")/2)
			wantBetween(t, all.Metrics, "remote_jump.max", figure(t, own, "remote_jump.max")+speed*float64(r.rtt)/1000, 1000)
			wantNear(t, all.Metrics, "own_error.max", 0, 0)
			wantNear(t, all.Metrics, "frozen_pct", 0, 0)
		}
	})
}

func TestAPredictedPressIsShownOnlyOnceItIsKnown(t *testing.T) {
	keys := []any{"link.rtt", "90ms", "link.jitter", "10ms", "link.loss", "5%"}
	snap := play(t, "reconciled", runners, append(keys, "remote", "snap")...)
	all := play(t, "reconciled", runners, append(keys, "predict", "all")...)
	for _, name := range []string{"remote_delay_ms.mean", "remote_delay_ms.max", "input_delay_ms.mean", "staleness_ms.mean"} {
		wantNear(t, all.Metrics, name, figure(t, snap.Metrics, name), 0)
	}
	for _, name := range []string{"interp_delay_ms.mean", "interp_starved_pct"} {
		if _, ok := all.Metrics.Get(name); ok {
			t.Errorf("%s is there, and nothing is interpolated", name)
		}
	}
}

func TestTheOthersInputsCostBytes(t *testing.T) {
	extra := func(players int) float64 {
		keys := []any{"players", players, "duration", "3s", "warmup", "1s"}
		own, all := play(t, "reconciled", runners, keys...).Metrics, play(t, "reconciled", runners, append(keys, "predict", "all")...).Metrics
		wantNear(t, all, "up_kbps", figure(t, own, "up_kbps"), 0)
		return (figure(t, all, "down_payload_kbps") - figure(t, own, "down_payload_kbps")) * 1000 / 20 // bits in a snapshot
	}
	alone, one, eight := extra(1), extra(2), extra(9)
	if alone != 0 || one < 8 || eight < 8*(one-8) || eight > 8*(one+8) { // a message is whole bytes
		t.Errorf("no other costs %g bits, one %g and eight %g", alone, one, eight)
	}
}

func TestSteadyRunningIsPredictedWithoutJumps(t *testing.T) {
	_, jumps := watch(t, "remote_jump", "reconciled", runners, "predict", "all", "link.rtt", "100ms")
	n, _, worst := during(jumps, 6300*time.Millisecond, 7450*time.Millisecond)
	if n == 0 || worst > 0.02*step {
		t.Errorf("%d frames jump by up to %g", n, worst)
	}
	// A turn goes unknown for a round trip, and up to a snapshot period and two ticks. Both ways count.
	_, _, leap := during(jumps, 7450*time.Millisecond, 7800*time.Millisecond)
	if leap < 2*speed*0.1 || leap > 2*speed*(0.15+2*tickMS/1000) {
		t.Errorf("the leap after a turn is %g", leap)
	}
}

func TestAPredictedWorldHaltsInAnOutage(t *testing.T) {
	const outage = "[[event]]\nat = \"1s\"\nfor = \"2s\"\n"
	v := play(t, "reconciled", runners+outage+"link.down.loss = \"100%\"\n", "predict", "all", "link.rtt", "100ms")
	wantNear(t, v.Metrics, "frozen_pct", 100*(2-0.25)/6, 100*2*tickMS/6000)
	wantNear(t, v.Metrics, "own_error.max", 0, 0)

	// While only a's inputs are held up, b is still drawn in the present, give or take a snapshot period.
	const players = "warmup = \"3s\"\nduration = \"1400ms\"\nscript = \"move right 1500ms; move left 1500ms\"\n" + plainArena + "[[player]]\nname = \"a\"\n[[player]]\nname = \"b\"\n"
	_, errors := watch(t, "remote_error", "reconciled", players+"[[event]]\nplayer = \"a\"\nat = \"400ms\"\nfor = \"700ms\"\nlink.up.loss = \"100%\"\n", "predict", "all", "link.rtt", "100ms")
	for _, s := range errors {
		if s.Player == 0 && s.At > 3300*time.Millisecond && s.Value > 4.04*step {
			t.Fatalf("at %v a draws b %g off", s.At, s.Value)
		}
	}
}

func TestSmoothingSpreadsTheOthersLeaps(t *testing.T) {
	keys := []any{"predict", "all", "link.rtt", "100ms"}
	hard, soft := play(t, "reconciled", runners, keys...).Metrics, play(t, "reconciled", runners, append(keys, "smoothing", "200ms")...).Metrics
	wantBetween(t, soft, "remote_jump.max", 0, figure(t, hard, "remote_jump.max")/4)
	wantBetween(t, soft, "remote_error.mean", 1.2*figure(t, hard, "remote_error.mean"), 1000)
}

func TestAShotAtAPredictedTargetIsNotRewound(t *testing.T) {
	for _, inputs := range []string{"arrival", "buffered"} {
		keys := []any{"predict", "all", "link.rtt", "150ms", "duration", "20s", "warmup", "5s", "server_inputs", inputs}
		v := play(t, "reconciled", "players = 4\n", keys...)
		// The picture is of the tick before the input's, or one more if a frame came between the press and its tick.
		wantBetween(t, v.Metrics, "rewind_ms.max", 0.99*tickMS, 2.02*tickMS)
		wantBetween(t, v.Metrics, "hit_agreement_pct", 1, 100)
	}
}

func TestAPushThatWasForeseenIsNoCorrection(t *testing.T) {
	const meeting = "warmup = \"1s\"\nduration = \"10s\"\n[link]\nrtt = \"100ms\"\n[[player]]\nname = \"a\"\nscript = \"goto 500,300; wait 60s\"\n" +
		"[[player]]\nname = \"b\"\nscript = \"goto 400,300; move right 1s; move left 1s\"\n"
	own, all := play(t, "reconciled", meeting), play(t, "reconciled", meeting, "predict", "all")
	wantBetween(t, all.Metrics, "corrections_per_min", 0, figure(t, own.Metrics, "corrections_per_min")/2)

	crowd, causes := play(t, "reconciled", "players = 12\nduration = \"10s\"\n", "predict", "all", "link.rtt", "100ms"), 0
	for _, s := range crowd.Spikes {
		if s.Kind == "correction" {
			causes++
			if !strings.HasPrefix(s.Cause, "a guess of another player's input was wrong, so") {
				t.Errorf("on a clean link the cause is %q", s.Cause)
			}
		}
	}
	if causes == 0 {
		t.Error("nobody was corrected")
	}
}

func TestPredictAllSaysWhatItCannotGoWith(t *testing.T) {
	for keys, want := range map[string]string{
		"model = \"rollback\"":                               "predict applies to reconciled models only",
		"model = \"predicted\"":                              "predict applies to reconciled models only",
		"model = \"reconciled\"\nrelevancy_radius = 500":     "relevancy_radius: a tick needs every entity",
		"model = \"reconciled\"\nsnapshot_budget = \"600B\"": "snapshot_budget: a tick needs every entity",
		"model = \"reconciled\"\nbug = \"no-trim\"":          "replays only its own inputs",
	} {
		_, err := match.Run(context.Background(), scenario(t, "[[variant]]\npredict = \"all\"\n"+keys), match.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}
