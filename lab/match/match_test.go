package match_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/match"
)

const rough = "players = 3\n[link]\nrtt = \"90ms\"\njitter = \"15ms\"\nloss = \"3%\"\n"

func TestSteppingGivesTheSameResultAsRunning(t *testing.T) {
	each(t, models, func(t *testing.T, model string) {
		m, err := match.New(scenario(t, rough), model, 1, match.Hooks{})
		if err != nil {
			t.Fatal(err)
		}
		for at := time.Duration(0); at < 20*time.Second; at += 7_777_777 {
			if err := m.Advance(at); err != nil {
				t.Fatal(err)
			}
			m.Picture(1)
		}
		stepped, err := m.Finish()
		if run := play(t, model, rough); err != nil || !reflect.DeepEqual(stepped, run) {
			t.Errorf("error %v\nstepped: %+v\nrun: %+v", err, stepped.Metrics, run.Metrics)
		}
	})
}

func TestEveryModelGetsTheSamePresses(t *testing.T) {
	want := figure(t, play(t, "naive", rough).Metrics, "input_delay_ms.n")
	for _, model := range models[1:] {
		wantNear(t, play(t, model, rough).Metrics, "input_delay_ms.n", want, 0)
	}
}

func TestAddingAPlayerLeavesTheOthersLinksAlone(t *testing.T) {
	three, four := play(t, "naive", rough), play(t, "naive", rough, "players", 4)
	if !reflect.DeepEqual(three.Links, four.Links[:6]) {
		t.Errorf("with three: %+v\nwith four: %+v", three.Links, four.Links[:6])
	}
}

func TestThePictureShowsPredictionBeforeTheServerKnows(t *testing.T) {
	const text = "script = \"move right 10s\"\n[link]\nrtt = \"2s\"\n[clock]\nphase = \"0ms\"\n"
	for model, want := range map[string]float64{"naive": 0, "reconciled": 110} {
		m, err := match.New(scenario(t, text), model, 1, match.Hooks{})
		if err != nil {
			t.Fatal(err)
		}
		before := m.Picture(0).Row(0, 0)[0]
		if err := m.Advance(500 * time.Millisecond); err != nil {
			t.Fatal(err)
		}
		if moved := float64(m.Picture(0).Row(0, 0)[0]-before) / 1024; moved < want-0.1 || moved > want+0.1 {
			t.Errorf("%s moved %g units in half a second, want %g", model, moved, want)
		}
	}
}

func TestTheServerRejectsASpeedCheat(t *testing.T) {
	const cheat = "script = \"move 3,0 500ms; move left 500ms\"\n" + plainArena + "[link]\nrtt = \"100ms\"\n"
	guarded := play(t, "reconciled", cheat).Metrics
	wantNear(t, guarded, "inputs_rejected_pct", 50, 0.1)
	wantBetween(t, guarded, "own_error.max", 3*step, 100)
	open := play(t, "reconciled", cheat, "validate_inputs", false).Metrics
	wantNear(t, open, "inputs_rejected_pct", 0, 0)
	wantNear(t, open, "own_error.max", 0, 0)
}

func TestATapBetweenTwoTicksIsLatched(t *testing.T) {
	const taps = "script = \"wait 390ms; move right 20ms\"\n" + plainArena + "[netcode]\ntick_rate = 10\n"
	v, errs := watch(t, "own_error", "naive", taps, "link.rtt", "200ms", "duration", "5s")
	wantNear(t, v.Metrics, "presses_unseen_pct", 0, 0)
	if _, _, largest := during(errs, 0, time.Hour); largest != 22 {
		t.Errorf("the avatar was up to %g units behind, want the one tick of movement that each tap gives: 22", largest)
	}
}

func TestAHitchForfeitsItsTicksAndFreezesTheScreen(t *testing.T) {
	const hitch = "[[event]]\nat = \"10s\"\nfor = \"3s\"\nplayer = \"p1\"\nhitch = true\n"
	v := play(t, "reconciled", hitch)
	wantNear(t, v.Players[0].Metrics, "game_speed", 0.9, 0.001)
	wantNear(t, v.Players[0].Metrics, "frozen_pct", 10, 0.1)
	wantNear(t, v.Players[0].Metrics, "up_pps", 54, 0.1)
	wantNear(t, v.Players[1].Metrics, "game_speed", 1, 0)
}

func TestFramesAndTicksKeepTheirOwnRates(t *testing.T) {
	each(t, [][2]float64{{30, 60}, {144, 60}, {60, 128}, {60, 20}, {50, 45}}, func(t *testing.T, c [2]float64) {
		frames, ticks := c[0], c[1]
		for _, model := range []string{"reconciled", "lockstep"} {
			m := play(t, model, plainArena, "frame_rate", frames, "tick_rate", ticks, "link.rtt", "70ms", "players", 3).Metrics
			wantNear(t, m, "own_error.n", 3*30*frames, 3)
			wantNear(t, m, "up_pps", min(frames, ticks), 0.1)
			wantNear(t, m, "game_speed", 1, 0.002)
			wantBetween(t, m, "frozen_pct", 0, 0.2)
		}
	})
}

func TestADriftingClockRunsFast(t *testing.T) {
	wantNear(t, play(t, "naive", "", "clock.drift_ppm", 50_000).Metrics, "up_pps", 63, 0.05)
}

