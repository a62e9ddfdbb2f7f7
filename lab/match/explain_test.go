package match_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/match"
)

func stage(v match.Variant, delay, name string) float64 {
	if i := slices.IndexFunc(v.Stages[delay], func(s match.Stage) bool { return s.Name == name }); i >= 0 {
		return v.Stages[delay][i].MeanMS
	}
	return 0
}

func TestStagesAddUpAndNoneIsNegative(t *testing.T) {
	const stormy = rough + "burst = \"60ms\"\n[[event]]\nat = \"4s\"\nfor = \"900ms\"\nplayer = \"p2\"\nhitch = true\n"
	each(t, models, func(t *testing.T, model string) {
		for _, tickRate := range []int{20, 60, 128} {
			v := play(t, model, stormy, "tick_rate", tickRate, "seeds", 2)
			for delay, stages := range v.Stages {
				var sum float64
				for _, s := range stages {
					if sum += s.MeanMS; s.MeanMS < 0 {
						t.Errorf("%d ticks, %s: %+v", tickRate, delay, s)
					}
				}
				wantNear(t, v.Metrics, delay+".mean", sum, 1e-4)
			}
		}
	})
}

func TestStagesShowWhatWasConfigured(t *testing.T) {
	if testing.Short() {
		t.Skip("plays 32 matches of eight players")
	}
	const lopsided = "players = 8\nseeds = 8\n[link]\nup.delay = \"70ms\"\ndown.delay = \"20ms\"\n"
	type want struct {
		delay, stage string
		ms, within   float64
	}
	for model, wants := range map[string][]want{
		"naive": {
			{"input_delay_ms", "uplink", 70, 0}, {"input_delay_ms", "downlink", 20, 0}, {"input_delay_ms", "resend", 0, 0},
			{"input_delay_ms", "server_buffer", tickMS / 2, 2}, {"input_delay_ms", "snapshot_wait", tickMS, 1},
			{"input_delay_ms", "frame_wait", tickMS, 2}, {"remote_delay_ms", "interpolation", 100 - tickMS, 1},
		},
		"reconciled": {{"input_delay_ms", "frame_wait", tickMS / 2, 1}, {"input_delay_ms", "uplink", 0, 0}},
		"lockstep":   {{"input_delay_ms", "input_delay", 7 * tickMS, 0.01}, {"remote_delay_ms", "uplink", 70, 0}, {"remote_delay_ms", "downlink", 20, 0}},
		"rollback":   {{"input_delay_ms", "input_delay", 2 * tickMS, 0.01}, {"remote_delay_ms", "input_delay", 0, 0}},
	} {
		v := play(t, model, lopsided)
		for _, w := range wants {
			if got := stage(v, w.delay, w.stage); math.Abs(got-w.ms) > w.within {
				t.Errorf("%s: %s of %s is %g, want %g", model, w.stage, w.delay, got, w.ms)
			}
		}
	}
}

func TestTheWorstSpikeNamesItsCause(t *testing.T) {
	const event = "players = 3\n" + plainArena + "[link]\nrtt = \"60ms\"\n[[event]]\nat = \"10s\"\nfor = \"1500ms\"\nplayer = \"p2\"\n"
	type incident struct{ model, trouble, kind, cause string }
	each(t, []incident{
		{"naive", `link.up.loss = "100%"`, "input_delay_ms", "90 packets in a row from p2 to server were lost"},
		{"naive", `link.down.loss = "100%"`, "freeze_ms", "30 packets in a row from server to p2 were lost"},
		{"naive", `link.down.delay = "400ms"`, "input_delay_ms", "took 400 ms and not 30 ms"},
		{"reconciled", "hitch = true", "input_delay_ms", "p2's machine froze for 1500 ms"},
		{"reconciled", "link.up.loss = \"100%\"\n[netcode]\ninput_copies = 2", "correction", "from p2 to server were lost"},
		{"lockstep", `link.up.loss = "100%"`, "freeze_ms", "from p2 to server were lost"},
		{"lockstep", `link.down.loss = "100%"`, "input_delay_ms", "from server to p2 were lost"},
		{"rollback", "hitch = true", "remote_delay_ms", "p2's machine froze"},
	}, func(t *testing.T, c incident) {
		spikes := play(t, c.model, event+c.trouble).Spikes
		worst := spikes[slices.IndexFunc(spikes, func(s match.Spike) bool { return s.Kind == c.kind })]
		if !strings.Contains(worst.Cause, c.cause) || worst.AtSeconds < 9.7 || worst.AtSeconds > 11.8 {
			t.Errorf("got %+v", worst)
		}
	})
}

func TestACorrectionAfterAHitchNamesTheHitch(t *testing.T) {
	const hitch = "players = 2\nseeds = 6\nduration = \"6s\"\n" + plainArena + "[[event]]\nname = \"e\"\nat = \"3s\"\nfor = \"1s\"\nhitch = true\n"
	type setting struct {
		length, rtt   string
		ticks, frames int
	}
	each(t, []setting{{"200ms", "80ms", 60, 60}, {"400ms", "80ms", 60, 60}, {"1s", "200ms", 128, 30}, {"500ms", "20ms", 20, 144}}, func(t *testing.T, s setting) {
		v := play(t, "reconciled", hitch, "server_inputs", "buffered", "event.e.for", s.length, "link.rtt", s.rtt, "tick_rate", s.ticks, "frame_rate", s.frames)
		wantBetween(t, v.Metrics, "correction.n", 1, math.Inf(1))
		for _, spike := range v.Spikes {
			if spike.Kind == "correction" && !strings.Contains(spike.Cause, spike.Player+"'s machine froze") {
				t.Errorf("got %+v", spike)
			}
		}
	})
}

func TestEveryModelCarriesEveryGame(t *testing.T) {
	each(t, games, func(t *testing.T, game string) {
		for _, model := range models {
			m := play(t, model, rough, "players", 2, "game.name", game).Metrics
			wantNear(t, m, "presses_unseen_pct", 0, 0)
			wantBetween(t, m, "remote_delay_ms.mean", 90, 300)
			wantBetween(t, m, "own_error.n", 3000, 3600)
		}
	})
}
