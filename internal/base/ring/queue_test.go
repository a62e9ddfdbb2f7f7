package ring

import (
	"math/rand/v2"
	"testing"
)

func TestQueueAgreesWithASliceThroughWrapsAndGrowth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var q Queue[int]
	var want []int
	for i := range 3000 {
		if len(want) > 0 && random.IntN(100) < 45 {
			q.Pop()
			want = want[1:]
		} else {
			*q.Push() = i
			want = append(want, i)
		}
		if q.Len() != len(want) || len(want) > 0 && *q.Back() != want[len(want)-1] {
			t.Fatalf("step %d: %d items, want %v", i, q.Len(), want)
		}
		for j, item := range want {
			if *q.At(j) != item {
				t.Fatalf("step %d: item %d is %d, want %d", i, j, *q.At(j), item)
			}
		}
	}
}

func TestSlotsKeepTheirBuffersForReuse(t *testing.T) {
	var q Queue[[]byte]
	allocations := testing.AllocsPerRun(1, func() {
		for range 100 {
			slot := q.Push()
			*slot = append((*slot)[:0], "payload"...)
			q.Pop()
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations after the first round", allocations)
	}
}
