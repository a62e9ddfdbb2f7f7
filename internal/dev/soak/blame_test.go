package soak

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/netlab/netlab/lab/match"
)

// stallFree draws peers whose input delay is enough for a clean link.
func stallFree(t *rapid.T) setup {
	s := ordinary(t, peerModels...)
	s.netcode["input_delay_ticks"] = s.ampleDelay()
	s.netcode["time_sync"] = oneOf(t, "time sync", true, false)
	return s
}

func blamed(v match.Variant, player string) (ticks, sharePct float64) {
	for _, stall := range v.Stalls {
		if stall.WaitedFor == player {
			ticks += float64(stall.Ticks)
			sharePct += stall.SharePct
		}
	}
	return ticks, sharePct
}

func TestOracleR5TheOneBadLinkGetsTheBlame(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := stallFree(t).with("route", oneOf(t, "server", "relay", "merged"))
		s.netcode["input_delay_ticks"] = s.ampleDelay()
		bad := between(t, "bad player", 0, len(s.players)-1)
		way := oneOf(t, "way", "link.down.", "link.up.", "link.")
		// Longer than any delay and window here, so that there are stalls to share out.
		event := keys{"at": time.Second, "for": 1500 * ms, "player": s.name(bad)}
		switch oneOf(t, "trouble", "outage", "bursts", "loss", "jitter", "slow spell", "hitch") {
		case "outage":
			event[way+"loss"] = "100%"
		case "bursts":
			event["for"], event[way+"loss"], event[way+"burst"] = 8*time.Second, "20%", 300*ms
		case "loss":
			event["for"], event[way+"loss"] = 8*time.Second, "40%"
		case "jitter":
			event["for"], event[way+"jitter"] = 8*time.Second, 200*ms
		case "slow spell":
			event[way+"delay"] = time.Second
		case "hitch":
			event["hitch"] = true
		}
		if len(playUnshown(t, s).Stalls) > 0 {
			t.Skip("without time sync, a late starter causes stalls of their own")
		}
		if event["for"] == 1500*ms && oneOf(t, "repeats", false, true) {
			event["every"] = span(t, "every", 2000, 5000)
		}
		s.events = []keys{event}

		v := play(t, s)
		if len(v.Stalls) == 0 {
			t.Skip("the delay and the window hid the trouble")
		}
		if _, share := blamed(v, s.name(bad)); share < 90 {
			t.Fatalf("%s has %g%% of the stalls, want at least 90: %+v", s.name(bad), share, v.Stalls)
		}
	})
}

func TestOracleR5EqualLinksShareTheBlame(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := stallFree(t)
		s.top["warmup"], s.top["duration"] = time.Second, 5*time.Second
		s.setAll("frame_rate", s.players[0]["frame_rate"])
		s.leavePhasesToSeed()
		if oneOf(t, "bursts", true, false) {
			s.top["link.loss"], s.top["link.burst"] = "10%", 200*ms
		} else {
			s.netcode["input_delay_ticks"] = s.ticks(s.path()) / 2 // too short, so that everyone waits for everyone
		}
		show(t, s)
		wantSameMeans(t, func(seed int) pairs {
			v := playUnshown(t, s.seeded(seed))
			first, _ := blamed(v, s.name(0))
			last, _ := blamed(v, s.name(len(s.players)-1))
			return pairs{"the ticks blamed on the first player and on the last": {first, last}}
		})
	})
}

func TestOracleR6APlaceInTheFileChangesNothing(t *testing.T) {
	always(t, func(t *rapid.T) {
		s := ordinary(t, allModels...)
		s.top["warmup"], s.top["duration"] = time.Second, 4*time.Second
		s.anyNetcode(t)
		s.anyMachines(t)
		s.anyWeather(t)
		if !s.peers() {
			s.top["server.upload"] = oneOf(t, "upload", "0bit", "1Mbit")
		}
		s.leavePhasesToSeed()
		// Bots and walls would make a player's starting place matter.
		s.setAll("script", "move right 170ms; wait 90ms; move left 170ms; wait 130ms")
		way := oneOf(t, "way", "link.down.", "link.up.")
		s.events = []keys{{"for": s.duration(), "player": "p1", way + "loss": "20%", way + "burst": 300 * ms}}
		other := between(t, "other", 1, len(s.players)-1)
		swapped := s.clone()
		swapped.players[0], swapped.players[other] = swapped.players[other], swapped.players[0]
		show(t, s)
		t.Logf("against the same with p1 and %s swapped", s.name(other))

		wantSameMeans(t, func(seed int) pairs {
			both := pairs{}
			for side, order := range []setup{s, swapped} {
				for name, value := range figuresOf(playUnshown(t, order.seeded(seed)), "p1", s.name(other)) {
					pair := both[name]
					pair[side] = value
					both[name] = pair
				}
			}
			return both
		})
	})
}

// figuresOf returns the main figures of some players. One that is absent counts as 0.
func figuresOf(v match.Variant, players ...string) map[string]float64 {
	figures := map[string]float64{}
	for _, player := range v.Players {
		if !slices.Contains(players, player.Name) {
			continue
		}
		for _, name := range []string{
			"input_delay_ms.mean", "remote_delay_ms.mean", "own_error.mean", "remote_error.mean", "remote_jump.mean",
			"game_speed", "frozen_pct", "stall_pct", "inputs_lost_pct", "rollback_depth.mean",
		} {
			figures[name+" of "+player.Name], _ = player.Metrics.Get(name)
		}
		figures["the ticks blamed on "+player.Name], _ = blamed(v, player.Name)
	}
	return figures
}
