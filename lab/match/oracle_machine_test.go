package match_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/match"
)

func wantClose(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if math.Abs(got-want) > within {
		t.Errorf("%s = %g, want %g ± %g", what, got, want, within)
	}
}

// stageOf returns the mean ms of one stage of a delay, which is 0 if the results leave it out.
func stageOf(v match.Variant, delay, name string) float64 {
	for _, s := range v.Stages[delay] {
		if s.Name == name {
			return s.MeanMS
		}
	}
	return 0
}

func wantCause(t *testing.T, v match.Variant, kind, words string) {
	t.Helper()
	i := slices.IndexFunc(v.Spikes, func(s match.Spike) bool { return s.Kind == kind })
	if i < 0 || !strings.Contains(v.Spikes[i].Cause, words) {
		t.Errorf("the worst %s is not blamed on %q: %+v", kind, words, v.Spikes)
	}
}

func TestOracleS1ADeadLinkIsSilentForAsLong(t *testing.T) {
	const snapshotMS = 50
	each(t, []string{"link", "link.up", "link.down"}, func(t *testing.T, side string) {
		text := "link.rtt = '80ms'\n[[event]]\nat = '2s'\nfor = '1300ms'\nplayer = 'p1'\n" + side + ".loss = '100%'"
		for _, model := range []string{"reconciled", "rollback"} {
			v := play(t, model, text, "duration", "5s")
			wantBetween(t, v.Players[0].Metrics, "longest_silence_ms", 1300, 1300+2*snapshotMS)
			if !isPeer(model) {
				wantNear(t, v.Players[1].Metrics, "longest_silence_ms", snapshotMS, 0.001)
			}
		}
	})
}

func TestASilenceCountsOnlyInTheMeasuredTime(t *testing.T) {
	v := play(t, "naive", "duration = '3s'\nlink.loss = '100%'")
	wantNear(t, v.Metrics, "longest_silence_ms", 3000, 0)
}

// The server hears a joiner's last dials, 100 ms apart, once that player is already in the game.
func TestTheHandshakeOfAJoinIsNoSilence(t *testing.T) {
	const snapshotMS = 50
	const text = "duration = '6s'\nlink.rtt = '600ms'\n[[player]]\nname = 'late'\njoin_at = '1s'\n[[player]]\nname = 'a'\n"
	wantBetween(t, play(t, "reconciled", text).Players[0].Metrics, "longest_silence_ms", snapshotMS, 100+tickMS)
	v := play(t, "reconciled", text+"[[event]]\nat = '3s'\nfor = '1s'\nlink.loss = '100%'")
	wantBetween(t, v.Players[0].Metrics, "longest_silence_ms", 1000, 1000+2*snapshotMS)
}

func TestOracleS4SnapshotsQueueInTheUploadAndTakeTurns(t *testing.T) {
	const players, kbps = 5, 400.0
	v := play(t, "naive", plainArena, "players", players, "duration", "8s", "link.rtt", "40ms", "netcode.delta", false, "server.upload", "400kbit")
	// All snapshots are nearly of one size, so the bandwidth gives it.
	each := figure(t, v.Metrics, "down_kbps") / figure(t, v.Metrics, "down_pps") / kbps * 1000
	for _, l := range v.Links {
		if l.From == "server" {
			wantClose(t, "the delay to "+l.To, l.DelayMS.Mean, 20+(players+1)/2*each, each/20)
		} else {
			wantClose(t, "the delay from "+l.From, l.DelayMS.Max, 20, 0)
		}
	}
}

func TestOtherTrafficFillsTheServersUpload(t *testing.T) {
	text := "[server]\nupload = '1Mbit'\nqueue = '25kB'\n[[event]]\nat = '1s'\nfor = '3s'\nserver.cross_traffic = '1.2Mbit'"
	v := play(t, "naive", text, "duration", "6s", "link.rtt", "40ms")
	for _, l := range v.Links {
		if l.From == "server" {
			wantClose(t, "the longest delay to "+l.To, l.DelayMS.Max, 20+25*8, 24) // two packets of 1,500 bytes
		}
	}
	wantCause(t, v, "input_delay_ms", "upload")
}

func TestOracleS6ATickTakesItsTime(t *testing.T) {
	base := []any{"seeds", 20, "duration", "4s", "link.rtt", "60ms"}
	perfect, slow := play(t, "naive", plainArena, base...), play(t, "naive", plainArena, append(base, "server.tick_time", "4ms")...)
	wantNear(t, slow.Metrics, "input_delay_ms.mean", figure(t, perfect.Metrics, "input_delay_ms.mean")+4, 1.5)
	wantNear(t, slow.Metrics, "game_speed", figure(t, perfect.Metrics, "game_speed"), 0)
	wantClose(t, "the stage", stageOf(slow, "input_delay_ms", "tick_time"), 4, 0)
}

