package table

import (
	"slices"
	"strings"
)

// Pinned returns the column that stays in view on a page: the first that names the rows, or else the very first.
func (s Table) Pinned() int {
	return max(0, slices.IndexFunc(s.Headings, func(h Heading) bool { return h.Names }))
}

// Class styles a column's cells on a page.
func (s Table) Class(column int) string {
	var classes []string
	if s.Headings[column].Text {
		classes = append(classes, "text")
	}
	if column == s.Pinned() {
		classes = append(classes, "pinned")
	} else if s.Headings[column].Names {
		classes = append(classes, "folded")
	}
	return strings.Join(classes, " ")
}

// Folded returns the rest of a row's name. A narrow screen has no room to pin several columns, so it shows this in the pinned one.
func (s Table) Folded(cells []string) string {
	var rest []string
	for i, cell := range cells {
		if s.Headings[i].Names && i != s.Pinned() && cell != "" {
			rest = append(rest, cell)
		}
	}
	return strings.Join(rest, " · ")
}

// FoldedHeading is Folded for the headings.
func (s Table) FoldedHeading() string {
	var names []string
	for _, h := range s.Headings {
		names = append(names, strings.TrimSpace(h.Lower+" "+h.Unit))
	}
	return s.Folded(names)
}
