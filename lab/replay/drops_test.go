package replay_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/replay"
	"github.com/netlab/netlab/lab/scenarios"
)

// peerMatch is a match of 8 s among p1, p2 and so on, in which some go.
type peerMatch struct {
	model, route string
	players      int
	// top, netcode and tables are more lines of the scenario, and player those of some players, by their number.
	top, netcode, tables string
	player               map[int]string
}

const (
	peerSeconds = 8.0
	timeout     = "timeout = '1s'\n"
	bothWays    = "link.loss"
)

func (m peerMatch) String() string { return m.lasting(peerSeconds) }

func (m peerMatch) lasting(seconds float64) string {
	text := fmt.Sprintf("duration = '%gs'\nwarmup = '0s'\n%s", seconds, m.top)
	for player := 1; player <= m.players; player++ {
		text += fmt.Sprintf("[[player]]\nname = 'p%d'\n%s", player, m.player[player])
	}
	return text + fmt.Sprintf("[[variant]]\nmodel = %q\nroute = %q\n%s%s", m.model, m.route, m.netcode, m.tables)
}

// cut kills one of a player's link keys for good.
func cut(player, atMS int, key string) string {
	return fmt.Sprintf("[[event]]\nplayer = 'p%d'\nat = '%dms'\nfor = '1m'\n%s = '100%%'\n", player, atMS, key)
}

func eachPeerSetup(t *testing.T, test func(*testing.T, peerMatch)) {
	for _, model := range []string{"lockstep", "rollback"} {
		for _, route := range []string{"direct", "relay", "merged"} {
			t.Run(model+"/"+route, func(t *testing.T) {
				test(t, peerMatch{model: model, route: route, players: 3, top: "link.rtt = '40ms'\n", netcode: timeout})
			})
		}
	}
}

// playOut checks that every log verifies, and that those who stay have the match's hash and lost at most some seconds.
// It returns the players who were dropped.
func playOut(t *testing.T, m peerMatch, lost float64) (dropped []int, result match.Variant) {
	t.Helper()
	paths, result := record(t, m.String())
	if desync := result.Matches[0].Desync; desync != nil {
		t.Errorf("%+v in\n%s", desync, m)
	}
	for i, path := range paths {
		v := must(replay.Verify(t.Context(), path, replay.Options{}))
		drops, _ := result.Players[i].Metrics.Get("drops")
		switch {
		case v.Difference != nil || v.Cut:
			t.Errorf("p%d's log does not verify: %+v in\n%s", i+1, v, m)
		case drops > 0:
			dropped = append(dropped, i+1)
		case strings.Contains(m.player[i+1], "leave_at"):
		case v.Hash != result.Matches[0].Hash || float64(v.Ticks) < (peerSeconds-lost)*60:
			t.Errorf("p%d has the hash %s after %d ticks, and the match %s, in\n%s", i+1, v.Hash, v.Ticks, result.Matches[0].Hash, m)
		}
	}
	return dropped, result
}

func wantDropped(t *testing.T, m peerMatch, lost float64, want ...int) match.Variant {
	t.Helper()
	dropped, result := playOut(t, m, lost)
	if !slices.Equal(dropped, want) {
		t.Errorf("%v were dropped, want %v, in\n%s", dropped, want, m)
	}
	return result
}

// twoTrips is two round trips through a relay, in seconds.
const twoTrips = 0.16

func TestOracleS3PeersPlayOnWithoutOneWhoIsCutOff(t *testing.T) {
	eachPeerSetup(t, func(t *testing.T, m peerMatch) {
		m.tables = cut(3, 2000, bothWays)
		wantDropped(t, m, 1+twoTrips+1, 3)
		ticksBy := func(seconds float64) float64 {
			paths, _ := record(t, m.lasting(seconds))
			return float64(must(replay.Verify(t.Context(), paths[0], replay.Options{})).Ticks)
		}
		const recovered = 2 + 1 + twoTrips + 1
		if got, want := ticksBy(peerSeconds)-ticksBy(recovered), (peerSeconds-recovered)*60; math.Abs(got-want) > 1 {
			t.Errorf("%g ticks ran once they should have recovered, want %g", got, want)
		}
	})
}

func TestAPeerWhoseLinkIsDeadOneWayIsTheOnlyOneDropped(t *testing.T) {
	eachPeerSetup(t, func(t *testing.T, m peerMatch) {
		for _, key := range []string{"link.up.loss", "link.down.loss"} {
			for player := 1; player <= 3; player++ {
				m.tables = cut(player, 2000, key)
				wantDropped(t, m, 1.5, player)
			}
		}
	})
}

func TestPeersPlayOnWithoutTwo(t *testing.T) {
	eachPeerSetup(t, func(t *testing.T, m peerMatch) {
		m.players = 4
		// The second goes with the first, before the first is timed out, while the rest agree on that, and long after.
		for _, second := range []int{2000, 2500, 3040, 5000} {
			m.tables = cut(1, 2000, bothWays) + cut(3, second, bothWays)
			wantDropped(t, m, 2*(1+twoTrips+0.2), 1, 3)
		}
	})
}