func TestTimeSyncStopsAFastPeerFromStalling(t *testing.T) {
	const fast = "duration = \"120s\"\n[link]\nrtt = \"40ms\"\n[[player]]\nname = \"fast\"\nclock.drift_ppm = 10000\n[[player]]\nname = \"true\"\n[netcode]\ninput_delay_ticks = 8\n"
	wantNear(t, play(t, "lockstep", fast, "time_sync", false).Players[0].Metrics, "stall_pct", 1, 0.1)
	synced := play(t, "lockstep", fast)
	wantNear(t, synced.Players[0].Metrics, "stall_pct", 0, 0)
	wantNear(t, synced.Players[0].Metrics, "game_speed", 1, 0.001)
	wantNear(t, synced.Players[1].Metrics, "game_speed", 1, 0)
}

func TestAutomaticDelayFallsAgainAfterASlowSpell(t *testing.T) {
	const spell = "duration = \"40s\"\n[link]\nrtt = \"30ms\"\n[[event]]\nat = \"10s\"\nfor = \"8s\"\nlink.rtt = \"300ms\"\n"
	_, delays := watch(t, "input_delay_ms", "lockstep", spell)
	_, _, before := during(delays, 0, 11*time.Second)
	_, _, slow := during(delays, 16*time.Second, 19*time.Second)
	_, _, after := during(delays, 32*time.Second, time.Hour)
	if slow < 300 || after > before+tickMS {
		t.Errorf("the longest delay went from %g to %g to %g ms", before, slow, after)
	}
}

func TestAnInputTooLargeForTheWireIsAnError(t *testing.T) {
	_, err := match.Run(context.Background(), scenario(t, `script = "move 9,0 1s"`), match.Options{})
	if !errors.Is(err, match.ErrGame) || !strings.Contains(err.Error(), "move_x is 9") {
		t.Errorf("got %v", err)
	}
}

func TestTheSteadyStateAllocatesNothing(t *testing.T) {
	for _, model := range models {
		m, err := match.New(scenario(t, rough, "duration", "1h"), model, 1, match.Hooks{})
		if err != nil {
			t.Fatal(err)
		}
		at := 5 * time.Minute
		// The first call is not counted, and lets the buffers grow to size.
		if allocations := testing.AllocsPerRun(100, func() { err, at = m.Advance(at), at+time.Second }); err != nil || allocations > 0 {
			t.Errorf("%s: %g allocations a simulated second; error %v", model, allocations, err)
		}
	}
}

func TestRunStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	_, err := match.Run(ctx, scenario(t, `duration = "24h"`), match.Options{Progress: func(time.Duration, time.Duration) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestLinksCanChangeWhileAMatchRuns(t *testing.T) {
	var delays []match.Sample
	m, err := match.New(scenario(t, "", "link.rtt", "20ms"), "naive", 1, match.Hooks{Watch: func(s match.Sample) {
		if s.Measure == "input_delay_ms" {
			delays = append(delays, s)
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(m.Advance(15*time.Second), m.SetLinks(scenario(t, "", "link.rtt", "320ms")), m.Advance(30*time.Second)); err != nil {
		t.Fatal(err)
	}
	n1, before, _ := during(delays, 0, 14*time.Second)
	n2, after, _ := during(delays, 15*time.Second, time.Hour)
	if rise := after/float64(n2) - before/float64(n1); rise < 300-tickMS || rise > 300+tickMS {
		t.Errorf("input delay rose by %g ms, want 300", rise)
	}
}

func TestPressesThatOnlyTheOwnScreenShowedAreCounted(t *testing.T) {
	const mute = "budgets = [\"remote_delay_ms.max <= 9000\"]\n" + strafe + "[[event]]\nat = \"5s\"\nfor = \"15s\"\nplayer = \"p2\"\nlink.up.loss = \"100%\"\n"
	v := play(t, "reconciled", mute, "input_copies", 1)
	wantNear(t, v.Metrics, "presses_unseen_pct", 0, 0)
	wantNear(t, v.Players[0].Metrics, "remote_unseen_pct", 50, 0) // 15 of p2's 30
	wantNear(t, v.Players[1].Metrics, "remote_unseen_pct", 0, 0)
	if *v.Budgets[0].Met {
		t.Errorf("the budget is met: %+v", v.Budgets[0])
	}
}

func TestALateSnapshotIsNotAnIncompleteOne(t *testing.T) {
	wantNear(t, play(t, "naive", "", "link.rtt", "22s").Metrics, "snapshots_incomplete_pct", 0, 0)
}

func TestAutomaticDelayDoesNotOvershootASlowSpell(t *testing.T) {
	const spell = "[link]\ndelay = \"25ms\"\n[netcode]\nroute = \"direct\"\n[[event]]\nat = \"5s\"\nfor = \"2s\"\nlink.delay = \"550ms\"\n"
	_, delays := watch(t, "input_delay_ms", "lockstep", spell, "players", 4)
	if _, _, after := during(delays, 9*time.Second, time.Hour); after > 550*1.25 {
		t.Errorf("input delay reached %g ms after a spell of 550 ms", after)
	}
}

func TestTimeSyncSettlesOnLopsidedDirectLinks(t *testing.T) {
	const lopsided = "players = 8\nwarmup = \"20s\"\n[link]\nup.delay = \"70ms\"\ndown.delay = \"10ms\"\n[netcode]\nroute = \"direct\"\n"
	wantNear(t, play(t, "rollback", lopsided).Metrics, "game_speed", 1, 0)
}
