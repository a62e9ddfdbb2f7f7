package soak

import (
	"maps"
	"math"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"
)

const fidget = "move right 170ms; wait 190ms; move left 170ms; wait 230ms"

// anything draws any model, with any of its ordinary keys.
func anything(t *rapid.T) setup {
	s := ordinary(t, allModels...)
	s.anyNetcode(t)
	s.anyMachines(t)
	return s
}

func TestACleanLinkGivesNoTrouble(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := anything(t)
		s.top["warmup"] = 10 * time.Second
		s.setAll("script", fidget)
		v := play(t, s)
		for _, name := range []string{"inputs_lost_pct", "inputs_late_pct", "presses_unseen_pct", "remote_unseen_pct", "snapshots_incomplete_pct", "stall_pct"} {
			if got, _ := v.Metrics.Get(name); got != 0 {
				t.Fatalf("%s is %g, want 0", name, got)
			}
		}
		if speed := figure(t, v.Metrics, "game_speed"); speed < 0.99 {
			t.Fatalf("game_speed is %g, want at least 0.99", speed)
		}
	})
}

func TestNoPressOutrunsTheLink(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := anything(t)
		s.top["link.loss"] = oneOf(t, "loss", "0%", "5%")
		if soonest := figure(t, play(t, s).Metrics, "remote_delay_ms.min"); soonest < millis(s.shortestPath()) {
			t.Fatalf("remote_delay_ms.min is %g, over a path of %v", soonest, s.shortestPath())
		}
	})
}

func TestALongerLinkNeverShortensTheRemoteDelay(t *testing.T) {
	always(t, func(t *rapid.T) {
		near := anything(t)
		near.setAll("script", fidget)
		// A fixed input delay hides any link that it covers: the schedule sets the remote delay, and the
		// link only shifts how the peers' games and frames stand, either way. So the far link must outgrow it.
		hidden := near.rtt()
		if ticks, fixed := near.netcode["input_delay_ticks"].(int); fixed && near.peers() {
			hidden = time.Duration(ticks) * near.tick()
			if near.direct() {
				hidden *= 2
			}
		}
		far := near.clone()
		// At least a tick and a frame each way, which no luck with phases can make up.
		far.top["link.rtt"] = (hidden + 2*(near.tick()+near.longestFrame())).Round(ms) + span(t, "further", 0, 100)
		const delay = "remote_delay_ms.mean"
		if a, b := figure(t, play(t, near).Metrics, delay), figure(t, play(t, far).Metrics, delay); b < a {
			t.Fatalf("%s falls from %g to %g", delay, a, b)
		}
	})
}

func TestTwoHalvesOfAMatchAddUpToTheWhole(t *testing.T) {
	always(t, func(t *rapid.T) {
		whole := anything(t)
		whole.anyWeather(t)
		whole.anyPicture(t)
		whole.anyTrouble(t)
		whole.top["warmup"], whole.top["duration"] = time.Second, 4*time.Second
		cut := time.Second + span(t, "cut", 0, 2000)
		first, second := whole.clone(), whole.clone()
		first.top["duration"] = cut
		second.top["warmup"], second.top["duration"] = time.Second+cut, whole.duration()-cut
		// Events count from the end of the warm-up, so they must start in the second half.
		for i, e := range whole.events {
			second.events[i] = maps.Clone(e)
			e["at"] = e["at"].(time.Duration) + cut
		}

		all, a, b := play(t, whole).Metrics, play(t, first).Metrics, play(t, second).Metrics
		for _, name := range []string{"input_delay_ms", "remote_delay_ms", "own_error", "remote_error"} {
			want, x, y := all[name].Spread, a[name].Spread, b[name].Spread
			mean := (x.Mean*float64(x.N) + y.Mean*float64(y.N)) / float64(x.N+y.N)
			const rounding = 1e-3
			if x.N+y.N != want.N || max(x.Max, y.Max) != want.Max || math.Abs(mean-want.Mean) > rounding {
				t.Fatalf("%s is %+v, but its halves are %+v and %+v", name, *want, *x, *y)
			}
		}
	})
}

func TestNamesAndSeedsOnlyDrawWhatIsLeftOpen(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := anything(t)
		s.anyPicture(t)
		s.setAll("script", fidget)
		for _, player := range s.players {
			player["clock.phase"] = span(t, "phase", 0, 100)
		}
		renamed := s.seeded(2000)
		for i, player := range renamed.players {
			player["name"] = string(rune('z' - i))
		}
		a, b := play(t, s), play(t, renamed)
		for i := range a.Players {
			if !reflect.DeepEqual(a.Players[i].Metrics, b.Players[i].Metrics) {
				t.Fatalf("the figures of %s changed with the names and the seed", a.Players[i].Name)
			}
		}
	})
}

var ownFigures = []string{"input_delay_ms.mean", "input_delay_ms.max", "own_error.mean", "corrections_per_min", "inputs_lost_pct", "game_speed"}

func TestWithAServerAnothersLinkLeavesYourOwnAvatarAlone(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := ordinary(t, serverModels...)
		s.anyNetcode(t)
		s.anyMachines(t)
		s.anyWeather(t)
		s.setAll("script", fidget)
		worse := s.clone()
		if oneOf(t, "visits", false, true) {
			worse.players[1]["join_at"], worse.players[1]["leave_at"] = span(t, "joins", 0, 4000), span(t, "leaves", 5000, 9000)
		}
		worse.players[1]["link.rtt"], worse.players[1]["link.loss"] = 400*ms, "30%"
		wantAlike(t, play(t, s).Players[0], play(t, worse).Players[0], 0, ownFigures...)
	})
}

func TestDuplicatedPacketsChangeNoPlay(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := anything(t)
		s.anyPicture(t)
		doubled := s.clone()
		doubled.top["link.duplicate"] = oneOf(t, "duplicate", "100%", "10%")
		a, b := play(t, s), play(t, doubled)
		for i := range a.Players {
			wantAlike(t, a.Players[i], b.Players[i], 0, ownFigures...)
			wantAlike(t, a.Players[i], b.Players[i], 0, "remote_delay_ms.mean", "stall_pct")
		}
	})
}

func TestAPlayerSendsOnceATickOrAFrameWhicheverIsRarer(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := anything(t)
		s.top["warmup"] = 10 * time.Second
		copies := 1.0
		if s.direct() {
			copies = float64(len(s.players) - 1)
		}
		for i, player := range play(t, s).Players {
			want := copies / max(s.tick(), s.frame(i)).Seconds()
			if rate, limited := s.netcode["input_rate"].(int); limited {
				want = min(want, copies*float64(rate))
			}
			// The measured time cuts a packet at each end, and steering may move a clock by 1%.
			within := 2*copies/s.duration().Seconds() + want/100
			if got := figure(t, player.Metrics, "up_pps"); math.Abs(got-want) > within {
				t.Fatalf("up_pps of %s is %g, want %.4g", player.Name, got, want)
			}
		}
	})
}
