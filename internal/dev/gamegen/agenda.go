package gamegen

import (
	"slices"
	"sort"
)

// agenda is the virtual clock. It holds what is still to happen, earliest first.
type agenda []event

type event struct {
	at float64
	do func(now float64)
}

// add schedules a call, after any others at the same time.
func (a *agenda) add(at float64, do func(now float64)) {
	i := sort.Search(len(*a), func(i int) bool { return (*a)[i].at > at })
	*a = slices.Insert(*a, i, event{at, do})
}

func (a *agenda) runUntil(end float64) {
	for len(*a) > 0 && (*a)[0].at < end {
		next := (*a)[0]
		*a = slices.Delete(*a, 0, 1)
		next.do(next.at)
	}
}
