package tally

import (
	"testing"
	"time"
)

func TestMergedSeedsKeepTheWorstOfEachSlot(t *testing.T) {
	edges := []time.Duration{0, 10, 20}
	a, b := NewRecorder(1, 100, 20, 1), NewRecorder(1, 100, 20, 2)
	a.Worst, b.Worst = NewWorst(1, edges), NewWorst(1, edges)
	a.Suffered(Freeze, 0, 105, 115, 7)
	b.Suffered(Freeze, 0, 110, 110, 9)
	a.Merge(b.Tally)
	if slots := a.Worst.Screens[0]; slots[0][Freeze] != 7 || slots[1][Freeze] != 9 {
		t.Errorf("got %v, want freezes of 7 and 9", slots)
	}
}
