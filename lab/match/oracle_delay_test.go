package match_test

import "testing"

func TestOracleS8InputDelayAgainstAServerDelaysOnlyThePrediction(t *testing.T) {
	const text = "duration = \"10s\"\nlink.rtt = \"150ms\"\n" + plainArena
	others := [][]any{{}, {"server_inputs", "buffered"}, {"blend_ticks", true}, {"predict", "all"}, {"relevancy_radius", 5000}}
	each(t, others, func(t *testing.T, sets []any) {
		plain := play(t, "reconciled", text, sets...)
		delayed := play(t, "reconciled", text, append([]any{"input_delay_ticks", 3}, sets...)...)
		grows := func(name string, by, within float64) {
			t.Helper()
			wantNear(t, delayed.Metrics, name, figure(t, plain.Metrics, name)+by, within)
		}
		grows("input_delay_ms.mean", 3*tickMS, 1)
		grows("remote_delay_ms.mean", 0, 2)
		grows("pending_inputs.mean", -3, 0.01)
		grows("prediction_error.max", 0, 0)
	})
}

// Here every snapshot includes inputs that are not yet due.
func TestAnInputDelayLongerThanTheRoundTripIsKeptAndCorrectsNothing(t *testing.T) {
	const text = "duration = \"10s\"\nlink.rtt = \"10ms\"\n" + plainArena
	each(t, [][]any{{}, {"snapshot_rate", 60}, {"relevancy_radius", 5000}, {"predict", "all"}}, func(t *testing.T, sets []any) {
		plain := play(t, "reconciled", text, sets...).Metrics
		delayed := play(t, "reconciled", text, append([]any{"input_delay_ticks", 10}, sets...)...).Metrics
		wantNear(t, delayed, "input_delay_ms.mean", figure(t, plain, "input_delay_ms.mean")+10*tickMS, 1)
		wantNear(t, delayed, "prediction_error.max", 0, 0)
	})
}

func TestInputDelayShortensTheLeapsOfAPredictedWorld(t *testing.T) {
	const text = "duration = \"10s\"\nlink.rtt = \"150ms\"\n" + plainArena
	leap := func(ticks int) float64 {
		v := play(t, "reconciled", text, "predict", "all", "input_delay_ticks", ticks)
		return figure(t, v.Metrics, "remote_jump.max")
	}
	if plain, delayed := leap(0), leap(6); delayed > plain-6*step {
		t.Errorf("the longest leap is %g with six ticks less of guessing, and %g without", delayed, plain)
	}
}

func TestADelayedClientThatJoinsOrRejoinsStartsFromTheServersState(t *testing.T) {
	const text = `
duration = "8s"
game.collisions = false
link.rtt = "60ms"
netcode = { timeout = "1s", rejoin = true }
player = [{ name = "early" }, { name = "late", join_at = "1s", script = "move right 1s; move down 300ms; move left 700ms" }]
event = [{ player = "late", at = "3s", for = "2s", link.down.loss = "100%" }]
`
	plain := play(t, "reconciled", text).Players[1].Metrics
	delayed := play(t, "reconciled", text, "input_delay_ticks", 6).Players[1].Metrics
	wantNear(t, delayed, "drops", 1, 0)
	// The avatar is six steps behind its inputs, and never back where the match began.
	wantBetween(t, delayed, "own_error.max", 0, figure(t, plain, "own_error.max")+6*step+0.01)
}