func TestOracleS6LongTicksSlowTheGame(t *testing.T) {
	each(t, []string{"arrival", "buffered"}, func(t *testing.T, inputs string) {
		v := play(t, "reconciled", plainArena, "duration", "10s", "link.rtt", "60ms", "server.tick_time", "25ms", "netcode.server_inputs", inputs)
		wantNear(t, v.Metrics, "game_speed", 0.667, 0.01)
		// A snapshot is 25 + 30 ms old when it comes, and the next comes three ticks later.
		wantBetween(t, v.Metrics, "staleness_ms.max", 55, 55+75)
		wantCause(t, v, "remote_delay_ms", "a tick took 25 ms")
	})
}

func TestAServersHitchStopsTheWorld(t *testing.T) {
	const hitch = "[[event]]\nat = '2s'\nfor = '1s'\nhitch = true\n"
	each(t, []string{hitch + "player = 'server'", "server.host = 'p1'\n" + hitch + "player = 'p1'"}, func(t *testing.T, text string) {
		v := play(t, "naive", text, "duration", "5s")
		for _, p := range v.Players {
			wantNear(t, p.Metrics, "game_speed", 0.8, 0.01)
		}
		wantBetween(t, v.Players[1].Metrics, "longest_silence_ms", 1000, 1100)
		wantCause(t, v, "input_delay_ms", "froze for 1000 ms")
	})
	v := play(t, "naive", "duration = '4s'\n[[event]]\nat = '3s'\nfor = '1m'\nhitch = true\nplayer = 'server'")
	wantNear(t, v.Metrics, "game_speed", 0.75, 0.01)
}

const hostAndGuests = plainArena + `
[server]
host = "host"
[[player]]
name = "near"
link.rtt = "20ms"
[[player]]
name = "host"
link.rtt = "60ms"
[[player]]
name = "far"
link.rtt = "100ms"
`

func TestAHostHasNoLinkAndTheOthersCrossTheirs(t *testing.T) {
	v := play(t, "naive", hostAndGuests, "duration", "10s", "netcode.snapshot_rate", 60)
	near, host, far := v.Players[0].Metrics, v.Players[1].Metrics, v.Players[2].Metrics
	wantNear(t, near, "rtt_ms", 20+60, 0)
	wantNear(t, far, "rtt_ms", 100+60, 0)
	wantBetween(t, host, "input_delay_ms.mean", 0, 3*tickMS)
	wantBetween(t, far, "input_delay_ms.mean", 160, 160+3*tickMS)
	wantNear(t, host, "up_kbps", figure(t, near, "down_kbps")+figure(t, far, "down_kbps"), 0.2)
	wantNear(t, host, "down_pps", 2*60, 0.2)
	wantNear(t, v.Metrics, "snapshots_incomplete_pct", 0, 0)
	for _, name := range []string{"rtt_ms", "longest_silence_ms"} {
		if _, has := host.Get(name); has {
			t.Errorf("the host has a %s", name)
		}
	}
}

func TestAHostsBadLinkHurtsEveryoneElse(t *testing.T) {
	v := play(t, "naive", hostAndGuests, "player.host.link.up.loss", "20%", "player.far.link.down.loss", "50%")
	for i, lost := range []float64{0.2, 0, 1 - 0.8*0.5} {
		wantNear(t, v.Players[i].Metrics, "snapshots_incomplete_pct", 100*lost, binomial(lost, 600))
	}
	v = play(t, "naive", hostAndGuests+"[[event]]\nat = '2s'\nfor = '1s'\nplayer = 'host'\nlink.down.loss = '100%'", "duration", "5s")
	wantBetween(t, v.Players[2].Metrics, "longest_silence_ms", 1000, 1000+2*tickMS)
	wantCause(t, v, "input_delay_ms", "from internet to host")
}

func TestOracleS7DevicesAddToBothDelays(t *testing.T) {
	each(t, models, func(t *testing.T, model string) {
		base := []any{"duration", "4s", "link.rtt", "60ms"}
		bare, v := play(t, model, plainArena, base...), play(t, model, plainArena, append(base, "device.input", "10ms", "device.display", "20ms")...)
		for _, delay := range []string{"input_delay_ms", "remote_delay_ms"} {
			wantNear(t, v.Metrics, delay+".mean", figure(t, bare.Metrics, delay+".mean")+30, 0.001)
			wantClose(t, "the stage", stageOf(v, delay, "device"), 30, 0)
			wantClose(t, "the wait for frames", stageOf(v, delay, "frame_wait"), stageOf(bare, delay, "frame_wait"), 0)
		}
	})
}

func TestAPressMeetsItsPlayersControlsAndItsViewersDisplay(t *testing.T) {
	const players = "duration = '5s'\n[[player]]\nname = 'a'\n[[player]]\nname = 'b'\n"
	bare, v := play(t, "reconciled", players), play(t, "reconciled", players+"device.input = '10ms'\ndevice.display = '40ms'")
	for name, added := range map[string][2]float64{
		"input_delay_ms.mean": {0, 50}, "remote_delay_ms.mean": {10, 40}, "peeker_advantage_ms": {-50, 50},
	} {
		for i, p := range v.Players {
			wantNear(t, p.Metrics, name, figure(t, bare.Players[i].Metrics, name)+added[i], 0.001)
		}
	}
}