func TestPeersWhoLeaveNeedNoTimeoutAndTheLastPlaysAlone(t *testing.T) {
	eachPeerSetup(t, func(t *testing.T, m peerMatch) {
		m.netcode, m.player = "", map[int]string{1: "leave_at = '2s'\n"}
		wantDropped(t, m, twoTrips+0.2)
		m.netcode, m.player[3] = timeout, "leave_at = '4s'\n"
		wantDropped(t, m, 2*twoTrips+0.2)
	})
}

func TestACutBetweenTwoPeersEndsTheMatchForBoth(t *testing.T) {
	eachPeerSetup(t, func(t *testing.T, m peerMatch) {
		for _, key := range []string{bothWays, "link.up.loss"} {
			m.players, m.tables = 2, cut(2, 2000, key)
			wantDropped(t, m, 0, 1, 2)
		}
	})
}

func TestAnOutageShorterThanTheTimeoutChangesNothing(t *testing.T) {
	eachPeerSetup(t, func(t *testing.T, m peerMatch) {
		m.tables = strings.Replace(cut(2, 2000, bothWays), "1m", "900ms", 1)
		with := wantDropped(t, m, 1.3)
		m.netcode = ""
		if without := wantDropped(t, m, 1.3); with.Matches[0].Hash != without.Matches[0].Hash {
			t.Error("the timeout changed the match")
		}
	})
}

// Loss and jitter leave the survivors with different last inputs of those who go, and delay the notices.
func TestPeersAgreeAfterRandomCuts(t *testing.T) {
	seeds := uint64(300)
	if testing.Short() {
		seeds = 40
	}
	for seed := range seeds {
		random := rand.New(rand.NewPCG(seed, 29))
		pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
		m := peerMatch{
			model: pick("lockstep", "rollback"), route: pick("direct", "relay", "merged"), players: 3 + random.IntN(4),
			netcode: timeout + pick("", "input_delay_ticks = 'auto'\n", "input_delay_ticks = 12\n", "input_rate = 20\n"),
			player:  map[int]string{},
		}
		m.top = fmt.Sprintf("seed = %d\ngame.name = %q\nlink = {rtt = '%dms', jitter = '%dms', loss = '%d%%', duplicate = '3%%'}\n",
			seed+1, pick("arena", "soccer"), 40+random.IntN(60), random.IntN(20), random.IntN(25))
		var want []int
		going := random.Perm(m.players)[:1+random.IntN(m.players-2)]
		for _, i := range going {
			at := 1000 + random.IntN(1500)
			if random.IntN(4) == 0 {
				m.player[i+1] = fmt.Sprintf("leave_at = '%dms'\n", at)
				continue
			}
			m.tables += cut(i+1, at, pick(bothWays, "link.up.loss", "link.down.loss"))
			want = append(want, i+1)
		}
		slices.Sort(want)
		// Nobody is cut after 2.5 s, so more ticks than that show that the rest went on.
		wantDropped(t, m, peerSeconds-2.7, want...)
	}
}

// pathsAmongFour gives each pair of four peers a link, of which those in dead lose every packet that goes that way.
func pathsAmongFour(dead map[string]string) (text string) {
	for _, pair := range []string{"12", "13", "14", "23", "24", "34"} {
		text += fmt.Sprintf("[[path]]\nbetween = ['p%c', 'p%c']\nlink.rtt = '40ms'\n", pair[0], pair[1])
		if key, ok := dead[pair]; ok {
			text += key + " = '100%'\n"
		}
	}
	return text
}

func TestDeadDirectPathsLeaveOneMatch(t *testing.T) {
	for _, model := range []string{"lockstep", "rollback"} {
		m := peerMatch{model: model, route: "direct", players: 4, netcode: timeout}
		m.tables = pathsAmongFour(map[string]string{"23": "link.up.loss"})
		wantDropped(t, m, 1.5, 2)

		m.tables = pathsAmongFour(map[string]string{"13": bothWays, "14": bothWays, "23": bothWays, "24": bothWays})
		if dropped, _ := playOut(t, m, 1.5); !slices.Equal(dropped, []int{1, 2}) && !slices.Equal(dropped, []int{3, 4}) {
			t.Errorf("%v were dropped from two halves", dropped)
		}
	}
}

func TestADesyncAmongThoseWhoStayIsStillFound(t *testing.T) {
	m := peerMatch{model: "lockstep", route: "relay", players: 3, top: "link.rtt = '40ms'\n", netcode: timeout + "bug = 'unseeded-random'\n"}
	m.tables = cut(1, 0, bothWays)
	_, result := record(t, m.String())
	if d := result.Matches[0].Desync; d == nil || !slices.Equal(d.Peers, []string{"p2", "p3"}) {
		t.Errorf("the desync is %+v", d)
	}
}

func TestPeersCannotJoinLate(t *testing.T) {
	m := peerMatch{model: "rollback", route: "relay", players: 3, player: map[int]string{2: "join_at = '1s'\n"}}
	s, err := scenarios.Parse("test.toml", []byte(m.String()))
	if err == nil {
		_, err = match.Run(t.Context(), s, match.Options{})
	}
	if err == nil || !strings.Contains(err.Error(), `"p2" has join_at, and rollback peers must all be there from the start`) {
		t.Errorf("the error is %v", err)
	}
}
