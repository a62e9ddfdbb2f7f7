package match_test

import (
	"fmt"
	"math"
	"testing"
	"time"
)

type rates struct{ ticks, frames int }

func (r rates) sets(more ...any) []any {
	return append([]any{"players", 2, "tick_rate", r.ticks, "frame_rate", r.frames, "link.rtt", "60ms"}, more...)
}

var unevenRates = []rates{{60, 60}, {10, 144}, {64, 60}, {100, 144}, {120, 30}, {128, 30}}

func hitchOf(length float64) string {
	return fmt.Sprintf("[[event]]\nat = \"2s\"\nfor = %q\nplayer = \"p1\"\nhitch = true\n", ms(length))
}

// Three frames are missed. One input is in hand, so the server has to guess two.
func TestAShortHitchCostsOnlyTheInputsThatTheBufferLacked(t *testing.T) {
	m := play(t, "reconciled", buffered+hitchOf(50), "link.rtt", "60ms", "duration", "10s", "seeds", 10).Players[0].Metrics
	wantNear(t, m, "inputs_lost_pct", 100*2.0/600, 0.001)
}

func TestABufferedClientCatchesUpAfterAHitch(t *testing.T) {
	each(t, unevenRates, func(t *testing.T, r rates) {
		for _, depth := range []any{"auto", 0} {
			for _, length := range []float64{30, 110, 240, 2000} {
				v := play(t, "reconciled", buffered+hitchOf(length), r.sets("duration", "10s", "input_buffer_ticks", depth)...)
				// The server stops guessing, so a long hitch loses no more than a short one.
				mostLost := (min(length, 250)/1000+1/float64(r.frames))*float64(r.ticks) + 2
				wantBetween(t, v.Players[0].Metrics, "inputs_lost_pct", 0, 100*mostLost/float64(10*r.ticks))
				wantNear(t, v.Players[1].Metrics, "inputs_lost_pct", 0, 0)
			}
		}
	})
}

func TestTheBufferIsBackAtItsDepthSoonAfterTrouble(t *testing.T) {
	each(t, unevenRates, func(t *testing.T, r rates) {
		for _, trouble := range []string{"hitch = true", `link.up.loss = "100%"`} {
			for _, length := range []string{"300ms", "2s"} {
				event := fmt.Sprintf("[[event]]\nat = \"2s\"\nfor = %q\n%s\n", length, trouble)
				_, depths := watch(t, "server_buffer_ticks", "naive", buffered+event, r.sets("duration", "10s")...)
				early, before, _ := during(depths, 0, 4*time.Second)
				late, after, _ := during(depths, 11*time.Second, time.Hour)
				if change := after/float64(late) - before/float64(early); !(math.Abs(change) <= 1) {
					t.Errorf("%s for %s changed the depth by %g ticks", trouble, length, change)
				}
			}
		}
	})
}

// An input is late only if its packet and the next are both lost: 0.04% of them, where 2% are without cover.
func TestAnAutomaticBufferCoversALostPacketAtAnyFrameRate(t *testing.T) {
	each(t, unevenRates, func(t *testing.T, r rates) {
		m := play(t, "naive", buffered, r.sets("link.loss", "2%", "warmup", "10s", "duration", "60s", "seeds", 2)...).Metrics
		packets := float64(2 * 2 * 60 * min(r.ticks, r.frames))
		wantBetween(t, m, "inputs_late_pct", 0, 0.04+binomial(0.0004, packets))
	})
}

func TestAnAutomaticBufferAddsNothingThatCannotHelp(t *testing.T) {
	cases := map[string][]any{"no loss": nil, "no copies": {"link.loss", "2%", "input_copies", 1}, "snapshots lost": {"link.down.loss", "2%"}}
	for name, sets := range cases {
		t.Run(name, func(t *testing.T) {
			sets = rates{120, 30}.sets(append(sets, "warmup", "5s", "duration", "10s")...)
			one := play(t, "naive", buffered, append(sets, "input_buffer_ticks", 1)...).Metrics
			auto := play(t, "naive", buffered, sets...).Metrics
			wantNear(t, auto, "server_buffer_ticks.mean", figure(t, one, "server_buffer_ticks.mean"), 0.01)
		})
	}
}

func TestNoInputIsLateOnAPerfectLinkEvenWithNoBuffer(t *testing.T) {
	each(t, unevenRates, func(t *testing.T, r rates) {
		m := play(t, "naive", buffered, r.sets("input_buffer_ticks", 0, "link.rtt", "200ms", "duration", "3s", "seeds", 30)...).Metrics
		wantNear(t, m, "inputs_late_pct", 0, 0)
	})
}

// Inputs wait unequally for their frames here, which is not jitter.
func TestAnAutomaticBufferIsOneTickOnAPerfectLink(t *testing.T) {
	each(t, []rates{{60, 90}, {95, 30}, {90, 60}}, func(t *testing.T, r rates) {
		sets := r.sets("duration", "5s", "seeds", 10)
		one := play(t, "naive", buffered, append(sets, "input_buffer_ticks", 1)...).Metrics
		auto := play(t, "naive", buffered, sets...).Metrics
		wantNear(t, auto, "server_buffer_ticks.mean", figure(t, one, "server_buffer_ticks.mean"), 0.1)
	})
}
