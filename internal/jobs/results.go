package jobs

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// Results is finished jobs in their journals. One run's report and a merge's both come from here, which is why they have the same bytes.
type Results struct {
	first *journal
	// holders has each job's journal, or nil for a job of another shard.
	holders []*journal
}

func join(journals ...*journal) *Results {
	r := &Results{journals[0], make([]*journal, journals[0].Jobs)}
	for _, j := range journals {
		for i := range j.results {
			r.holders[i] = j
		}
	}
	return r
}

// ReadHeader decodes the journals' header.
func (r *Results) ReadHeader(into Header) error {
	if r.first.read(r.first.header, into) != nil {
		return r.Damaged()
	}
	*into.identity() = r.first.Identity
	return nil
}

// Damaged returns the error for a header that netlab could not have written.
func (r *Results) Damaged() error {
	return fmt.Errorf("%s: %w; copy it again, or run that shard again", r.first.name, errDamagedHeader)
}

// Held returns the jobs that have a result, in order. For a shard those are only its own.
func (r *Results) Held() (jobs []int) {
	for i, j := range r.holders {
		if j != nil {
			jobs = append(jobs, i)
		}
	}
	return jobs
}

// Read decodes the result of a job that is held.
func (r *Results) Read(job int, into any) error {
	j := r.holders[job]
	if err := j.read(j.results[job], into); err != nil {
		return fmt.Errorf("%s: point %d: %w", j.name, job, err)
	}
	return nil
}

// Parts yields the parts in one of a job's lists, in the order of their places.
func Parts[T any](r *Results, job, list int) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		j := r.holders[job]
		for _, name := range j.partsOf[job] {
			if !strings.HasPrefix(name, strconv.Itoa(list)+"-") {
				continue
			}
			var part T
			err := j.read(j.parts[name], &part)
			if err != nil {
				err = fmt.Errorf("%s: part %s: %w", j.name, name, err)
			}
			if !yield(part, err) {
				return
			}
		}
	}
}
