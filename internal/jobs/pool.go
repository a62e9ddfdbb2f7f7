// Package jobs shares work among cores, and among runs and machines.
//
// A [Pool] has the cores. A [List] is numbered jobs, and a journal keeps the result of each as it ends, so that
// an interrupted run carries on. A [Shard] is one machine's part of the jobs, and [Merge] joins the parts.
package jobs

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Pool runs at most so many tasks at once. Tasks may start tasks of their own, which count against
// the same limit. So cores stay busy whether the runs are many and small or few and large.
type Pool struct {
	size  int
	cores *semaphore.Weighted
}

// NewPool returns a pool of some cores, or of all if that is not above zero.
func NewPool(cores int) *Pool {
	size := cmp.Or(max(0, cores), runtime.GOMAXPROCS(0))
	return &Pool{size, semaphore.NewWeighted(int64(size))}
}

// Each does n tasks, which start in order. If some fail, it returns the error of the first in that order,
// so that the number of cores changes nothing. Later ones are cancelled or never start.
func (p *Pool) Each(ctx context.Context, n int, task func(ctx context.Context, i int) error) error {
	// A task that calls Each has a core already, and goes on working with it.
	if ctx.Value(p) == nil {
		if err := p.cores.Acquire(ctx, 1); err != nil {
			return err
		}
	} else {
		defer p.cores.Acquire(context.WithoutCancel(ctx), 1)
	}
	recruiting, stopRecruiting := context.WithCancel(ctx)
	q := &queue{ctx: context.WithValue(ctx, p, true), task: task, end: n, running: map[int]context.CancelFunc{}}
	work := func() {
		defer p.cores.Release(1)
		for q.doNext() {
		}
		stopRecruiting()
	}
	var workers sync.WaitGroup
	workers.Go(func() {
		// A worker that waits for the last tasks of its own gives up its core, so there may be more workers than cores.
		for more := 1; more < min(n, 2*p.size-1) && p.cores.Acquire(recruiting, 1) == nil; more++ {
			workers.Go(work)
		}
	})
	work()
	workers.Wait()
	return cmp.Or(ctx.Err(), q.err)
}

// queue hands out the tasks of one call of Each.
type queue struct {
	ctx  context.Context
	task func(context.Context, int) error

	mu sync.Mutex
	// The tasks from next up to end are still to start. A failure moves end to the task that failed.
	next, end int
	running   map[int]context.CancelFunc
	err       error
}

// doNext does one task, and reports false if none was left.
func (q *queue) doNext() bool {
	ctx, cancel := context.WithCancel(q.ctx)
	defer cancel()
	q.mu.Lock()
	i := q.next
	if i >= q.end || ctx.Err() != nil {
		q.mu.Unlock()
		return false
	}
	q.next, q.running[i] = i+1, cancel
	q.mu.Unlock()

	err := q.task(ctx, i)

	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.running, i)
	if err != nil && i < q.end {
		q.end, q.err = i, err
		for later, cancel := range q.running {
			if later > i {
				cancel()
			}
		}
	}
	return true
}
