package sweep

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Shard is the Index-th of Count parts of a sweep, from 1. The zero Shard is the whole.
type Shard struct{ Index, Count int }

// ParseShard reads I/N.
func ParseShard(text string) (Shard, error) {
	index, count, _ := strings.Cut(text, "/")
	i, badIndex := strconv.Atoi(index)
	n, badCount := strconv.Atoi(count)
	if s := (Shard{i, n}); errors.Join(badIndex, badCount) == nil && s.valid() {
		return s, nil
	}
	return Shard{}, fmt.Errorf("write I/N, such as 2/8, with I from 1 to N and N at most %d", maxMatches)
}

func (s Shard) valid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= maxMatches }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// has deals points out in turn, and starts each round one shard later, so that
// no shard gets only the last axis's costliest value.
func (s Shard) has(point int) bool {
	return s.Count == 0 || (point+point/s.Count)%s.Count == s.Index-1
}
