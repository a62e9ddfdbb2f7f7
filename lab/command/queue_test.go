package command_test

import (
	"testing"
	"time"

	"github.com/netlab/netlab/lab/command"
)

func TestCommandsKeepTheirTimesHoweverTimeIsSliced(t *testing.T) {
	for _, slice := range []time.Duration{time.Millisecond, 700 * time.Millisecond, time.Second, 7 * time.Second} {
		var u unit
		var q command.Queue[*unit]
		q.Push(march{1}, march{2}, march{4}, march{8}, march{16}) // they start at 0, 1, 3, 7 and 15 s
		for range 7 * time.Second / slice {
			q.Advance(&u, slice)
		}
		if u.x != 15 || q.Busy() != 8*time.Second || q.Len() != 1 {
			t.Errorf("in slices of %v: x = %d, busy for %v, %d waiting", slice, u.x, q.Busy(), q.Len())
		}
	}
}

func TestInstantCommandsDoNotHoldUpTheNext(t *testing.T) {
	var u unit
	var q command.Queue[*unit]
	q.Push(march{0}, march{0}, march{3}, march{1})
	q.Advance(&u, 0)
	if u.x != 3 || q.Len() != 1 {
		t.Errorf("x = %d with %d waiting, want 3 with 1", u.x, q.Len())
	}
}

func TestIdleTimeIsNotSavedUp(t *testing.T) {
	var u unit
	var q command.Queue[*unit]
	q.Advance(&u, time.Hour)
	q.Push(march{2}, march{1})
	q.Advance(&u, time.Second)
	if u.x != 2 || q.Busy() != time.Second {
		t.Errorf("x = %d, busy for %v; want 2 and 1s", u.x, q.Busy())
	}
}
