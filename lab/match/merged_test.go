package match_test

import (
	"math"
	"strings"
	"testing"
)

var peerModels = []string{"lockstep", "rollback"}

func TestOracleN5ATurnServerSendsOnePacketATick(t *testing.T) {
	const text = "players = 8\nduration = \"8s\"\n[game]\nname = \"rts\"\nunits = 80\n[link]\nrtt = \"60ms\"\njitter = \"5ms\"\nloss = \"2%\"\n"
	each(t, peerModels, func(t *testing.T, model string) {
		relayed, merged := play(t, model, text), play(t, model, text, "route", "merged")
		wantNear(t, merged.Metrics, "down_pps", 60, 1)
		wantBetween(t, merged.Metrics, "down_kbps", 1, 0.6*figure(t, relayed.Metrics, "down_kbps"))
		wantBetween(t, merged.Metrics, "game_speed", 0.98, 1.01)
		if desync := merged.Matches[0].Desync; desync != nil {
			t.Errorf("%+v", desync)
		}
	})
}

func TestATurnsStagesAreEachPlayersOwn(t *testing.T) {
	// Inputs reach the server at 3 + 10 and 3 + 24 ms past a multiple of 20, and so wait 7 and 13 ms.
	const text = "script = \"move right 370ms; move left 370ms\"\nframe_rate = 50\nclock.phase = \"3ms\"\n" +
		"[netcode]\nroute = \"merged\"\ntick_rate = 50\ninput_delay_ticks = 12\n[link]\ndown.delay = \"30ms\"\n" +
		"[[player]]\nname = \"near\"\ncount = 3\nlink.up.delay = \"10ms\"\n[[player]]\nname = \"far\"\nlink.up.delay = \"24ms\"\n"
	each(t, []string{"", "link.up.loss", "link.down.loss"}, func(t *testing.T, lossy string) {
		var keys []any
		resend := 0.0
		if lossy != "" {
			keys, resend = []any{lossy, "20%", "duration", "120s"}, 20*0.2/0.8
		}
		v := play(t, "lockstep", text, keys...)
		for name, want := range map[string]float64{"uplink": 13.5, "server_buffer": 8.5, "downlink": 30} {
			if got := stage(v, "remote_delay_ms", name); math.Abs(got-want) > 0.01 {
				t.Errorf("%s is %g, want %g", name, got, want)
			}
		}
		if got := stage(v, "remote_delay_ms", "resend"); math.Abs(got-resend) > resend/4 {
			t.Errorf("resend is %g, want %g", got, resend)
		}
	})
}

func TestATurnServerOutlastsAnOutage(t *testing.T) {
	each(t, []string{"up", "down"}, func(t *testing.T, way string) {
		text := "players = 4\nduration = \"30s\"\n[link]\nrtt = \"40ms\"\n[netcode]\nroute = \"merged\"\n" +
			"[[event]]\nat = \"2s\"\nfor = \"15s\"\nplayer = \"p3\"\nlink." + way + ".loss = \"100%\"\n"
		for _, model := range peerModels {
			v := play(t, model, text)
			wantNear(t, v.Metrics, "game_speed", 0.5, 0.02)
			if v.Matches[0].Desync != nil || v.Stalls[0].WaitedFor != "p3" || v.Stalls[0].SharePct < 99 {
				t.Errorf("%s: desync %+v, stalls %+v", model, v.Matches[0].Desync, v.Stalls)
			}
			var named bool
			for _, spike := range v.Spikes {
				named = named || strings.Contains(spike.Cause, map[string]string{"up": "(p3's input ", "down": "(turn "}[way])
			}
			if !named {
				t.Errorf("%s: no cause names the lost packets: %+v", model, v.Spikes)
			}
		}
	})
}

func TestChecksumsCrossATurnServer(t *testing.T) {
	d := play(t, "lockstep", "players = 3\nduration = \"10s\"\n", "route", "merged", "bug", "unseeded-random").Matches[0].Desync
	if d == nil || d.NoticedTick < d.Tick || d.NoticedTick > d.Tick+30 {
		t.Errorf("%+v, want it noticed within half a second", d)
	}
}

func TestEachPeerHasItsOwnInputDelay(t *testing.T) {
	const text = "warmup = \"3s\"\nduration = \"10s\"\nclock.phase = \"0ms\"\n[link]\nrtt = \"20ms\"\n[netcode]\ninput_delay_ticks = 5\n" +
		"[[player]]\nname = \"slow\"\ninput_delay_ticks = 90\n[[player]]\nname = \"plain\"\n[[player]]\nname = \"auto\"\ninput_delay_ticks = \"auto\"\n"
	// The path is 10 or 20 ms, a frame reads the input, and a turn takes a tick more.
	for route, auto := range map[string]float64{"direct": 2, "relay": 3, "merged": 4} {
		for _, model := range peerModels {
			v := play(t, model, text, "route", route)
			auto := auto
			if model == "rollback" { // its guesses cover so short a path
				auto = 0
			}
			for i, ticks := range []float64{90, 5, auto} {
				wantBetween(t, v.Players[i].Metrics, "input_delay_ms.min", ticks*tickMS-0.001, (ticks+1)*tickMS)
				wantBetween(t, v.Players[i].Metrics, "input_delay_ms.max", ticks*tickMS, (ticks+1)*tickMS)
			}
			wantNear(t, v.Metrics, "stall_pct", 0, 0)
			if desync := v.Matches[0].Desync; desync != nil {
				t.Errorf("%s, %s: %+v", model, route, desync)
			}
		}
	}
}
