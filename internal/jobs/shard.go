package jobs

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Shard is the Index-th of Count parts of the jobs, from 1. The zero Shard is the whole.
type Shard struct{ Index, Count int }

// ParseShard reads I/N.
func ParseShard(text string) (Shard, error) {
	index, count, _ := strings.Cut(text, "/")
	i, badIndex := strconv.Atoi(index)
	n, badCount := strconv.Atoi(count)
	if s := (Shard{i, n}); errors.Join(badIndex, badCount) == nil && s.valid() {
		return s, nil
	}
	return Shard{}, fmt.Errorf("write I/N, such as 2/8, with I from 1 to N and N at most %d", MaxJobs)
}

func (s Shard) valid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= MaxJobs }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// has deals jobs out in turn, and starts each round one shard later, so that
// no shard gets only the costliest of a kind that comes in turn.
func (s Shard) has(job int) bool {
	return s.Count == 0 || (job+job/s.Count)%s.Count == s.Index-1
}
