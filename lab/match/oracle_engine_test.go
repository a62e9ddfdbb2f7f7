package match_test

import "testing"

// quake is ioquake3 1.36 with com_maxfps 125, sv_fps 20, cl_packetdup 1 and cl_maxpackets 125.
// Its interpolation delay was measured on the engine too.
const quake = `
seeds = 10
frame_rate = 125
[link]
rtt = "100ms"
[netcode]
tick_rate = 125
snapshot_rate = 20
input_copies = 2
interp_delay = "52.5ms"
`

// The expected figures were measured on OpenArena 0.8.8, with two clients behind netlab's proxy.
func TestOracleQ1ACleanLinkMeasuresAsInIoquake3(t *testing.T) {
	m := play(t, "reconciled", quake).Metrics
	wantNear(t, m, "remote_delay_ms.mean", 168.0, 6)
	wantNear(t, m, "pending_inputs.mean", 16.5, 1)
	wantNear(t, m, "interp_starved_pct", 0.7, 1.5)
	wantNear(t, m, "inputs_lost_pct", 0, 0)
}

func TestOracleQ2ALossyLinkMeasuresAsInIoquake3(t *testing.T) {
	m := play(t, "reconciled", quake, "link.loss", "5%").Metrics
	wantNear(t, m, "remote_delay_ms.mean", 170.6, 6)
	wantNear(t, m, "pending_inputs.mean", 17.0, 1)
	wantNear(t, m, "interp_starved_pct", 5.5, 1.5)
	wantNear(t, m, "inputs_lost_pct", 0.22, 0.15)
}

// The engine's limit is 30 packets a second, and it sent 25.8.
func TestOracleQ3TheDefaultPacketRateMeasuresAsInIoquake3(t *testing.T) {
	each(t, []int{26, 30}, func(t *testing.T, rate int) {
		m := play(t, "reconciled", quake, "input_rate", rate).Metrics
		wantNear(t, m, "remote_delay_ms.mean", 182.6, 6)
		wantNear(t, m, "pending_inputs.mean", 18.4, 1)
		wantNear(t, m, "interp_starved_pct", 0.2, 1.5)
		wantNear(t, m, "inputs_lost_pct", 0, 0)
	})
}
