package node

import (
	"testing"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

func TestOnlyTheSameBytesAgainstTheSameBaseAreKnown(t *testing.T) {
	w := &world.World{Schema: game.Schema{Tables: []game.Table{{Rows: 1}}}}
	s, body := w.NewState(), []byte{1, 2, 3}
	s.Spawn(0, 0)
	var d Decoded
	if d.Find(0, 0, nil) != nil {
		t.Error("it knows a body before any was kept")
	}
	d.Keep(w, 9, 2, body, s)
	s.Remove(0, 0)
	body[0] = 7
	if known := d.Find(9, 2, []byte{1, 2, 3}); known == nil || !known.Alive(0, 0) {
		t.Errorf("found %v, want the state as it was kept", known)
	}
	if d.Find(9, 2, body) != nil || d.Find(9+4, 2, []byte{1, 2, 3}) != nil || d.Find(9, 2+8, []byte{1, 2, 3}) != nil {
		t.Error("it took other bytes, another snapshot or another base for the one that it knows")
	}
}
