package soak

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestOracleR2ARelayIsADirectLinkOfTwiceTheLength(t *testing.T) {
	always(t, func(t *rapid.T) {
		relayed := ordinary(t, peerModels...).with("route", "relay")
		relayed.players = relayed.players[:2]
		relayed.anyInputRate(t)
		relayed.netcode["input_delay_ticks"] = oneOf[any](t, "input delay", 2, "auto", 0, 5)
		relayed.netcode["time_sync"] = oneOf(t, "time sync", true, false)
		odd := relayed.players[between(t, "odd player", 0, 1)]
		if oneOf(t, "late", false, true) {
			odd["clock.phase"] = span(t, "start", 100, 500)
		}
		odd["clock.drift_ppm"] = oneOf(t, "drift", 0, -10_000, 300, 20_000)
		if oneOf(t, "hitch", false, true) {
			relayed.events = []keys{{"at": time.Second, "for": span(t, "hitch", 20, 600), "player": odd["name"], "hitch": true}}
		}
		direct := relayed.with("route", "direct")
		direct.top["link.rtt"] = 2 * relayed.rtt()

		a, b := play(t, relayed), play(t, direct)
		for i := range a.Players {
			wantAlike(t, a.Players[i], b.Players[i], millis(direct.tick())/2, "input_delay_ms.mean", "remote_delay_ms.mean")
			wantAlike(t, a.Players[i], b.Players[i], 0.5, "rollback_depth.mean", "ack_lag_ticks.mean")
			wantAlike(t, a.Players[i], b.Players[i], 100*0.5/direct.ticksDue(), "stall_pct")
		}
	})
}

func TestOracleR3TimeSyncSharesTheGuessing(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := ordinary(t, "rollback")
		s.anyInputRate(t)
		if rate, limited := s.netcode["input_rate"].(int); limited {
			s.netcode["input_rate"] = max(rate, (s.tickRate()+5)/6) // the stated limit of six ticks to a packet
		}
		s.top["warmup"] = 10 * time.Second
		delay := between(t, "input delay", 0, 4)
		s.netcode["input_delay_ticks"] = delay
		s.netcode["max_prediction"] = max(0, s.ticks(s.held()+s.path())-delay) + s.ticks(s.longestFrame()) + 3 + oneOf(t, "spare", 0, 4, 40)
		behind := s.players[between(t, "behind", 0, len(s.players)-1)]
		if oneOf(t, "late", true, false) {
			behind["clock.phase"] = 300 * ms
		} else {
			behind["clock.drift_ppm"] = -1000 * (20 - between(t, "less slow", 0, 19))
		}

		v := play(t, s)
		var lags []float64
		for _, player := range v.Players {
			lags = append(lags, figure(t, player.Metrics, "ack_lag_ticks.mean"))
		}
		if slices.Max(lags)-slices.Min(lags) > 2 {
			t.Fatalf("the peers' ack_lag_ticks are %.2f, want them within 2", lags)
		}
		if stalled := figure(t, v.Metrics, "stall_pct"); stalled >= 0.1 {
			t.Fatalf("stall_pct is %g, want under 0.1", stalled)
		}
	})
}

func TestOracleR4LockstepKeepsItsSpeedAtAnyPhases(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := ordinary(t, "lockstep")
		s.anyInputRate(t)
		s.top["duration"] = 20 * time.Second
		s.netcode["input_delay_ticks"] = s.ampleDelay()
		s.netcode["time_sync"] = oneOf(t, "time sync", true, false)
		for _, player := range play(t, s).Players {
			if speed := figure(t, player.Metrics, "game_speed"); speed < 0.99 {
				t.Fatalf("game_speed of %s is %g, want at least 0.99", player.Name, speed)
			}
		}
	})
}

