package node

import (
	"testing"
	"time"
)

func TestAnAverageWeighsAlikeAndThenForgets(t *testing.T) {
	var a Average
	for _, step := range [][2]time.Duration{{10, 10}, {30, 20}, {50, 30}, {90, 50}, {20, 40}} {
		a.Add(step[0], 3)
		if a.Mean != step[1] {
			t.Errorf("after %d the mean is %d, want %d", step[0], a.Mean, step[1])
		}
	}
}
