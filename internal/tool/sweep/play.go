package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

// Work is a sweep, or one shard of it, with the journal that keeps its finished points.
type Work struct {
	grid    *Grid
	file    *os.File
	pending []int
	// Kept counts the points that an earlier run finished.
	Kept int
}

// Open finds or starts the journal in dir. A whole sweep's is named by its
// key, so that another sweep in the same directory leaves it alone.
func (g *Grid) Open(dir string, shard Shard) (*Work, error) {
	name := "sweep-" + g.Key + ".journal"
	if shard != (Shard{}) {
		name = fmt.Sprintf("shard-%d-of-%d.journal", shard.Index, shard.Count)
	}
	j, file, err := openJournal(filepath.Join(dir, name), header{g.Identity, shard})
	if err != nil {
		file.Close()
		return nil, err
	}
	return &Work{grid: g, file: file, pending: j.missing(), Kept: len(j.places)}, nil
}

// Path returns the journal's path.
func (w *Work) Path() string { return w.file.Name() }

// Close closes the journal. What Play returned cannot be read after that.
func (w *Work) Close() error { return w.file.Close() }

// Play plays the points that the journal lacks. options.Jobs and Progress cover them all.
func (w *Work) Play(ctx context.Context, options match.Options) (*Played, error) {
	options = sharingSlots(options)
	m := progressMeter{report: options.Progress}
	for _, i := range w.pending {
		m.total += w.grid.work[i]
	}
	err := each(ctx, len(w.pending), options.Jobs, func(ctx context.Context, n int) error {
		i, own := w.pending[n], options
		own.Progress = m.part(w.grid.work[i])
		point, batches, err := w.grid.entry(ctx, i, own, w.file)
		if err != nil {
			return err
		}
		text, err := compact(point)
		if err == nil {
			_, err = w.file.Write(line(strings.Join(append([]string{strconv.Itoa(i)}, batches...), ","), text))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	j, err := readJournal(w.Path(), w.file)
	if err == nil && (j.Key != w.grid.Key || len(j.missing()) > 0) {
		err = errors.New("something else changed it during the sweep; run the command again")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", w.Path(), err)
	}
	return join(j), nil
}

// sharingSlots returns options under which all runs together play at most Jobs matches at once.
// So cores stay busy whether the runs are many and small or few and large.
func sharingSlots(options match.Options) match.Options {
	engine.ExtrasOf(&options).Slots = semaphore.NewWeighted(int64(cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))))
	return options
}

// each does n tasks, jobs at a time.
func each(ctx context.Context, n, jobs int, task func(context.Context, int) error) error {
	jobs = cmp.Or(jobs, runtime.GOMAXPROCS(0))
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() error { return task(running, i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// play writes the point's later batches to the journal.
func (g *Grid) play(ctx context.Context, i int, options match.Options, journal io.Writer) (FullPoint, error) {
	point := FullPoint{Set: setOf(g.Axes, coordinates(g.Axes, i)), Variants: []match.Variant{}}
	s, p, err := g.point(i)
	if err != nil {
		point.Skipped = err.Error()
		return point, nil
	}
	matches := newBatcher(journal, p)
	engine.ExtrasOf(&options).Outcome = matches.add
	variants, failure, err := run(ctx, s, options)
	point.Failed = failure
	for n, v := range variants {
		v.Matches = matches.first[n]
		point.Variants, point.batches = append(point.Variants, v), append(point.batches, matches.names[n]...)
	}
	return point, cmp.Or(g.code.checkUnchanged(), g.atPoint(ctx, i, err), matches.err)
}

// atPoint adds to an error the values at which it came, since a program may fail at only some.
func (g *Grid) atPoint(ctx context.Context, i int, err error) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	return fmt.Errorf("at %s: %w", label(g.Axes, coordinates(g.Axes, i)), err)
}

// run plays a scenario. A fault of the game is a result, not an error.
func run(ctx context.Context, s *scenarios.Scenario, options match.Options) (variants []match.Variant, failure string, err error) {
	results, err := match.Run(ctx, s, options)
	switch {
	case err == nil:
		return results.Variants, "", nil
	case !errors.Is(err, match.ErrGame) && !errors.Is(err, engine.ErrPanic):
		return nil, "", err
	case options.Jobs != 1: // which match broke first was a race; in order, it is always the same
		options.Jobs, options.Progress = 1, nil
		return run(ctx, s, sharingSlots(options))
	}
	failure, _, _ = strings.Cut(err.Error(), "\n") // the lines after it hold one machine's paths
	return nil, failure, nil
}

// A progressMeter adds up the progress of runs that overlap.
type progressMeter struct {
	report      func(done, total time.Duration)
	mu          sync.Mutex
	done, total time.Duration
}

// part returns the Progress of a run that counts for so much of the total.
func (m *progressMeter) part(work time.Duration) func(done, total time.Duration) {
	if m.report == nil {
		return nil
	}
	var counted time.Duration
	return func(done, total time.Duration) {
		m.mu.Lock()
		defer m.mu.Unlock()
		now := time.Duration(float64(work) * min(1, float64(done)/float64(total)))
		m.done, counted = m.done+now-counted, now
		m.report(m.done, m.total)
	}
}
