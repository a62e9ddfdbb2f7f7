package judge

import (
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/link"
)

func TestUnevenTicksAndABacklogLeaveAPlayersSpeedAsItIs(t *testing.T) {
	// Each input moves a unit, and one is sampled each tick.
	for name, inputsRun := range map[string][]float64{
		"none and then two": {1, 1, 1, 1, 1, 1, 1, 0, 2, 1, 1, 1},
		"a backlog of four": {1, 1, 1, 1, 1, 1, 1, 1, 4, 1, 1, 1},
	} {
		c := NewCamera(CameraConfig{Recorder: tally.NewRecorder(2, 0, time.Second, 1)})
		var place Vector
		for n, inputs := range inputsRun {
			place.X += inputs
			c.Moved(runner, link.Time(n)*link.Time(tick), place)
		}
		if speed := c.paths[runner].fixes.Back().behind.X * float64(tick); math.Abs(speed-1) > 1e-9 {
			t.Errorf("%s: the speed is %g units a tick, want 1", name, speed)
		}
	}
}
