package examples_test

import (
	"fmt"
	"strings"
	"testing"
)

// The periods of the netplayjs game, in ms.
const (
	peerTick  = 1000.0 / 50
	peerFrame = 1000.0 / 60
)

const peerSeconds = 15

func playPeers(t *testing.T, flags ...string) metrics {
	t.Helper()
	flags = append(flags, "--virtual", "--set", "route=direct", "--jitter", "0ms", "--duration", fmt.Sprint(peerSeconds, "s"))
	return read(t, playtest(t, netplayjs(t, ""), flags...)).Metrics
}

func TestNetplayjsShowsAPressAfterOneWay(t *testing.T) {
	const rtt = 120
	got := playPeers(t, "--rtt", "120ms")
	wantNear(t, "the round trip", got.RoundTrip, rtt, 1)
	wantNear(t, "input delay", got.Input.Mean, peerTick/2+peerFrame/2, peerFrame/4)
	wantNear(t, "remote delay", got.Remote.Mean, peerTick/2+rtt/2+peerFrame/2, peerTick/2)
	wantNear(t, "game speed", got.Speed, 1, 0.02)
	// For each tick, the two peers' rollbacks add up to a round trip. The host's state costs the other peer a second one.
	const ticks = 2 * peerSeconds * 1000 / peerTick
	wantNear(t, "the count of ticks run again for each new one", got.Depth.N*got.Depth.Mean/ticks, rtt/peerTick+0.5, 1)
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
