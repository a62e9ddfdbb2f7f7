package sweep

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"sync"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// batchSize is how many of a variant's matches are in memory together. Its first batch
// is in its point's line of the journal, and each later one has a line of its own.
const batchSize = 100

// A batcher writes a point's matches to the journal as they end.
type batcher struct {
	journal io.Writer
	seeds   int

	mu      sync.Mutex
	filling map[batchID]*batch
	// first has each variant's first batch, and names the names of its later ones.
	first [][]result.Outcome
	names [][]string
	err   error
}

type batchID struct{ variant, number int }

type batch struct {
	matches []result.Outcome
	ended   int
}

func newBatcher(journal io.Writer, p *plan.Plan) *batcher {
	b := &batcher{journal: journal, seeds: p.Seeds, filling: map[batchID]*batch{}, first: make([][]result.Outcome, len(p.Variants))}
	for range p.Variants {
		b.names = append(b.names, make([]string, (p.Seeds-1)/batchSize))
	}
	return b
}

// add takes the outcome of a variant's i-th seed. One that comes again, as when a point is played again, replaces the earlier.
func (b *batcher) add(variant, i int, outcome result.Outcome) {
	b.mu.Lock()
	defer b.mu.Unlock()
	id := batchID{variant, i / batchSize}
	if b.filling[id] == nil {
		b.filling[id] = &batch{matches: make([]result.Outcome, min(batchSize, b.seeds-id.number*batchSize))}
	}
	current := b.filling[id]
	if current.matches[i%batchSize].Hash == "" {
		current.ended++
	}
	current.matches[i%batchSize] = outcome
	if current.ended < len(current.matches) {
		return
	}
	delete(b.filling, id)
	if id.number == 0 {
		b.first[variant] = current.matches
		return
	}
	b.err = cmp.Or(b.err, b.write(id, current.matches))
}

// write names a batch after its content, so that a point never gets the batches of another sweep that shares the journal.
func (b *batcher) write(id batchID, matches []result.Outcome) error {
	text, err := compact(matches)
	if err != nil {
		return err
	}
	sum := sha256.Sum256(text)
	name := fmt.Sprintf("%d-%x", id.variant, sum[:8])
	b.names[id.variant][id.number-1] = name
	_, err = b.journal.Write(line(name, text))
	return err
}

// matches yields all the matches of a point's variant, in the order of their seeds.
func (p *FullPoint) matches(variant int) iter.Seq2[result.Outcome, error] {
	return func(yield func(result.Outcome, error) bool) {
		for _, m := range p.Variants[variant].Matches {
			if !yield(m, nil) {
				return
			}
		}
		prefix := strconv.Itoa(variant) + "-"
		for _, name := range p.batches {
			if !strings.HasPrefix(name, prefix) {
				continue
			}
			var later []result.Outcome
			if err := p.journal.read(p.journal.batches[name], &later); err != nil {
				yield(result.Outcome{}, fmt.Errorf("%s: batch %s: %w", p.journal.name, name, err))
				return
			}
			for _, m := range later {
				if !yield(m, nil) {
					return
				}
			}
		}
	}
}
