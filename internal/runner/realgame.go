package runner

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/lab/result"
)

// RealGames plays a job whose variant is a real game. It also returns any reasons not to trust the match's figures.
type RealGames func(context.Context, *engine.Job) (_ *engine.Played, doubts []string, _ error)

// doubts gathers those of many matches, and keeps one of each kind. The zero value has none.
type doubts struct {
	mu     sync.Mutex
	byKind map[string]doubt
}

// A doubt has the text and seed of the first match that raised it, and counts all that did.
type doubt struct {
	text    string
	seed    uint64
	matches int
}

// number finds all that two doubts of one kind differ in.
var number = regexp.MustCompile(`\b[0-9.]+\b`)

func (d *doubts) add(seed uint64, texts []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byKind == nil {
		d.byKind = map[string]doubt{}
	}
	for _, text := range texts {
		kind := number.ReplaceAllString(text, "0")
		first := d.byKind[kind]
		if first.matches == 0 || seed < first.seed {
			first.text, first.seed = text, seed
		}
		first.matches++
		d.byKind[kind] = first
	}
}

// addTo puts the doubts into a result, once all its matches are in.
func (d *doubts) addTo(v *result.Variant, seeds int) {
	for _, kind := range slices.Sorted(maps.Keys(d.byKind)) {
		first := d.byKind[kind]
		if seeds > 1 {
			first.text += fmt.Sprintf(" That was seed %d; this doubt is on %d of the %d matches.", first.seed, first.matches, seeds)
		}
		v.Doubts = append(v.Doubts, first.text)
	}
	v.Notes = slices.Concat(v.Doubts, v.Notes)
}
