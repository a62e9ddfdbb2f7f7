// Package spell answers an unknown name with the nearest valid one, and lists names in messages.
package spell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Check returns nil if name is valid, and otherwise an error that calls it an
// unknown kind of thing and offers the nearest valid name.
func Check(kind, name string, valid []string) error {
	const listed = 8 // more choices than this would bury the suggestion
	switch {
	case slices.Contains(valid, name):
		return nil
	case len(valid) == 0:
		return fmt.Errorf("unknown %s %q; there are none", kind, name)
	case len(valid) == 1 || len(valid) > listed:
		return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, Nearest(name, valid))
	}
	return fmt.Errorf("unknown %s %q; did you mean %q? (one of %s)", kind, name, Nearest(name, valid), strings.Join(valid, ", "))
}

// Nearest returns the valid name that is fewest edits from name. A name that
// holds it, as "unity/4g" holds "4g", counts as one edit away.
func Nearest(name string, valid []string) string {
	const compared = 64 // bounds the work that a huge name can cause
	name = strings.ToLower(name[:min(len(name), compared)])
	distance := func(candidate string) []int {
		candidate = strings.ToLower(candidate)
		edits := levenshtein.ComputeDistance(name, candidate)
		if len(name) > 1 && strings.Contains(candidate, name) {
			return []int{min(edits, 1), edits} // the true count breaks ties
		}
		return []int{edits, edits}
	}
	return slices.MinFunc(valid, func(a, b string) int { return slices.Compare(distance(a), distance(b)) })
}

// Some lists the first few items and counts the rest.
func Some(items []string) string {
	const listed = 3
	if len(items) <= listed {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:listed], ", "), len(items)-listed)
}