func TestOracleR7ABufferedClientCatchesUpAfterAHitch(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := ordinary(t, serverModels...).with("server_inputs", "buffered")
		s.anyInputRate(t)
		s.top["warmup"] = 10 * time.Second
		s.netcode["input_buffer_ticks"] = oneOf[any](t, "buffer", "auto", 1, 2, 4)
		hitch := oneOf(t, "hitch", 50*ms, 0, 100*ms, 150*ms, 200*ms) + span(t, "and", 1, 49)
		s.events = []keys{{"at": time.Second + span(t, "at", 0, 100), "for": hitch, "player": "p1", "hitch": true}}

		m := play(t, s).Players[0].Metrics
		sampled := figure(t, m, "game_speed") * s.ticksDue()
		lost := math.Round(figure(t, m, "inputs_lost_pct") / 100 * sampled)
		if most := s.ticks(hitch) + s.ticks(s.frame(0)) + 2; lost > float64(most) {
			t.Fatalf("p1 lost %g inputs, want at most %d", lost, most)
		}
	})
}

// automatic draws a setup that chooses its own input delay or buffer, and names the key that would fix it.
func automatic(t *rapid.T, model string) (s setup, key string) {
	s, key = ordinary(t, model), "input_delay_ticks"
	s.anyInputRate(t)
	if !s.peers() {
		s.netcode["server_inputs"], key = "buffered", "input_buffer_ticks"
	}
	s.top["warmup"] = 10 * time.Second
	return s.with(key, "auto"), key
}

func TestOracleR11AutomaticSettingsCoverALostPacket(t *testing.T) {
	for model, trouble := range map[string]string{"lockstep": "stall_pct", "reconciled": "inputs_late_pct"} {
		t.Run(model, func(t *testing.T) {
			always(t, func(t *rapid.T) {
				s, key := automatic(t, model)
				s.top["link.loss"] = "2%"
				// With mixed rates, a setting that covers one of the slowest player's packets covers several of the fastest's.
				s.setAll("frame_rate", s.players[0]["frame_rate"])
				// A lost input comes with the next packet. A peer must also wait for the path and for a frame to read it.
				wait := s.held() + max(s.tick(), s.longestFrame())
				if s.peers() {
					wait += s.held() + s.path() + s.longestFrame()
				}
				fixed := s.with(key, s.ticks(wait))
				// Rounding a frame up to whole ticks may buy a buffer for two lost packets. One for a single
				// packet must miss the inputs of the 2% × 2% that are lost twice in a row.
				var lostTwicePct float64
				if rate := s.players[0]["frame_rate"].(int); !s.peers() && rate < s.tickRate() && s.tickRate()%rate != 0 {
					lostTwicePct = 0.04
				}
				show(t, s)
				t.Logf("against %s = %d", key, s.ticks(wait))
				wantNoHigherMeans(t, func(seed int) pairs {
					return pairs{trouble: {
						figure(t, playUnshown(t, s.seeded(seed)).Metrics, trouble),
						max(lostTwicePct, figure(t, playUnshown(t, fixed.seeded(seed)).Metrics, trouble)),
					}}
				})
			})
		})
	}
}

func TestOracleR11AutomaticSettingsAddNothingWithoutLoss(t *testing.T) {
	always(t, func(t *rapid.T) {
		s, key := automatic(t, oneOf(t, "model", "lockstep", "reconciled"))
		enough, delay := 1, "remote_delay_ms.mean"
		if s.peers() {
			enough, delay = s.ampleDelay(), "input_delay_ms.mean"
		}
		chosen := figure(t, play(t, s).Metrics, delay)
		fixed := figure(t, playUnshown(t, s.with(key, enough)).Metrics, delay)
		// Anything added would be a whole tick.
		if chosen > fixed+millis(s.tick())/2 {
			t.Fatalf("%s is %g, and %g with %s = %d", delay, chosen, fixed, key, enough)
		}
	})
}

func TestOracleR12TicksAreDueByTrueTime(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := ordinary(t, allModels...)
		slowPct := 10 - between(t, "less slow", 0, 9)
		s.setAll("clock.drift_ppm", -10_000*slowPct)
		want := 1 - float64(slowPct)/100
		if s.peers() {
			s.netcode["input_delay_ticks"] = s.ampleDelay() + 1
		}
		for i, player := range play(t, s).Players {
			// The measured time cuts a frame at each end.
			within := float64(s.ticks(s.frame(i))+1) / s.ticksDue()
			if speed := figure(t, player.Metrics, "game_speed"); math.Abs(speed-want) > within {
				t.Fatalf("game_speed of %s is %g, want %g ± %.2g", player.Name, speed, want, within)
			}
		}
	})
}
