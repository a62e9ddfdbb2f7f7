package examples_test

import "testing"

// Its half in real time needs a quiet machine.
func TestOracleV2VirtualTimeAgreesWithRealTime(t *testing.T) {
	for name, game := range map[string]serverGame{"Godot": godot, "WebSocket": webSocket} {
		t.Run(name, func(t *testing.T) {
			flags := []string{"--rtt", "100ms", "--duration", "20s"}
			real := read(t, playtest(t, game(t, "0.1"), flags...)).Metrics
			virtual := read(t, playtest(t, game(t, "0.1"), append(flags, "--virtual", "--seeds", "5")...)).Metrics
			wantNear(t, "in virtual time, remote delay", virtual.Remote.Mean, real.Remote.Mean, tick)
			wantNear(t, "input delay", virtual.Input.Mean, real.Input.Mean, 3)
			wantNear(t, "the rate of packets up", virtual.Up, real.Up, 0.02*real.Up)
			wantNear(t, "the rate of packets down", virtual.Down, real.Down, 0.02*real.Down)
		})
	}
}
