// Package timetable does things at set instants, in order: on the real clock to some microseconds, or on a clock of the caller's.
package timetable

import (
	"cmp"
	"container/heap"
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// Timetable is things to do. Of two that are due together, the one that was added first is done first.
// The zero value is ready, and it is safe for concurrent use.
type Timetable struct {
	// sooner tells a spinning runner that something else is now first.
	sooner atomic.Bool

	mu      sync.Mutex
	entries entries
	added   uint64
	// sleeper is the runner's alarm, while it waits for that.
	sleeper *Alarm
}

// Add enters something to do. It is called with no lock held, and may add more.
func (t *Timetable) Add(due time.Time, do func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.added++
	heap.Push(&t.entries, entry{due, t.added, do})
	if t.entries[0].order == t.added {
		t.sooner.Store(true)
		if t.sleeper != nil {
			t.sleeper.set(time.Until(due) - spin)
		}
	}
}

// Next returns when the first thing is due, or limit if that is sooner.
func (t *Timetable) Next(limit time.Time) time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.next(limit)
}

func (t *Timetable) next(limit time.Time) time.Time {
	if len(t.entries) > 0 && t.entries[0].due.Before(limit) {
		return t.entries[0].due
	}
	return limit
}

// DoNext does the first thing if it is due by now, and reports whether it was.
func (t *Timetable) DoNext(now time.Time) bool {
	t.mu.Lock()
	if len(t.entries) == 0 || t.entries[0].due.After(now) {
		t.mu.Unlock()
		return false
	}
	first := heap.Pop(&t.entries).(entry)
	t.mu.Unlock()
	first.do()
	return true
}

// Run does each thing when the real clock says that it is due, and never before, until ctx ends. It closes the alarm.
func (t *Timetable) Run(ctx context.Context, alarm *Alarm) {
	defer alarm.close()
	defer context.AfterFunc(ctx, func() { t.Add(time.Now(), func() {}) })()
	for ctx.Err() == nil {
		if !t.DoNext(time.Now()) {
			t.waitForNext(ctx, alarm)
		}
	}
}

func (t *Timetable) waitForNext(ctx context.Context, alarm *Alarm) {
	t.mu.Lock()
	due := t.next(time.Now().Add(time.Hour))
	wait := time.Until(due)
	t.sooner.Store(false)
	if wait <= spin || ctx.Err() != nil {
		t.mu.Unlock()
		for time.Until(due) > 0 && !t.sooner.Load() && ctx.Err() == nil {
		}
		return
	}
	alarm.set(wait - spin)
	t.sleeper = alarm
	t.mu.Unlock()
	alarm.wait()
	t.mu.Lock()
	t.sleeper = nil
	t.mu.Unlock()
}

type entry struct {
	due   time.Time
	order uint64
	do    func()
}

// entries is a heap with the soonest first, for container/heap.
type entries []entry

func (e entries) Len() int { return len(e) }

func (e entries) Less(i, j int) bool {
	return cmp.Or(e[i].due.Compare(e[j].due), cmp.Compare(e[i].order, e[j].order)) < 0
}

func (e entries) Swap(i, j int) { e[i], e[j] = e[j], e[i] }

func (e *entries) Push(x any) { *e = append(*e, x.(entry)) }

func (e *entries) Pop() any {
	last := len(*e) - 1
	x := (*e)[last]
	(*e)[last], *e = entry{}, (*e)[:last]
	return x
}
