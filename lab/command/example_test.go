package command_test

import (
	"fmt"
	"slices"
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

func ExampleCombo() {
	var scout unit
	var orders command.Queue[*unit]
	orders.Push(command.Combo[*unit]{march{1}, march{2}, march{3}})
	orders.Advance(&scout, time.Second)
	fmt.Println("x =", scout.x, "with", slices.Collect(orders.Waiting()), "to come")
	// Output: x = 3 with [{3}] to come
}

func ExampleHistory() {
	var scout unit
	var history command.History[*unit]
	history.Do(&scout, march{1})
	history.Do(&scout, march{10})
	history.Undo(&scout)
	fmt.Println("undone:", scout.x)
	history.Redo(&scout)
	fmt.Println("redone:", scout.x)
	history.Undo(&scout)
	history.Do(&scout, march{100})
	fmt.Println("replaced:", scout.x, "and left to redo:", history.Redo(&scout))
	// Output:
	// undone: 1
	// redone: 11
	// replaced: 101 and left to redo: <nil>
}

// nudge is a march that merges with the nudges after it.
type nudge struct{ march }

func (n nudge) Merge(next command.Command[*unit]) (command.Command[*unit], bool) {
	more, ok := next.(nudge)
	return nudge{march{n.paces + more.paces}}, ok
}

func ExampleMerger() {
	var scout unit
	var history command.History[*unit]
	history.Do(&scout, march{10})
	for range 3 {
		history.Do(&scout, nudge{march{1}})
	}
	fmt.Println(scout.x)
	history.Undo(&scout)
	fmt.Println(scout.x)
	// Output:
	// 13
	// 10
}
