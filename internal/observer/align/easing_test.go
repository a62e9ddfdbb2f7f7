package align

import (
	"math"
	"testing"
)

func TestTheLogarithmHasAllItsDigits(t *testing.T) {
	for x := 0.001; x < 1000; x *= 1.01 {
		if got, want := logarithm(x), math.Log(x); math.Abs(got-want) > 1e-15*math.Abs(want) {
			t.Errorf("ln %v is %v, want %v", x, got, want)
		}
	}
}
