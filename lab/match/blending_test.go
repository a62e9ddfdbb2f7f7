package match_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/match"
)

const blended = "frame_rate = 120\n" + plainArena + "[netcode]\ntick_rate = 20\nblend_ticks = true\n"

func TestOracleN6BlendedRunningIsEvenAndHalfATickBehind(t *testing.T) {
	type netcode struct {
		model, key string
		value      any
		world      bool // whether the others are blended too
	}
	cases := []netcode{
		{"predicted", "link.rtt", "0ms", false}, {"reconciled", "link.rtt", "90ms", false}, {"reconciled", "predict", "all", true},
		{"rollback", "input_delay_ticks", 0, true}, {"lockstep", "input_delay_ticks", 2, true},
	}
	each(t, cases, func(t *testing.T, c netcode) {
		const text = "script = \"move down 5s\"\nwarmup = \"400ms\"\nduration = \"500ms\"\nclock.phase = \"1ms\"\n" + blended
		m, err := match.New(scenario(t, text, "variants", c.model, c.key, c.value), c.model, 1, match.Hooks{})
		if err != nil {
			t.Fatal(err)
		}
		var before [2]float64
		for frame := range time.Duration(60) {
			if err := m.Advance(402*time.Millisecond + frame*time.Second/120); err != nil {
				t.Fatal(err)
			}
			for player := range before {
				y := float64(m.Picture(0).Row(0, player)[1]) / 1024
				if moved := math.Abs(y - before[player]); frame > 0 && (player == 0 || c.world) && math.Abs(moved-speed/120) > 0.01 {
					t.Fatalf("frame %d moved player %d by %g, want %g", frame, player, moved, speed/120)
				}
				before[player] = y
			}
		}
		v, err := m.Finish()
		if err != nil {
			t.Fatal(err)
		}
		// A tick's six frames are 6, 5, ... 1 sixths of it behind.
		behind := 3.5 / 6
		if c.model == "lockstep" {
			behind += 2
		}
		wantNear(t, v.Metrics, "own_error.mean", behind*speed/20, 0.01)
		wantNear(t, v.Metrics, "frozen_pct", 0, 0)
		if c.world {
			wantNear(t, v.Metrics, "remote_jump.max", 0, 0.01)
		}
	})
}

func TestBlendingShowsAnOwnPressAFrameLaterAndAPeersATickLater(t *testing.T) {
	each(t, []string{"reconciled", "lockstep", "rollback"}, func(t *testing.T, model string) {
		const text = "duration = \"10s\"\n" + strafe + blended
		plain, v := play(t, model, text, "blend_ticks", false), play(t, model, text)
		later := 0.0
		if isPeer(model) {
			later = 50
		}
		wantNear(t, v.Metrics, "input_delay_ms.mean", figure(t, plain.Metrics, "input_delay_ms.mean")+1000.0/120, 0.01)
		wantNear(t, v.Metrics, "remote_delay_ms.mean", figure(t, plain.Metrics, "remote_delay_ms.mean")+later, 0.01)
		for name, want := range map[string]float64{"interpolation": later, "input_delay": 0} {
			if added := stage(v, "remote_delay_ms", name) - stage(plain, "remote_delay_ms", name); math.Abs(added-want) > 0.01 {
				t.Errorf("blending adds %g to %s, want %g", added, name, want)
			}
		}
		if isPeer(model) { // every screen is blended alike
			wantNear(t, v.Metrics, "peeker_advantage_ms", figure(t, plain.Metrics, "peeker_advantage_ms"), 0)
		}
		if v.Matches[0].Hash != plain.Matches[0].Hash {
			t.Error("blending changed the game")
		}
	})
}

func TestABlendedPeerIsFrozenForAsLongAsItStalls(t *testing.T) {
	each(t, []int{20, 50, 120}, func(t *testing.T, frameRate int) {
		const outage = "[[event]]\nat = \"2s\"\nfor = \"1s\"\nlink.loss = \"100%\"\n"
		m := play(t, "lockstep", "duration = \"10s\"\n"+blended+outage, "frame_rate", frameRate, "input_delay_ticks", 3).Metrics
		wantBetween(t, m, "stall_pct", 8, 11)
		wantNear(t, m, "frozen_pct", figure(t, m, "stall_pct"), 100/(10*float64(frameRate)))
	})
}

func TestBlendingLeavesCorrectionsAsTheyAre(t *testing.T) {
	const text = "duration = \"10s\"\n" + strafe + blended
	plain := play(t, "predicted", text, "link.rtt", "200ms", "blend_ticks", false).Metrics
	m := play(t, "predicted", text, "link.rtt", "200ms").Metrics
	wantNear(t, m, "correction.mean", figure(t, plain, "correction.mean"), 0)
	wantNear(t, m, "own_error.max", figure(t, plain, "own_error.max")+speed/20, 0.01)
}

func TestABlendedAvatarAtRestIsCorrectedInWholeSteps(t *testing.T) {
	// The player has stopped, and the snapshots of their run are still arriving, between ticks.
	const text = "script = \"move down 300ms; wait 1m\"\nwarmup = \"450ms\"\nduration = \"500ms\"\n" + blended
	v, errors := watch(t, "own_error", "predicted", text, "link.rtt", "430ms")
	wantBetween(t, v.Metrics, "own_error.max", speed/20, 6*speed/20)
	for _, e := range errors {
		if math.Abs(math.Remainder(e.Value, speed/20)) > 0.01 {
			t.Fatalf("at %v the own error is %g, want whole steps of %g", e.At, e.Value, speed/20)
		}
	}
}

func TestNaiveHasNoTicksToBlend(t *testing.T) {
	_, err := match.New(scenario(t, "[[variant]]\nmodel = \"naive\"\nblend_ticks = true\n"), "naive", 1, match.Hooks{})
	if err == nil || !strings.Contains(err.Error(), "blend_ticks applies to predicted or") {
		t.Errorf("got %v", err)
	}
}
