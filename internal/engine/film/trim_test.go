package film

import "testing"

func TestClipsThatPackBadlyAreDroppedLeastWantedFirst(t *testing.T) {
	packed := []PackedClip{make(PackedClip, maxBytes*2/5)}
	kept := trim([]Clip{{Packed: packed}, {Packed: packed, rank: 9}, {Packed: packed, rank: 2}, {Packed: packed, rank: 5}})
	if len(kept) != 2 || kept[0].rank != 0 || kept[1].rank != 2 {
		t.Errorf("%d are kept, the last of rank %d", len(kept), kept[len(kept)-1].rank)
	}
}
