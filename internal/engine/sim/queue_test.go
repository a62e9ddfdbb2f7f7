package sim

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/netlab/netlab/lab/link"
)

func TestEventsComeOutAsAStableSortWouldHaveThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var q Queue
	var waiting []*Event
	var now link.Time
	// Ties, neighbours in a slot, the wheel's rim, and far beyond it.
	reaches := []int64{1, 3, 200_000, slots << slotBits, slots<<slotBits + 300_000, 5e9}
	for range 30_000 {
		if len(waiting) == 0 || len(waiting) < 60 && random.IntN(2) == 0 {
			e := q.New()
			e.At = now + link.Time(random.Int64N(reaches[random.IntN(len(reaches))]))
			e.Machine, e.Frame = random.IntN(3), random.IntN(2) == 0
			q.Push(e)
			waiting = append(waiting, e)
			continue
		}
		slices.SortStableFunc(waiting, func(a, b *Event) int {
			rank := map[bool]int{true: 1}
			return cmp.Or(cmp.Compare(a.At, b.At), rank[a.Frame]-rank[b.Frame], a.Machine-b.Machine)
		})
		want := waiting[0]
		if early := q.Pop(want.At); early != nil {
			t.Fatalf("popped %+v at or after the limit %d", early, want.At)
		}
		if got := q.Pop(math.MaxInt64); got != want {
			t.Fatalf("popped %+v, want %+v", got, want)
		}
		now, waiting = want.At, waiting[1:]
		q.Free(want)
	}
}
