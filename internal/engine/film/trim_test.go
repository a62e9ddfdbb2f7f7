package film

import "testing"

func TestClipsThatPackBadlyAreDroppedLeastWantedFirst(t *testing.T) {
	takes := []Take{make(Take, maxBytes*2/5)}
	kept := Trim([]Clip{{Takes: takes}, {Takes: takes, rank: 9}, {Takes: takes, rank: 2}, {Takes: takes, rank: 5}})
	if len(kept) != 2 || kept[0].rank != 0 || kept[1].rank != 2 {
		t.Errorf("%d are kept, the last of rank %d", len(kept), kept[len(kept)-1].rank)
	}
}
