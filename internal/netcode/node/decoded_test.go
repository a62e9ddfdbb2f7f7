package node

import (
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

var oneCell = &world.World{Schema: game.Schema{Tables: []game.Table{{Rows: 1}}}}

// giving returns a decoder that sets the only cell.
func giving(value int32) func(*game.State) { return func(s *game.State) { s.Cells()[0] = value } }

func TestOnlyTheSameBytesAgainstTheSameBaseAreKnown(t *testing.T) {
	for _, c := range []struct {
		number, baseAge int32
		body            string
		want            int32
	}{{9, 2, "abc", 1}, {9, 2, "abd", 2}, {9 + 4, 2, "abc", 2}, {9, 2 + 8, "abc", 2}, {0, 0, "", 2}} {
		var d Decoded
		body := []byte("abc")
		d.State(oneCell, 9, 2, body, giving(1))
		clear(body)
		if got := d.State(oneCell, c.number, c.baseAge, []byte(c.body), giving(2)).Cells()[0]; got != c.want {
			t.Errorf("%+v: got the state of decoding %d", c, got)
		}
	}
}

func TestAStateIsSharedAndKeptUntilAllReleaseIt(t *testing.T) {
	var d Decoded
	first, second := d.State(oneCell, 1, 0, []byte("whole"), giving(-1)), d.State(oneCell, 1, 1, []byte("delta"), giving(-1))
	if first != second {
		t.Error("equal states are not shared")
	}
	d.Release(first)
	used := map[*SharedState]bool{}
	for number := int32(2); number < 1000; number++ {
		s := d.State(oneCell, number, number%2, nil, giving(number))
		used[s] = true
		d.Release(s)
	}
	if second.Cells()[0] != -1 || len(used) > 10 {
		t.Errorf("the held state became %d, and the released ones took %d copies", second.Cells()[0], len(used))
	}
}

func TestARowIsSharedOnlyIfEqualAndNeverChanges(t *testing.T) {
	var d Decoded
	row := []int32{1, 5}
	first, second := d.Row(3, 9, row), d.Row(3, 9, row)
	row[1] = 6
	if other := d.Row(3, 9, row); first != second || !slices.Equal(*first, []int32{1, 5}) || !slices.Equal(*other, row) {
		t.Errorf("got %v, %v and %v", first, second, other)
	}
}
