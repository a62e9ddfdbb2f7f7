package sweep

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// batchSize is how many of a variant's matches are in memory together. Its first batch
// is in its point's line of the journal, and each later one has a line of its own.
const batchSize = 100

// A batcher writes a point's matches to the journal as they end.
type batcher struct {
	job   *jobs.Job
	seeds int

	mu      sync.Mutex
	filling map[batchID]*batch
	// first has each variant's first batch.
	first [][]result.Outcome
	err   error
}

type batchID struct{ variant, number int }

type batch struct {
	matches []result.Outcome
	ended   int
}

func newBatcher(job *jobs.Job, p *plan.Plan) *batcher {
	return &batcher{job: job, seeds: p.Seeds, filling: map[batchID]*batch{}, first: make([][]result.Outcome, len(p.Variants))}
}

// add takes the outcome of a variant's i-th seed.
func (b *batcher) add(variant, i int, outcome result.Outcome) {
	b.mu.Lock()
	defer b.mu.Unlock()
	id := batchID{variant, i / batchSize}
	if b.filling[id] == nil {
		b.filling[id] = &batch{matches: make([]result.Outcome, min(batchSize, b.seeds-id.number*batchSize))}
	}
	current := b.filling[id]
	current.ended++
	current.matches[i%batchSize] = outcome
	if current.ended < len(current.matches) {
		return
	}
	delete(b.filling, id)
	if id.number == 0 {
		b.first[variant] = current.matches
		return
	}
	b.err = cmp.Or(b.err, b.job.AddPart(variant, id.number, current.matches))
}

// matchesOf yields all the matches of a point's variant, in the order of their seeds. first is the batch in the point's own line.
func matchesOf(played *jobs.Results, point, variant int, first []result.Outcome) iter.Seq2[result.Outcome, error] {
	return func(yield func(result.Outcome, error) bool) {
		yieldAll := func(batch []result.Outcome) bool {
			return !slices.ContainsFunc(batch, func(m result.Outcome) bool { return !yield(m, nil) })
		}
		if !yieldAll(first) {
			return
		}
		for batch, err := range jobs.Parts[[]result.Outcome](played, point, variant) {
			if err != nil {
				yield(result.Outcome{}, err)
			}
			if err != nil || !yieldAll(batch) {
				return
			}
		}
	}
}
