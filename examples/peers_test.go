package examples_test

import (
	"strings"
	"testing"
)

// The periods of the netplayjs game, in ms.
const (
	peerTick  = 1000.0 / 50
	peerFrame = 1000.0 / 60
)

func playPeers(t *testing.T, flags ...string) metrics {
	t.Helper()
	flags = append(flags, "--virtual", "--set", "route=direct", "--jitter", "0ms", "--duration", "15s")
	return read(t, playtest(t, netplayjs(t, ""), flags...)).Metrics
}

func TestNetplayjsShowsAPressAfterOneWay(t *testing.T) {
	const rtt = 120
	got := playPeers(t, "--rtt", "120ms")
	wantNear(t, "the round trip", got.RoundTrip, rtt, 1)
	wantNear(t, "input delay", got.Input.Mean, peerTick/2+peerFrame/2, peerFrame/4)
	wantNear(t, "remote delay", got.Remote.Mean, peerTick/2+rtt/2+peerFrame/2, peerTick/2)
	wantNear(t, "game speed", got.Speed, 1, 0.02)
	// Each input has the two peers run a round trip again between them, and the host's state has the other do so once more.
	wantNear(t, "the ticks run again for each tick", got.Rollbacks*got.Depth.Mean*peerTick/60_000, rtt/peerTick+0.5, 1)
}

// netplayjs runs at most 11 ticks past the other's newest input. So each peer runs 22 in a round trip and two waits for a tick.
func TestNetplayjsStallsOnALongRoundTrip(t *testing.T) {
	const rtt = 600
	wantNear(t, "game speed", playPeers(t, "--rtt", "600ms").Speed, 22*peerTick/(rtt+peerTick), 0.03)
}

// One input out of order would desync the peers, and one that never came would stall them.
func TestNetplayjsPeersAgreeThroughLoss(t *testing.T) {
	playtest(t, netplayjs(t, ""), "--virtual", "--set", "route=direct", "--rtt", "80ms", "--jitter", "15ms", "--loss", "5%",
		"--duration", "10s", "--budget", "game_speed >= 0.9")
}

func TestANetplayjsPeerWithOtherArithmeticDesyncs(t *testing.T) {
	game := netplayjs(t, "--import ./testdata/other-arithmetic.js")
	output := wantStatus(t, 1, playtestArgs(game, "--virtual", "--duration", "2s", "--no-report")...)
	if !strings.Contains(strings.ToLower(output), "desync") {
		t.Errorf("the playtest failed, but names no desync:\n%s", output)
	}
}
