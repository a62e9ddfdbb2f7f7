// Package spell answers an unknown name with the nearest valid one, and lists names in messages.
package spell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Check returns nil if name is valid, and otherwise an error that calls it an
// unknown kind of thing and offers the nearest valid name, if one is near.
func Check(kind, name string, valid []string) error {
	const listed = 8 // more choices than this would bury the suggestion
	switch {
	case slices.Contains(valid, name):
		return nil
	case len(valid) == 0:
		return fmt.Errorf("unknown %s %q; there are none", kind, name)
	}
	nearest, all := Nearest(name, valid), strings.Join(valid, ", ")
	switch {
	case nearest == "" && len(valid) > 3*listed:
		return fmt.Errorf("unknown %s %q; no known one is like it", kind, name)
	case nearest == "":
		return fmt.Errorf("unknown %s %q; choose from %s", kind, name, all)
	case len(valid) == 1 || len(valid) > listed:
		return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, nearest)
	}
	return fmt.Errorf("unknown %s %q; did you mean %q? (one of %s)", kind, name, nearest, all)
}

// Nearest returns the valid name that is fewest edits from name, or "" if none is like it.
// A name that holds it, as "unity/4g" holds "4g", counts as one edit away.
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
	valid = slices.DeleteFunc(slices.Clone(valid), func(candidate string) bool { return !alike(name, strings.ToLower(candidate)) })
	if len(valid) == 0 {
		return ""
	}
	return slices.MinFunc(valid, func(a, b string) int { return slices.Compare(distance(a), distance(b)) })
}

// alike reports whether one name holds the other, or a slip of the fingers could turn one into the other.
// A key's table and a flag's dashes do not count, or all the keys of a table would be alike.
func alike(typed, name string) bool {
	own := func(s string) string { return strings.TrimLeft(s[strings.LastIndex(s, ".")+1:], "-") }
	typed, name = own(typed), own(name)
	if len(typed) > 1 && strings.Contains(name, typed) || len(name) > 2 && strings.HasPrefix(typed, name) {
		return true
	}
	edits := levenshtein.ComputeDistance(typed, name)
	swapped := edits == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(typed))), slices.Sorted(slices.Values([]byte(name))))
	return swapped || edits <= max(1, max(len(typed), len(name))/3)
}

// Some lists the first few items and counts the rest.
func Some(items []string) string {
	const listed = 3
	if len(items) <= listed {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:listed], ", "), len(items)-listed)
}
