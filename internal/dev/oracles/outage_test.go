package oracles

import (
	"fmt"
	"math"
	"os"
	"testing"
	"time"
)

// The built-in variant is the program's twin: it too draws the newest snapshot, and gets one each tick.
const outageScenario = `
duration = "30s"
seeds = 1
script = "wait 1s; move right 500ms; wait 1s; move left 500ms"
game.collisions = false
link.rtt = "60ms"
variant = [{model = "naive", remote = "snap", snapshot_rate = 60}]
event = [{at = "%dms", for = "8s", player = "p1", link.down.loss = "100%%"}]
`

func TestOracleJ5ADeadDownlinkFreezesAProgramAsItDoesItsTwin(t *testing.T) {
	// The script repeats after 3 s. With -short the outage starts in a rest, which hides the start of the freeze.
	starts := []int{6500}
	if !testing.Short() {
		starts = []int{6000, 6250, 6500, 6750, 7000, 7100, 7250, 7500, 7750, 8000, 8250, 8500, 8750}
	}
	for _, start := range starts {
		t.Run(fmt.Sprint("from ", time.Duration(start)*time.Millisecond), func(t *testing.T) {
			scenario := save(t, "outage.toml", fmt.Appendf(nil, outageScenario, start))
			both := variants(t, "run", scenario, "--no-report", "--netcode", fmt.Sprintf("tiny='%s' tiny", must(os.Executable())))
			twin, program := both[0], both[1]
			// 8 s of 30 are 26.7%, less what a rest hides at the start.
			program.Players[0].Metrics.wantNear(t, "frozen_pct", 24, 6)
			got, right := program.Events[0].Recovery, twin.Events[0].Recovery
			if got == nil || right == nil || math.Abs(*got-*right) > 200 {
				t.Errorf("recovery_ms is %s, want the twin's %s ± 200", encode(got), encode(right))
			}
		})
	}
}
