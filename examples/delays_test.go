package examples_test

import "testing"

func TestTheGodotGameFollowsTheRoundTripAndItsModel(t *testing.T) {
	game := godot(t, "0.1")
	var delays []float64
	for _, rtt := range []string{"60ms", "160ms"} {
		played := playtest(t, game, "--virtual", "--seeds", "2", "--players", "3", "--rtt", rtt, "--duration", "10s",
			"--budget", "own_error.p95 <= 0.01")
		t.Logf("at %s the stages are %v", rtt, stages(t, played))
		delay := read(t, played).Metrics.Remote.Mean
		model := read(t, play(t, "run", "godot/model.toml", "--rtt", rtt, "--seeds", "20")).Metrics.Remote.Mean
		wantNear(t, "at "+rtt+" the remote delay", delay, model, tick)
		delays = append(delays, delay)
	}
	wantNear(t, "the rise from 100 ms more round trip", delays[1]-delays[0], 100, tick/2)
}

func TestTheDelaysOverTCPAreTheSumOfTheirParts(t *testing.T) {
	const rtt = 60
	for name, game := range map[string]serverGame{"Colyseus": colyseus, "WebSocket": webSocket} {
		t.Run(name, func(t *testing.T) {
			flags := []string{"--virtual", "--rtt", "60ms", "--jitter", "0ms", "--duration", "15s", "--budget", "own_error.p95 <= 0.01"}
			before := playtest(t, game(t, "0.1"), flags...)
			got := read(t, before).Metrics
			// A press waits for a tick, and then for a frame.
			wantNear(t, "input delay", got.Input.Mean, tick/2+frame/2, frame/2)
			// A snapshot's newest input is half a tick old. The snapshot crosses the link, and waits in the buffer.
			const viewAge = tick/2 + rtt/2 + 100
			wantNear(t, "the view's age", got.ViewAge.Mean, viewAge, tick/2)
			wantNear(t, "remote delay", got.Remote.Mean, tick/2+rtt/2+viewAge+frame/2, tick)

			was, is := stages(t, before), stages(t, playtest(t, game(t, "0.2"), flags...))
			wantNear(t, "the uplink", was["uplink"], rtt/2, 1)
			wantNear(t, "the downlink", was["downlink"], rtt/2, 1)
			for _, stage := range stageNames {
				want := map[string]float64{"to_screen": 100}[stage]
				wantNear(t, "the rise of "+stage+" from 100 ms more buffer", is[stage]-was[stage], want, tick)
			}
		})
	}
}
