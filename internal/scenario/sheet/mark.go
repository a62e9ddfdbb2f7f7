package sheet

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// markTally is what a column's cells show of the decimal mark.
type markTally struct {
	// proved has the decimal marks of the cells that can be read in only one way.
	proved markSet

	// either counts the cells such as 1.200, which can be read in two. The rest describe them.
	either, firstLine int
	first             string
	mark              byte
	largest           float64
	endsInZero        bool

	// wholes counts the numbers from 1 to 999 that have no mark. ungrouped is a column with a larger one.
	wholes    int
	least     float64
	ungrouped bool
}

// markSet is a set of decimal marks.
type markSet struct{ point, comma bool }

func (m *markSet) add(mark byte) { m.point, m.comma = m.point || mark == '.', m.comma || mark == ',' }

// only returns the set's one mark, or zero.
func (m markSet) only() byte {
	switch {
	case m.point == m.comma:
		return 0
	case m.point:
		return '.'
	}
	return ','
}

func (t *markTally) add(cell string, line int) {
	switch n, ok := ParseNumber(cell); {
	case !ok:
	case n.decimal != 0:
		t.proved.add(n.decimal)
	case n.either != 0:
		if t.either == 0 {
			t.first, t.firstLine, t.mark = cell, line, n.either
		}
		t.either++
		t.largest = max(t.largest, n.Value)
		t.endsInZero = t.endsInZero || cell[strings.IndexByte(cell, n.either)+3] == '0'
	case n.Value >= 1000:
		t.ungrouped = true
	case n.Value >= 1:
		t.wholes++
		t.least = min(cmp.Or(t.least, math.Inf(1)), n.Value)
	}
}

// suggest adds the decimal marks that a column's other numbers make likely.
func (t *markTally) suggest(marks *markSet, c *Column, betweenCommas bool) {
	// Nothing writes 1.200 for 1.2 and yet 35 for 35.000. Nor is a round trip of 1.253 ms likely among some of 35.
	grouped := t.wholes > 0 && (t.endsInZero || 4*t.largest < t.least)
	if grouped {
		marks.add(otherMark(t.mark))
	}
	// Where points group thousands, commas seldom separate cells.
	unlikely := betweenCommas && t.mark == '.' && (grouped || c.SeldomThousands)
	if t.ungrouped || unlikely || c.SeldomThousands && t.either > t.wholes && !(grouped && t.endsInZero) {
		marks.add(t.mark)
	}
}

// settleMark decides how cells such as 1.200 are read. All that the file shows must agree.
func (s *Sheet) settleMark(tallies []markTally, used []*Column) error {
	var shown markSet
	for _, t := range tallies {
		shown.point, shown.comma = shown.point || t.proved.point, shown.comma || t.proved.comma
	}
	provesNothing := shown == markSet{}
	given := map[string]byte{"point": '.', "comma": ','}[s.Options.Decimal]
	var open *Column
	for _, c := range used {
		t := &tallies[c.Index]
		// A column that proves its own mark keeps it: a spreadsheet leaves as text what it cannot read.
		c.decimal = cmp.Or(given, t.proved.only())
		if t.either == 0 {
			continue
		}
		s.decimal = cmp.Or(s.decimal, c.decimal)
		sameEitherWay := c.Relative && t.wholes == 0 && !t.ungrouped && t.proved == markSet{}
		if c.decimal != 0 || sameEitherWay {
			continue
		}
		open = cmp.Or(open, c)
		t.suggest(&shown, c, provesNothing && s.separator == ',' && s.Width > 1)
	}
	if open == nil {
		return nil
	}
	if shown == (markSet{}) && s.separator == ',' && tallies[open.Index].mark == ',' {
		shown.add('.') // where commas separate cells, they are seldom decimal marks too
	}
	s.decimal = shown.only()
	if t := tallies[open.Index]; s.decimal == 0 {
		return fmt.Errorf("line %d: in %s, the %q of %q may be a decimal mark or group thousands: say which is the decimal mark, with --decimal point or --decimal comma",
			t.firstLine, open.Label(), t.mark, t.first)
	}
	return nil
}
