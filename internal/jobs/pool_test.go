package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestNestedTasksShareTheCoresAndLeaveNoneIdle(t *testing.T) {
	for _, c := range []struct{ cores, outer, inner int }{{1, 3, 4}, {4, 1, 12}, {4, 12, 1}, {4, 3, 8}, {3, 50, 6}} {
		synctest.Test(t, func(t *testing.T) {
			pool, start := NewPool(c.cores), time.Now()
			var playing, open atomic.Int64
			err := pool.Each(t.Context(), c.outer, func(ctx context.Context, _ int) error {
				defer open.Add(-1)
				if n := open.Add(1); n > int64(2*c.cores) {
					return fmt.Errorf("%d outer tasks are open at once", n)
				}
				return pool.Each(ctx, c.inner, func(context.Context, int) error {
					defer playing.Add(-1)
					if n := playing.Add(1); n > int64(c.cores) {
						return fmt.Errorf("%d tasks run at once", n)
					}
					time.Sleep(time.Second)
					return nil
				})
			})
			if took, least := time.Since(start), time.Duration(c.outer*c.inner/c.cores)*time.Second; err != nil || took > least+time.Second {
				t.Errorf("%+v: took %v, want about %v; error %v", c, took, least, err)
			}
		})
	}
}

func TestTheFirstTaskToFailInOrderGivesTheErrorAndLaterOnesStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ended := make([]string, 6)
		err := NewPool(4).Each(t.Context(), len(ended), func(ctx context.Context, i int) error {
			select {
			case <-ctx.Done():
				ended[i] = "cancelled"
				return ctx.Err()
			case <-time.After([]time.Duration{9, 5, 1, 7, 1, 1}[i] * time.Second):
			}
			ended[i] = "done"
			return map[int]error{1: errors.New("slow"), 2: errors.New("quick")}[i]
		})
		if want := []string{"done", "done", "done", "cancelled", "", ""}; fmt.Sprint(err) != "slow" || !slices.Equal(ended, want) {
			t.Errorf("got %v and %q, want the slow task's error and %q", err, ended, want)
		}
	})
}