func TestOracleS10OverheadIsPaidOnEachPacket(t *testing.T) {
	each(t, models, func(t *testing.T, model string) {
		bare, v := play(t, model, "duration = '4s'").Metrics, play(t, model, "duration = '4s'\nnetcode.packet_overhead = '24B'").Metrics
		for _, way := range []string{"up", "down"} {
			wantNear(t, v, way+"_kbps", figure(t, bare, way+"_kbps")+figure(t, bare, way+"_pps")*0.192, 0.001)
			wantNear(t, v, way+"_payload_kbps", figure(t, bare, way+"_payload_kbps"), 0)
		}
	})
	// At 1 Mbit/s, 100 bytes more take 0.8 ms more each way.
	const limited = "duration = '4s'\nlink.rate = '1Mbit'\n"
	bare := figure(t, play(t, "naive", limited).Metrics, "rtt_ms")
	wantNear(t, play(t, "naive", limited+"netcode.packet_overhead = '100B'").Metrics, "rtt_ms", bare+1.6, 0.02)
}

func TestOracleQ4RiotsSumForValorant(t *testing.T) {
	const valorant = `link.rtt = "35ms"
[netcode]
tick_rate = 128
snapshot_rate = 128
interp_delay = "7.8125ms"
server_inputs = "buffered"
input_buffer_ticks = 0
`
	for frames, published := range map[int]float64{60: 67.3, 144: 57.6} {
		v := play(t, "reconciled", valorant, "frame_rate", frames, "seeds", 20, "duration", "5s")
		wantNear(t, v.Metrics, "remote_delay_ms.mean", published, 3)
	}
}

func TestAPlayerIsNotSilentBeforeJoiningOrAfterLeaving(t *testing.T) {
	v := play(t, "reconciled", "duration = '6s'\nlink.rtt = '60ms'\n[[player]]\nname = 'a'\n[[player]]\nname = 'b'\njoin_at = '2s'\nleave_at = '4s'")
	// The longest wait is that for the first answer.
	wantBetween(t, v.Players[1].Metrics, "longest_silence_ms", 60, 60+50+2*tickMS)
	present := 2 - figure(t, v.Players[1].Metrics, "join_ms.max")/1000
	wantClose(t, "the server's packets a second", v.Server.OutPPS, 20+20*present/6, 2.0/6) // a packet at each end
}

func TestAnOverloadHitsEveryPlayerUnlessTheTicksStillFit(t *testing.T) {
	for tickTime, hit := range map[string]int{"16ms": 0, "18ms": 2} {
		v := play(t, "reconciled", "duration = '9s'\n[[event]]\nat = '5s'\nfor = '1s'\nserver.tick_time = '"+tickTime+"'")
		late := 0
		for _, h := range v.Events[0].Hits {
			if ms, found := h.Worst["server_late_ms"]; found {
				late++
				wantClose(t, "a tick's lateness", ms, 18-tickMS, 0.002)
			}
		}
		if late != hit {
			t.Errorf("ticks of %s slow %d players, want %d", tickTime, late, hit)
		}
	}
}

func TestASlowHostAllocatesNothing(t *testing.T) {
	s := scenario(t, hostAndGuests, "variants", "reconciled", "duration", "1h", "server.tick_time", "20ms", "server.upload", "1Mbit")
	m, err := match.New(s, "reconciled", 1, match.Hooks{})
	if err != nil {
		t.Fatal(err)
	}
	at := 6 * time.Minute
	if allocations := testing.AllocsPerRun(100, func() { err, at = m.Advance(at), at+time.Second }); err != nil || allocations > 0 {
		t.Errorf("%g allocations a simulated second; error %v", allocations, err)
	}
}

func TestAServersMachineIsRefusedWhereItWouldDoNothing(t *testing.T) {
	const quic = "\nnetcode.transport = 'quic-datagram'"
	for text, want := range map[string]string{
		"server.tick_time = '4ms'":                               `variant "lockstep"`,
		"[[event]]\nfor = '1s'\nserver.tick_time = '4ms'":        "test.toml:3",
		"[[event]]\nfor = '1s'\nplayer = 'server'\nhitch = true": "test.toml:3",
		"server.host = 'p1'":                                     "server.host is for naive",
		"server.upload = '1Mbit'":                                "netcodes with a server",
		"server.upload = '1Mbit'" + quic:                         `needs transport = "udp"`,
		"server.host = 'p1'" + quic:                              `needs transport = "udp"`,
		"server.host = 'p1'\nclock.drift_ppm = 50":               "cannot drift",
	} {
		_, err := match.New(scenario(t, text), "naive", 1, match.Hooks{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q in it", text, err, want)
		}
	}
}

func TestThePeekersAdvantageIsInTrueTimeOnASlowServer(t *testing.T) {
	v := play(t, "reconciled", plainArena, "netcode.remote", "snap", "netcode.snapshot_rate", 60, "link.rtt", "600ms", "server.tick_time", "25ms")
	wantBetween(t, v.Metrics, "peeker_advantage_ms", 600, 600+4*25)
}
