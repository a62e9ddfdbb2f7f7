package command_test

import (
	"fmt"
	"time"

	"github.com/netlab/netlab/lab/command"
)

type unit struct{ x int }

// march moves a unit, and keeps it busy for a second for each pace.
type march struct{ paces int }

func (m march) Do(u *unit) time.Duration {
	u.x += m.paces
	return time.Duration(m.paces) * time.Second
}

func (m march) Undo(u *unit) { u.x -= m.paces }

func ExampleQueue() {
	var scout unit
	var orders command.Queue[*unit]
	orders.Push(march{2}, march{5})
	for range 2 {
		orders.Advance(&scout, 1500*time.Millisecond)
		fmt.Printf("x = %d, busy for %v, %d waiting\n", scout.x, orders.Busy(), orders.Len())
	}
	// Output:
	// x = 2, busy for 500ms, 1 waiting
	// x = 7, busy for 4s, 0 waiting
}
