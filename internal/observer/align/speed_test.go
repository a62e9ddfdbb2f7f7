package align

import (
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// Ten ticks are due in each 100 ms. The server runs 8 of them, the viewer's machine all, and the runner's 5.
func TestAPlayersGameIsAsSlowAsTheirMachineOrTheServer(t *testing.T) {
	const serverMachine = 2
	r := tally.NewRecorder(2, time.Second, 2*time.Second, 1)
	a := New(Config{Recorder: r, Names: names, TickRate: 100})
	for n := range int64(41) {
		at := link.Time(n) * 100 * ms
		a.Ticked(serverMachine, at, 8*n)
		a.Ticked(viewer, at, 10*n)
		a.Ticked(runner, at, 5*n)
	}
	a.Finish(4000 * ms)
	for player, want := range map[int]float64{viewer: 0.8, runner: 0.5} {
		if got := r.Players[player][metric.GameSpeed].Mean(); !(math.Abs(got-want) < 0.001) {
			t.Errorf("the %s's game has a speed of %g, want %g", names[player], got, want)
		}
	}
}
