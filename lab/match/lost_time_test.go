package match_test

import (
	"fmt"
	"testing"
)

func TestAServerHitchFreezesScreensOnlyForAsLongAsItLasts(t *testing.T) {
	const durationMS, slackMS = 8000, 100
	for _, machine := range []string{"server", "p1"} {
		for _, hitchMS := range []float64{200, 300, 3000} {
			t.Run(fmt.Sprint(machine, hitchMS), func(t *testing.T) {
				text := fmt.Sprintf("link.rtt = '60ms'\n[[event]]\nat = '1s'\nfor = '%gms'\nplayer = '%s'\nhitch = true", hitchMS, machine)
				if machine != "server" {
					text = "server.host = 'p1'\n" + text
				}
				v := play(t, "reconciled", text, "duration", "8s")
				wantNear(t, v.Players[1].Metrics, "frozen_pct", 100*hitchMS/durationMS, 100.0*slackMS/durationMS)
			})
		}
	}
}

func TestLongTicksFreezeScreensOnlyForTheTimeThatTheyLose(t *testing.T) {
	// Four ticks take two seconds of the eight, in place of a fifteenth of one.
	v := play(t, "reconciled", "link.rtt = '60ms'\n[[event]]\nat = '1s'\nfor = '2s'\nserver.tick_time = '500ms'", "duration", "8s")
	wantNear(t, v.Players[1].Metrics, "frozen_pct", 100*(2-4.0/60)/8, 1.25)
}

func TestBandwidthCountsWhatIsDroppedOnTheFirstOfTwoLinks(t *testing.T) {
	const hosted = "server.host = 'h'\nnetcode.delta = false\nduration = '4s'\nlink.rtt = '40ms'\n[[player]]\nname = 'h'\n%s\n[[player]]\nname = 'g'\n%s"
	clean := play(t, "naive", fmt.Sprintf(hosted, "", ""))
	for _, fault := range []string{"link.up.loss = '100%'", "link.up.rate = '4kbit'"} {
		guest := play(t, "naive", fmt.Sprintf(hosted, fault, "")).Players[1].Metrics
		wantNear(t, guest, "down_pps", 20, 0.001)
		want := figure(t, clean.Players[1].Metrics, "down_kbps")
		wantNear(t, guest, "down_kbps", want, want/10)

		host := play(t, "naive", fmt.Sprintf(hosted, "", fault)).Players[0].Metrics
		wantNear(t, host, "down_pps", 60, 0.001)
	}
}
