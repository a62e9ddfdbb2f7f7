package match_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestOracleL1DelayIsNotRoundedToTicks(t *testing.T) {
	each(t, []int{7, 60, 1000}, func(t *testing.T, tickRate int) {
		v := play(t, "naive", `duration = "3s"`, "link.delay", "1ms", "tick_rate", tickRate)
		for _, l := range v.Links {
			if l.DelayMS.Min != 1 || l.DelayMS.Max != 1 {
				t.Errorf("%s to %s took %+v, want exactly 1 ms", l.From, l.To, l.DelayMS)
			}
		}
		wantNear(t, v.Metrics, "rtt_ms", 2, 0)
	})
}

func TestOracleL4TheResultShowsWhatOrderingCosts(t *testing.T) {
	const link = "duration = \"200s\"\nframe_rate = 100\n[link]\ndelay = \"50ms\"\njitter = \"40ms\"\n[netcode]\ntick_rate = 100\n"
	for ordered, mean := range map[bool]float64{false: 50, true: 62.8} {
		up := play(t, "naive", link, "link.ordered", ordered).Links[0]
		if up.Configured.DelayMS != 50 || up.DelayMS.Mean < mean-1 || up.DelayMS.Mean > mean+1 || (up.Reordered == 0) != ordered {
			t.Errorf("ordered %v: got %+v, want a mean near %g", ordered, up, mean)
		}
	}
}

// 100 bytes at 60 Hz are 48 kbit/s and 61.44 with headers: the headers alone are 13.44.
func TestOracleL7HeadersAreCounted(t *testing.T) {
	m := play(t, "naive", "", "snapshot_rate", 60).Metrics
	for _, way := range []string{"up", "down"} {
		wantNear(t, m, way+"_pps", 60, 0)
		wantNear(t, m, way+"_kbps", figure(t, m, way+"_payload_kbps")+61.44-48, 1e-5)
	}
}

// A bottleneck counts bytes by itself, so it checks the meter: a little above the measured rate it keeps up, and a little below it falls behind.
func TestBandwidthIsWhatTheLinkHasToCarry(t *testing.T) {
	kbps := figure(t, play(t, "naive", strafe+plainArena).Players[0].Metrics, "up_kbps")
	above := play(t, "naive", strafe+plainArena, "link.up.rate", fmt.Sprintf("%.2fkbit", kbps*1.03)).Links[0].DelayMS.Max
	below := play(t, "naive", strafe+plainArena, "link.up.rate", fmt.Sprintf("%.2fkbit", kbps*0.97)).Links[0].DelayMS.Max
	if above > 50 || below < 500 {
		t.Errorf("at 103%% of %g kbit/s the longest delay is %g ms, and at 97%% %g ms", kbps, above, below)
	}
}

func TestOracleL8PacketsAreConservedInAMatch(t *testing.T) {
	const harsh = "players = 3\n[link]\nrtt = \"300ms\"\njitter = \"60ms\"\nloss = \"9%\"\nduplicate = \"7%\"\nrate = \"20kbit\"\nqueue = \"2kB\"\n"
	each(t, models, func(t *testing.T, model string) {
		var duplicated, overflowed, inFlight int64
		for _, l := range play(t, model, harsh, "seeds", 2).Links {
			if l.Sent+l.Duplicated != l.Delivered+l.Lost+l.Overflowed+l.InFlight {
				t.Errorf("packets are not conserved: %+v", l)
			}
			duplicated, overflowed, inFlight = duplicated+l.Duplicated, overflowed+l.Overflowed, inFlight+l.InFlight
		}
		if duplicated == 0 || overflowed == 0 || inFlight == 0 {
			t.Errorf("the link was too kind: %d duplicated, %d overflowed, %d in flight", duplicated, overflowed, inFlight)
		}
	})
}

func TestOracleL8NothingCrossesADeadLink(t *testing.T) {
	each(t, models, func(t *testing.T, model string) {
		v := play(t, model, "", "link.loss", "100%")
		for _, l := range v.Links {
			if l.Delivered != 0 || l.Lost != l.Sent {
				t.Errorf("%+v", l)
			}
		}
		wantNear(t, v.Metrics, "remote_delay_ms.n", 0, 0)
		wantNear(t, v.Metrics, "own_error.n", 0, 0) // not an error of zero, which would look perfect
		if _, ok := v.Metrics.Get("rtt_ms"); ok || !strings.HasPrefix(v.Notes[0], "Dead link") {
			t.Errorf("rtt_ms present: %v; notes: %q", ok, v.Notes)
		}
		if model == "naive" || isPeer(model) {
			wantNear(t, v.Metrics, "presses_unseen_pct", 100, 0)
		}
	})
}
