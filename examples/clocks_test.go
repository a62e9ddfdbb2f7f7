package examples_test

import "testing"

// Its half in real time needs a quiet machine.
func TestOracleV2VirtualTimeAgreesWithRealTime(t *testing.T) {
	for name, game := range map[string]serverGame{"Godot": godot, "WebSocket": webSocket} {
		t.Run(name, func(t *testing.T) {
			flags := []string{"--rtt", "100ms", "--duration", "20s"}
			inReal := read(t, playtest(t, game(t, "0.1"), flags...)).Metrics
			virtual := read(t, playtest(t, game(t, "0.1"), append(flags, "--virtual", "--seeds", "5")...)).Metrics
			wantNear(t, "in virtual time, remote delay", virtual.Remote.Mean, inReal.Remote.Mean, tick)
			wantNear(t, "input delay", virtual.Input.Mean, inReal.Input.Mean, 3)
			wantNear(t, "the rate of packets up", virtual.Up, inReal.Up, 0.02*inReal.Up)
			wantNear(t, "the rate of packets down", virtual.Down, inReal.Down, 0.02*inReal.Down)
		})
	}
}
