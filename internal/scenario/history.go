package scenario

import (
	"time"

	"github.com/netlab/netlab/internal/base/layout"
	"github.com/netlab/netlab/lab/game"
)

// maxHistory bounds the bytes of the earlier states that a match's machines keep between them.
// Each key may be within its own limit, and their product still be more than a computer has.
const maxHistory = 2 << 30

func (r *resolver) checkHistory(variant int, g game.Game) error {
	v, players := r.plan.Variants[variant], len(r.plan.Players)
	if !v.RunsGame() {
		return nil
	}
	states, key := players*(v.MaxPrediction+2), "max_prediction"
	if !v.Model.Peer() {
		states, key = players*v.SnapshotsKept(), "snapshot_rate"
		if v.Delta {
			states += v.DeltaWindow()
		}
		if _, shoots := g.(game.Hitter); shoots {
			states += int(v.MaxRewind * time.Duration(v.TickRate) / time.Second)
		}
	}
	size := stateBytes(g.Schema(), players)
	if total := int64(states) * size; total > maxHistory {
		t, advice := r.variantsKept[variant], key
		if !v.Model.Peer() {
			advice += ", interp_delay or max_rewind"
		}
		place := r.countPlace()
		if given := r.netcodeSetting(t, key); given != nil {
			place = blame(given.from, place)
		}
		return place.errorf("the machines of %q would keep %d states of %d bytes, which is %.1f GiB and past the limit of %d GiB; use fewer players or entities, or lower %s",
			v.Name, states, size, float64(total)/(1<<30), maxHistory>>30, advice)
	}
	return nil
}

// stateBytes counts a state's cells without making one, since a sweep checks every point.
func stateBytes(schema game.Schema, players int) int64 {
	l := layout.Layout{Players: players}
	for _, t := range schema.Tables {
		l.Add(t.Rows, len(t.Columns), t.Owned)
	}
	return 4 * int64(l.Cells)
}
