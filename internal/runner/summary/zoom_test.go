package summary

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func TestAScreenThatCouldNotBeJudgedLeavesAGapWhereItMayBeTheWorst(t *testing.T) {
	for guess, wantGap := range map[int64]bool{1100: false, 1101: true} {
		r := tally.NewRecorder(2, 0, time.Second, 1)
		r.Worst = tally.NewWorst(2, []time.Duration{0, time.Second})
		r.Suffered(tally.OwnError, 0, 0, 0, 1000)
		r.ProbablySuffered(tally.OwnError, 0, guess)
		if got := zoomOn(plan.Event{For: time.Second}, time.Second, r.Worst).Worst["own_error"][0]; (got.N == 0) != wantGap {
			t.Errorf("beside a guess of %d, an error of 1000 is charted as %+v", guess, got)
		}
	}
}

func TestAMatchWithNoEventFiguresLeavesItsSeriesWithNone(t *testing.T) {
	with, without := tally.NewRecorder(1, 0, time.Second, 1), tally.NewRecorder(1, 0, time.Second, 2)
	with.Worst = tally.NewWorst(1, []time.Duration{0, time.Second})
	if with.Merge(without.Tally); with.Worst != nil {
		t.Error("one match's figures stand for both")
	}
}
