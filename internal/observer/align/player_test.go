package align

import (
	"slices"
	"testing"
)

func TestAnInputIsFoundThoughNumbersAreSkipped(t *testing.T) {
	for _, numbers := range [][]int64{nil, {4}, {1, 2, 3, 4}, {-3, -2, 5, 6, 9}, {-1 << 53, 0, 1 << 53}} {
		for _, input := range []int64{noInput, -4, -3, -2, 0, 1, 2, 3, 4, 5, 6, 7, 9, 10, 1 << 53, 1<<53 + 1} {
			want, _ := slices.BinarySearch(numbers, input)
			if got := searchInputs(len(numbers), input, func(i int) int64 { return numbers[i] }); got != want {
				t.Errorf("%d is at %d in %v, want %d", input, got, numbers, want)
			}
		}
	}
}
