package summary

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func TestABudgetCountsAnUntimedPressAtItsLatest(t *testing.T) {
	figures := tally.NewRecorder(1, 0, time.Second, 1).Tally
	figures.Players[0][metric.RemoteDelay].AddTimes(100_000, 9)
	figures.Untimed[0][tally.RemoteDelaySpike].Add(600_000)
	timed := metricsOf(&figures.Players[0], plan.Program)
	for b, want := range map[plan.Budget]float64{
		{Figure: "remote_delay_ms.p95"}: 600, {Figure: "remote_delay_ms.mean"}: 150, {Figure: "remote_delay_ms.mean", AtLeast: true}: 100,
	} {
		if got, _ := atLatest(timed, figures, 0, b).Get(b.Figure); got != want {
			t.Errorf("%+v goes by %g, want %g", b, got, want)
		}
	}
}
