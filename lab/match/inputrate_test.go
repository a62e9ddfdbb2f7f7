package match_test

import (
	"math"
	"strings"
	"testing"
)

func TestOracleN1FewerPacketsDelayOnlyTheOthers(t *testing.T) {
	const text = "players = 4\nseeds = 24\nduration = \"6s\"\n[link]\nrtt = \"80ms\"\n"
	type rates struct{ ticks, frames, packets int }
	each(t, []rates{{60, 60, 20}, {60, 144, 20}, {120, 120, 30}}, func(t *testing.T, c rates) {
		keys := []any{"tick_rate", c.ticks, "frame_rate", c.frames}
		every := play(t, "reconciled", text, keys...).Metrics
		paced := play(t, "reconciled", text, append(keys, "input_rate", c.packets)...)
		// The k inputs of a packet wait 0, 1, ... k - 1 ticks.
		wait := float64(c.ticks/c.packets-1) / 2 * 1000 / float64(c.ticks)
		wantNear(t, paced.Metrics, "up_pps", float64(c.packets), 0.1)
		wantNear(t, paced.Metrics, "input_delay_ms.mean", figure(t, every, "input_delay_ms.mean"), 1)
		wantNear(t, paced.Metrics, "remote_delay_ms.mean", figure(t, every, "remote_delay_ms.mean")+wait, 4)
		if got := stage(paced, "remote_delay_ms", "send_wait"); math.Abs(got-wait) > 2 {
			t.Errorf("send_wait is %g, want %g", got, wait)
		}
	})
}

func TestOnlyALostPacketIsAResend(t *testing.T) {
	each(t, []string{"naive", "lockstep", "rollback"}, func(t *testing.T, model string) {
		const text = "players = 4\n[link]\nrtt = \"40ms\"\n[netcode]\ninput_rate = 15\n"
		for loss, resends := range map[string]bool{"0%": false, "10%": true} {
			v := play(t, model, text, "link.up.loss", loss)
			wait, resend := stage(v, "remote_delay_ms", "send_wait"), stage(v, "remote_delay_ms", "resend")
			if resend > 0 != resends || math.Abs(wait-1.5*tickMS) > 5 {
				t.Errorf("at %s loss send_wait is %g and resend %g", loss, wait, resend)
			}
			wantNear(t, v.Metrics, "up_pps", 15, 0.1)
		}
	})
}

func TestInputCopiesCountsPackets(t *testing.T) {
	m := play(t, "reconciled", "", "input_rate", 20, "input_copies", 2, "link.up.loss", "20%", "duration", "200s").Metrics
	wantNear(t, m, "inputs_lost_pct", 4, binomial(0.04, 2*200*20))
}

func TestABufferAllowsForRarePackets(t *testing.T) {
	each(t, []int{1, 3, 7, 25}, func(t *testing.T, rate int) {
		m := play(t, "reconciled", "", "input_rate", rate, "server_inputs", "buffered", "link.rtt", "60ms", "warmup", "15s").Metrics
		wantNear(t, m, "inputs_late_pct", 0, 0)
	})
}

func TestAStallForAHeldInputBlamesNoPacket(t *testing.T) {
	v := play(t, "lockstep", "", "input_rate", 5, "input_delay_ticks", 4, "link.rtt", "20ms")
	var named bool
	for _, spike := range v.Spikes {
		named = named || strings.Contains(spike.Cause, "input_rate")
		if strings.Contains(spike.Cause, "longer than usual") {
			t.Errorf("on a clean link: %s", spike.Cause)
		}
	}
	if !named {
		t.Errorf("no cause names input_rate: %+v", v.Spikes)
	}
}
