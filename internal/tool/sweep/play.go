package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/result"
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
func (w *Work) Play(ctx context.Context, options runner.Options) (*Played, error) {
	options.Pool = cmp.Or(options.Pool, jobs.NewPool(0))
	m := jobs.Meter{Report: options.Progress}
	for _, i := range w.pending {
		m.Total += w.grid.work[i]
	}
	err := options.Pool.Each(ctx, len(w.pending), func(ctx context.Context, n int) error {
		i, own := w.pending[n], options
		own.Progress = m.Part(w.grid.work[i])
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

// play writes the point's later batches to the journal.
func (g *Grid) play(ctx context.Context, i int, options runner.Options, journal io.Writer) (FullPoint, error) {
	point := FullPoint{Set: setOf(g.Axes, coordinates(g.Axes, i)), Variants: []result.Variant{}}
	s, p, err := g.point(i)
	if err != nil {
		point.Skipped = err.Error()
		return point, nil
	}
	matches := newBatcher(journal, p)
	options.Outcome = matches.add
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
func run(ctx context.Context, s *scenario.Scenario, options runner.Options) (variants []result.Variant, failure string, err error) {
	results, err := runner.Run(ctx, s, options)
	switch {
	case err == nil:
		return results.Variants, "", nil
	case !errors.Is(err, engine.ErrGame) && !errors.Is(err, engine.ErrPanic):
		return nil, "", err
	}
	failure, _, _ = strings.Cut(err.Error(), "\n") // the lines after it hold one machine's paths
	return nil, failure, nil
}
