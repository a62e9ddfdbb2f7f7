package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/textfile"
)

// shape shows where a row's numbers belong, so that a separator inside a cell cannot push them into other columns unseen.
type shape struct {
	// numbersEnd counts the columns up to the last that holds numbers. It is zero if no row shows that.
	numbersEnd int
	// shortest is the narrowest row with a round trip. usedEnd counts the columns up to the last that has a role.
	shortest Row
	usedEnd  int
}

// findShape goes by the rows that have a round trip. The others may lack more numbers.
func (s *Sheet) findShape(trips *Column, used []*Column) {
	for _, c := range used {
		s.usedEnd = c.Index + 1
	}
	for _, r := range s.Start {
		n, ok := ParseNumber(r.Cell(trips.Index))
		if ok && r.Width == s.header.Width {
			s.numbersEnd = max(s.numbersEnd, r.numbersEnd())
		}
		if ok && n.Value > 0 && nameOf(r) == "" && (s.shortest.Cells == nil || r.Width < s.shortest.Width) {
			s.shortest = r
		}
	}
}

func (r Row) numbersEnd() int {
	end := len(r.Cells)
	for end > 0 && !isNumber(r.Cells[end-1]) {
		end--
	}
	return end
}

// spills reports whether a separator inside a cell has pushed a number to the right, past the columns that hold numbers.
func (s *Sheet) spills(r Row, width int) bool {
	end := width
	if r.Width > s.header.Width && s.numbersEnd > 0 {
		end = min(end, s.numbersEnd)
	}
	return len(r.Cells) > end && (len(s.typical.Cells) <= width || s.header.Cell(0) != "") && slices.ContainsFunc(r.Cells[end:], isNumber)
}

// checkSplit refuses a spill that fits under the header, because other rows leave out their last cells.
func (s *Sheet) checkSplit(r Row) error {
	short := s.shortest
	if s.separator != ',' || short.Cells == nil || r.Width <= short.Width || r.numbersEnd() <= short.numbersEnd() {
		return nil
	}
	for i := range min(s.usedEnd, len(r.Cells)-1) {
		joined, rest := strings.Join(r.Cells[i:i+2], ","), r.Cells[i+1]
		splitNumber := isNumber(joined) && isNumber(short.Cell(i))
		splitName := isNumber(short.Cell(i+1)) && !isNumber(rest) && !IsEmpty(rest) && !SaysLost(rest)
		if splitNumber || splitName {
			// Any comma among these cells may be the one, so the error shows them all.
			return fmt.Errorf("a comma in %s may be part of a cell, since line %d has fewer cells: put quotes round that cell, "+
				"or else end the shorter rows with a comma for each cell that they lack",
				textfile.Excerpt(strings.Join(r.Cells[i:], ",")), short.Line)
		}
	}
	return nil
}
