package tune

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// checkDoubts gathers the doubts on a real game's figures from the candidates that are played again.
type checkDoubts struct {
	mu  sync.Mutex
	all []string
}

func (d *checkDoubts) add(point string, doubts []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(doubts) > 0 {
		d.all = append(d.all, fmt.Sprintf("When %s was played again: %s", point, strings.Join(doubts, " ")))
	}
}

// describe gives one of them, whatever order they came in, and counts the rest.
func (d *checkDoubts) describe() []string {
	switch len(d.all) {
	case 0, 1:
		return d.all
	}
	return []string{slices.Min(d.all), fmt.Sprintf("In all, the figures of %d such checks are in doubt.", len(d.all))}
}

// Doubts returns those on the sweep's figures, and then those on the checks'.
func (t *Tuning) Doubts() []string { return append(t.Results.Doubts(), t.CheckDoubts...) }
