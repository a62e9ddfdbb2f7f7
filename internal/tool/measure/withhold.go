package measure

import (
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
)

// withholdRemote removes the figures that hold one player's clock against another's.
func withholdRemote(t *tally.Tally) {
	for _, id := range []metric.ID{metric.RemoteDelay, metric.RemoteUnseen, metric.RemoteError, metric.RemoteJump, metric.Frozen} {
		for player := range t.Players {
			t.Players[player][id] = metric.Stat{}
		}
		clear(t.Timelines[id])
	}
	t.Spikes[tally.RemoteDelaySpike], t.Spikes[tally.FreezeSpike] = nil, nil
	for player := range t.Untimed {
		t.Untimed[player][tally.RemoteDelaySpike] = metric.Stat{}
	}
	t.ErrorAxes[1], t.Worst = [3]int64{}, nil
}
