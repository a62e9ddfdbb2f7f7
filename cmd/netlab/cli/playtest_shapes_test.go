package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"net"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

const circlerFrame = 10 * time.Millisecond

// circlerGame is a real game with no server of its own: circler ROLE PORT PLAYER [PEERS]. Each frame, a player moves and tells the others
// where they are, and draws them where it last heard. A peer knows them only by their addresses. A host passes everything on at once.
// An echoing peer gives the truth of the others too, in whole units, and of drifting ones p2 has p1 0.9 off from input 150 on.
// The roles spins, floods and beats are players that virtual time cannot follow, and confined runs a command with some calls forbidden.
func circlerGame() {
	args := append(os.Args[1:], "", "", "")
	role, port, me := args[0], args[1], args[2]
	if leaveTheClock(role) {
		return
	}
	own, names := "127.0.0.1:"+port, map[string]string{}
	switch role {
	case "client":
		own, names[own] = "127.0.0.1:0", "the host"
	case "peer", "echoing", "drifting":
		for peer := range strings.SplitSeq(args[3], ",") {
			name, address, _ := strings.Cut(peer, "=")
			names[address] = name
		}
	}
	conn, _ := net.ListenPacket("udp", own)
	type place struct {
		Player string
		At     [2]float64
		Input  int
	}
	var mu sync.Mutex
	drawn := map[string][2]float64{}
	tell := func(p place, except string) {
		drawn[p.Player] = p.At
		if role == "host" || role == "peer" && p.Player == me {
			tellNetlab(os.Stdout, `, "truth": {%q: [%v, %v]}, "inputs": {%[1]q: %[4]d}`, p.Player, p.At[0], p.At[1], p.Input)
		}
		if x := math.Round(p.At[0]); role == "echoing" || role == "drifting" {
			if role == "drifting" && me == "p2" && p.Player == "p1" && p.Input >= 150 {
				x += 0.9
			}
			tellNetlab(os.Stdout, `, "truth": {%q: [%v, %v]}, "inputs": {%[1]q: %[4]d}`, p.Player, x, math.Round(p.At[1]), p.Input)
		}
		message, _ := json.Marshal(p)
		for address := range maps.Keys(names) {
			if to, _ := net.ResolveUDPAddr("udp", address); address != except && (role == "host" || p.Player == me) {
				_, _ = conn.WriteTo(message, to)
			}
		}
	}
	go func() {
		for message := make([]byte, 1000); ; {
			n, from, _ := conn.ReadFrom(message)
			var p place
			_ = json.Unmarshal(message[:n], &p)
			mu.Lock()
			if role == "host" {
				names[from.String()] = p.Player
			}
			if role == "client" || names[from.String()] == p.Player {
				tell(p, from.String())
			}
			mu.Unlock()
		}
	}()
	p, heading := place{Player: me}, 0.0
	for range time.Tick(circlerFrame) {
		mu.Lock()
		if rand.IntN(30) == 0 {
			heading += 1 + 4*rand.Float64()
			tellNetlab(os.Stdout, `, "press": true`)
		}
		p.At, p.Input = [2]float64{p.At[0] + 2*math.Cos(heading), p.At[1] + 2*math.Sin(heading)}, p.Input+1
		drawn[me] = p.At
		picture, _ := json.Marshal(drawn)
		tellNetlab(os.Stdout, `, "draw": %s, "input": %d`, picture, p.Input)
		tell(p, "")
		mu.Unlock()
	}
}

func needVirtualTime(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("virtual time needs Linux on amd64")
	}
}

// The links take 10, 30 and 50 ms each way. A press shows on the first frame after its packet has come.
func TestAHostAndPeersGetTheLinksThatTheirPacketsCross(t *testing.T) {
	needVirtualTime(t)
	t.Parallel()
	const peer = "circler peer {port} {player} {peers}"
	links := []string{"--players", "3", "--jitter", "0ms", "--loss", "0%"}
	for i, rtt := range []string{"20ms", "60ms", "100ms"} {
		links = append(links, "--set", fmt.Sprintf("player.p%d.link.rtt=%s", i+1, rtt))
	}
	for name, c := range map[string]struct {
		flags []string
		// A round trip is to the host, or to the furthest peer. A flight is the mean from the two others to that player's screen.
		roundTrips, flights [3]float64
	}{
		"host": {
			append([]string{"--host", "circler host {port} {player}", "--client", "circler client {port} {player}"}, links...),
			[3]float64{0, 80, 120}, [3]float64{(40 + 60) / 2, (40 + 100) / 2, (60 + 100) / 2},
		},
		"relay": {
			append([]string{"--peer", peer}, links...),
			[3]float64{120, 160, 160}, [3]float64{(40 + 60) / 2, (40 + 80) / 2, (60 + 80) / 2},
		},
		"direct": {
			[]string{"--peer", peer, "--set", "route=direct", "--players", "3", "--rtt", "70ms", "--jitter", "0ms", "--loss", "0%"},
			[3]float64{70, 70, 70}, [3]float64{35, 35, 35},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			played := onlyVariant(t, append([]string{"playtest", "--virtual", "--duration", "4s", "--set", "warmup=1s", "--no-report"}, c.flags...)...)
			// The wait for a frame is all that the game adds.
			stages := map[string]float64{}
			for _, stage := range played.Stages["remote_delay_ms"] {
				stages[stage.Name] = stage.MeanMS
			}
			if remote, _ := played.Metrics.Get("remote_delay_ms.mean"); remote-stages["uplink"]-stages["downlink"] > 10 {
				t.Errorf("the remote delay of %v has the stages %v, want under a frame off the links", remote, stages)
			}
			for i, player := range played.Players {
				rtt, _ := player.Metrics.Get("rtt_ms")
				own, timed := player.Metrics.Get("input_delay_ms.mean")
				remote, _ := player.Metrics.Get("remote_delay_ms.mean")
				missing, _ := player.Metrics.Get("missing_pct")
				// The two others press unequally often, so the mean lies only near the middle of theirs.
				if wait := remote - c.flights[i]; rtt != c.roundTrips[i] || !timed || own > 1 || wait < -10 || wait > 20 || missing != 0 {
					t.Errorf("%s has a round trip of %v, delays of %v and %v, and misses %v%%; want %v, 0, a little over %v, and none",
						player.Name, rtt, own, remote, missing, c.roundTrips[i], c.flights[i])
				}
			}
		})
	}
}

func TestPeersThatAreUnderAUnitApartHaveDesynced(t *testing.T) {
	needVirtualTime(t)
	t.Parallel()
	for role, want := range map[string]int{"echoing": 0, "drifting": 1} {
		status, stderr := netlab(t.Context(), io.Discard, "playtest", "--virtual", "--duration", "2s", "--set", "warmup=1s", "--no-report",
			"--rtt", "40ms", "--jitter", "0ms", "--loss", "0%", "--peer", "circler "+role+" {port} {player} {peers}")
		if named := strings.Contains(stderr, "after input 150 of p1, p1 and p2 differ"); status != want || named != (want == 1) {
			t.Errorf("%s peers exit with %d, want %d: %s", role, status, want, stderr)
		}
	}
}
