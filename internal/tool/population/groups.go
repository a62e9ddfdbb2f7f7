package population

import (
	"cmp"
	"slices"
)

// WorstOff is the group with the lowest share, of those that are clearly below some other.
// So a group that was seldom drawn is not named for its bad luck.
type WorstOff struct {
	Group
	// Rivals are the other groups that sampling error could put last.
	Rivals []Group
}

// WorstGroup reports false if no group is clearly below another.
func (v Variant) WorstGroup() (worst WorstOff, found bool) {
	judged := v.JudgedGroups()
	for i, g := range judged {
		if slices.ContainsFunc(judged, func(other Group) bool { return other.Above(g.Share) }) {
			others := slices.Delete(judged, i, i+1)
			return WorstOff{g, slices.DeleteFunc(others, func(other Group) bool { return other.Above(g.Share) })}, true
		}
	}
	return WorstOff{}, false
}

// JudgedGroups returns those that have a share, from the lowest up.
func (v Variant) JudgedGroups() []Group {
	judged := slices.DeleteFunc(slices.Clone(v.Groups), func(g Group) bool { return g.OK == nil })
	slices.SortStableFunc(judged, func(a, b Group) int { return cmp.Compare(*a.OK, *b.OK) })
	return judged
}
