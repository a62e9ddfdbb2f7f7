package jobs

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"
)

// List is some jobs, numbered from 0.
type List struct {
	Header Header
	// Cost returns a job's share of the progress.
	Cost func(job int) time.Duration
	// Size returns what a job plays. It may take as long as planning the job does.
	Size func(job int) Size
	// Do returns a job's result, which the journal keeps as JSON.
	Do func(ctx context.Context, job *Job) (any, error)
	// Lead, if set, comes first, and has jobs done in an order of its own. Each call of do returns all that are finished by then.
	// Its own work counts for half of the progress. The jobs that it leaves are done after it.
	Lead func(ctx context.Context, progress Progress, do func(jobs []int) (*Results, error)) error
	// Resume is the user's word that the programs among the jobs have not changed since the journal was begun.
	Resume bool
}

// Size is how many matches a job plays, and the simulated time of each.
type Size struct {
	Matches int
	Each    time.Duration
	// MayStopEarly makes Matches an upper bound.
	MayStopEarly bool
}

// Job is one job in progress.
type Job struct {
	Number   int
	Progress Progress

	journal io.Writer
	mu      sync.Mutex
	parts   map[[2]int]string
}

// AddPart writes a part of the job's result to the journal at once, so that a large result need not be in memory.
// It takes a place in one of the job's numbered lists. Calls may overlap.
func (j *Job) AddPart(list, place int, value any) error {
	text, err := compact(value)
	if err != nil {
		return err
	}
	// It is named after its content, so that a job never gets the parts of another run that shares the journal.
	sum := sha256.Sum256(text)
	name := fmt.Sprintf("%d-%x", list, sum[:8])
	j.mu.Lock()
	defer j.mu.Unlock()
	j.parts[[2]int{list, place}] = name
	_, err = j.journal.Write(line(name, text))
	return err
}

// finish writes the job's own line.
func (j *Job) finish(result any) error {
	text, err := compact(result)
	if err != nil {
		return err
	}
	tag := strconv.Itoa(j.Number)
	for _, at := range slices.SortedFunc(maps.Keys(j.parts), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		tag += "," + j.parts[at]
	}
	_, err = j.journal.Write(line(tag, text))
	return err
}

// Work is a list of jobs, or one shard of it, with the journal that keeps those that are finished.
type Work struct {
	list    List
	path    string
	file    *os.File
	pending []int
	// Kept counts the jobs that an earlier run finished.
	Kept int
	// SetAside, if set, is the new path of an earlier journal, whose finished jobs this run does not use.
	SetAside string
}

// Path returns the journal's path.
func (w *Work) Path() string { return w.path }

// Pending returns the jobs that the journal lacks.
func (w *Work) Pending() []int { return w.pending }

// Close closes the journal. What Do returned cannot be read after that.
func (w *Work) Close() error { return w.file.Close() }

var errChanged = errors.New("something else changed it during the run; run the command again")

// Do does the jobs that the journal lacks. progress may be nil.
func (w *Work) Do(ctx context.Context, pool *Pool, progress Progress) (*Results, error) {
	meter := Meter{Report: progress}
	for _, i := range w.pending {
		meter.Total += w.list.Cost(i)
	}
	pending := slices.Clone(w.pending)
	do := func(jobs []int) (*Results, error) {
		jobs = slices.DeleteFunc(slices.Clone(jobs), func(i int) bool {
			_, isPending := slices.BinarySearch(pending, i)
			return !isPending
		})
		if err := pool.Each(ctx, len(jobs), func(ctx context.Context, n int) error { return w.doJob(ctx, jobs[n], &meter) }); err != nil {
			return nil, err
		}
		j, err := readJournal(w.Path(), w.file)
		if err == nil {
			pending = j.missing()
		}
		if err == nil && (j.Key != w.list.Header.identity().Key || slices.ContainsFunc(jobs, func(i int) bool { return j.results[i] == byteRange{} })) {
			err = errChanged
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", w.Path(), err)
		}
		return join(j), nil
	}
	if w.list.Lead != nil {
		lead := meter.Part(meter.Total)
		meter.Total *= 2
		if err := w.list.Lead(ctx, lead, do); err != nil {
			return nil, err
		}
	}
	results, err := do(pending)
	if err == nil && len(pending) > 0 {
		return nil, fmt.Errorf("%s: %w", w.Path(), errChanged)
	}
	return results, err
}

func (w *Work) doJob(ctx context.Context, i int, meter *Meter) error {
	job := &Job{Number: i, Progress: meter.Part(w.list.Cost(i)), journal: w.file, parts: map[[2]int]string{}}
	result, err := w.list.Do(ctx, job)
	if err != nil {
		return err
	}
	return job.finish(result)
}
