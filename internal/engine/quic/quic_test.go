package quic

import (
	"runtime"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/base/bubble"
)

// The way into virtual time is not one that Go documents. If this fails after an
// upgrade, run the bubble from a test function under testing.Main instead.
func TestCanaryVirtualTimeOpensOutsideATest(t *testing.T) {
	defer func() {
		if cause := recover(); cause != nil {
			t.Fatalf("%s no longer runs synctest.Test with a zero testing.T: %v", runtime.Version(), cause)
		}
	}()
	var year int
	var slept time.Duration
	err := bubble.Run(func() error {
		start := time.Now()
		year = start.UTC().Year()
		if year == 2000 { // or this would really sleep
			time.Sleep(24 * time.Hour)
		}
		slept = time.Since(start)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if year != 2000 || slept != 24*time.Hour {
		t.Fatalf("%s no longer gives virtual time: the year was %d, and a day's sleep took %v", runtime.Version(), year, slept)
	}
}
