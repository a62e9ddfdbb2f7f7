package match_test

import (
	"math"
	"testing"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/rts"
)

const strategy = "players = 8\nduration = \"5s\"\n[game]\nname = \"rts\"\n[link]\nrtt = \"100ms\"\n"

var fullSnapshots = []any{"snapshot_rate", 30, "delta", false}

// fullStateBytes adds up the schema: every row takes its columns and 10 bits of generation.
func fullStateBytes(units int) (bytes float64) {
	settings := map[string]any{}
	for _, s := range rts.Definition().Settings {
		settings[s.Name] = s.Default
	}
	settings["units"] = units
	for _, table := range rts.Definition().New(game.Setup{Players: 8, TickRate: 60, Settings: settings}).Schema().Tables {
		bits, rows := 10, table.Rows
		for _, column := range table.Columns {
			bits += column.Bits
		}
		if table.Owned {
			rows *= 8
		}
		bytes += float64(bits*rows) / 8
	}
	return bytes
}

func TestOracleB1FullSnapshotsCostTheirRows(t *testing.T) {
	each(t, []int{200, 640}, func(t *testing.T, units int) {
		v := play(t, "naive", strategy, append([]any{"game.units", units}, fullSnapshots...)...)
		kbps := fullStateBytes(units) * 30 * 8 / 1000
		wantNear(t, v.Metrics, "down_payload_kbps", kbps, kbps*0.02) // the headers of messages and fragments
		if want := 8 * figure(t, v.Metrics, "down_kbps"); math.Abs(v.Server.OutKbps-want) > 0.001 {
			t.Errorf("the server sends %g kbit/s, want %g", v.Server.OutKbps, want)
		}
	})
}

func TestOracleB2LockstepDoesNotPayForUnits(t *testing.T) {
	few := figure(t, play(t, "lockstep", strategy, "game.units", 200).Metrics, "down_payload_kbps")
	many := play(t, "lockstep", strategy, "game.units", 2000).Metrics
	wantNear(t, many, "down_payload_kbps", few, few/10)
	full := play(t, "naive", strategy, append([]any{"game.units", 2000}, fullSnapshots...)...).Metrics
	wantBetween(t, many, "down_payload_kbps", 0, figure(t, full, "down_payload_kbps")/10)
}

func TestOracleB3ASnapshotNeedsEveryFragment(t *testing.T) {
	each(t, [][2]float64{{4000, 0.02}, {400, 0.1}}, func(t *testing.T, c [2]float64) {
		units, loss := c[0], c[1]
		m := play(t, "naive", strategy, append([]any{"game.units", units, "link.down.loss", percent(loss)}, fullSnapshots...)...).Metrics
		fragments := figure(t, m, "down_pps") / 30
		if fragments < fullStateBytes(int(units))/1200*0.97 {
			t.Errorf("%g fragments cannot hold a snapshot", fragments)
		}
		whole := math.Pow(1-loss, fragments)
		wantNear(t, m, "snapshots_incomplete_pct", 100*(1-whole), binomial(whole, 8*5*30))
	})
}

func TestDeltasHalveTheSnapshotsOfSixteenBots(t *testing.T) {
	each(t, []string{"0ms", "120ms", "200ms"}, func(t *testing.T, rtt string) {
		full := play(t, "reconciled", "players = 16", "link.rtt", rtt, "delta", false)
		delta := play(t, "reconciled", "players = 16", "link.rtt", rtt)
		wantBetween(t, delta.Metrics, "down_payload_kbps", 0, figure(t, full.Metrics, "down_payload_kbps")/2)
		if delta.Matches[0].Hash != full.Matches[0].Hash || *delta.Metrics["remote_error"].Spread != *full.Metrics["remote_error"].Spread {
			t.Error("deltas changed what the players saw")
		}
	})
}

func TestDeltasFallBackToAWholeStateAfterAnOutage(t *testing.T) {
	const outage = "players = 4\n[link]\nrtt = \"100ms\"\njitter = \"45ms\"\nloss = \"20%\"\n[[event]]\nat = \"5s\"\nfor = \"4s\"\nlink.up.loss = \"100%\"\n"
	full, delta := play(t, "reconciled", outage, "delta", false), play(t, "reconciled", outage)
	if *delta.Metrics["remote_error"].Spread != *full.Metrics["remote_error"].Spread {
		t.Error("deltas changed what the players saw")
	}
}
