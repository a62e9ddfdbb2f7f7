package slots

import (
	"testing"
	"testing/synctest"
)

func TestTheThirdOfTwoSlotsWaitsForARelease(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, third := Share(t.Context(), 2), make(chan bool, 1)
		release := Take(ctx)
		Take(ctx)
		go func() { third <- Take(ctx) != nil }()
		if synctest.Wait(); len(third) > 0 {
			t.Error("three were taken at once")
		}
		release()
		<-third
	})
}
