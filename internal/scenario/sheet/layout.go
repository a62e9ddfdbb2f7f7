package sheet

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// ErrNoNumbers is the error of a text that is no table of numbers.
var ErrNoNumbers = errors.New("it is not CSV with a column of numbers")

// findLayout finds the separator, the header and the first rows.
func (s *Sheet) findLayout(head string) error {
	best := 0
	// The separator is the one that leaves most of the text in numbers. A text that none of them splits is one column.
	for _, separator := range "\t;|," {
		rows, inNumbers, split := filledRows(head, separator), 0, false
		for _, r := range rows {
			for _, cell := range r.Cells {
				if isNumber(cell) {
					inNumbers, split = inNumbers+len(cell), split || len(r.Cells) > 1
				}
			}
		}
		if inNumbers > best && (split || separator == ',' || strings.Count(head, string(separator)) >= len(rows)) {
			best, s.separator, s.Start = inNumbers, separator, rows
		}
	}
	if best == 0 {
		return ErrNoNumbers
	}
	s.findHeader()
	if s.separator != ',' || len(s.header.Cells) > 1 || s.Width < 2 || slices.ContainsFunc(s.Start, cannotBeOneNumber) || (&Column{sheet: s}).Counts() {
		return nil
	}
	if s.header.Cells == nil && !slices.ContainsFunc(s.Start, func(r Row) bool { return len(r.Cells) == 1 }) && s.Options.Decimal != "comma" {
		if s.Options.Decimal == "point" {
			return nil
		}
		return errors.New("a line such as 12,5 may be two columns or one with a decimal comma: add a first line that names the columns, or give --decimal comma or point")
	}
	s.separator, s.Start = ';', filledRows(head, ';')
	s.findHeader()
	return nil
}

func cannotBeOneNumber(r Row) bool { return len(r.Cells) > 1 && !isNumber(strings.Join(r.Cells, ",")) }

// findHeader takes the titles and the header off the first rows. They have words where a typical row has numbers.
func (s *Sheet) findHeader() {
	rows := s.Start
	numbered := slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return !r.hasNumber() })
	if len(numbered) == 0 {
		return
	}
	// Of the rows in the middle, the one with most numbers is neither a title nor a lost probe.
	middle := numbered[len(numbered)/2:]
	s.typical, s.header = slices.MaxFunc(middle[:min(len(middle), 20)], func(a, b Row) int { return a.numbers() - b.numbers() }), Row{}
	first, named, seen := 0, false, 0
	// One row of numbers may still be a title, such as "Samples,100", but only above a header that names the round trips.
	for i := 0; i < len(rows) && seen < 2; i++ {
		switch r := rows[i]; {
		case s.hasWordsForNumbers(r) && s.namesRoundTrips(r) && (seen == 0 || !slices.Equal(r.Cells, s.header.Cells)):
			s.header, first, named, seen = r, i+1, true, 0
		case r.hasNumber() && (named || !s.hasWordsForNumbers(r)):
			seen++
		case named || seen > 0 || r.hasNumber():
		case s.hasWordsForNumbers(r):
			s.header, first = r, i+1
		case s.header.Cells == nil && len(r.Cells) == 1 && !s.StartsLikeData(r):
			first = i + 1
		}
	}
	for first > 0 && first < len(rows) && s.addToHeader(rows[first]) {
		first++
	}
	s.Start, s.Width = rows[first:], 0
	if first > 0 {
		s.LinesAbove = rows[first-1].Line
	}
	for _, r := range s.Start {
		s.Width = max(s.Width, len(r.Cells))
	}
}

func (s *Sheet) hasWordsForNumbers(r Row) bool {
	for i, cell := range r.Cells {
		if isNumber(s.typical.Cell(i)) && strings.ContainsFunc(cell, unicode.IsLetter) && !isNumber(cell) && !IsEmpty(cell) && !SaysLost(cell) {
			return true
		}
	}
	return false
}

func (s *Sheet) namesRoundTrips(r Row) bool {
	asked := s.Options.Columns[RTT]
	return slices.ContainsFunc(r.Cells, func(cell string) bool {
		return WordsOf(cell).Has(tripWords) || !isNumber(cell) && cell != "" && strings.EqualFold(cell, asked)
	})
}

// StartsLikeData tells the time or the host of a lost probe from a title or a footer, which is also alone in its row.
func (s *Sheet) StartsLikeData(r Row) bool {
	first := r.Cells[0]
	return len(s.typical.Cells) == 1 || first == s.typical.Cell(0) || allDigits(first[:1])
}

// addToHeader takes a row that underlines the header, or gives its units.
func (s *Sheet) addToHeader(r Row) bool {
	text := strings.Join(r.Cells, " ")
	if strings.Trim(text, "-=_+: ") == "" && len(strings.ReplaceAll(text, " ", "")) > max(2, len(r.Cells)) {
		return true
	}
	if r.hasNumber() || !WordsOf(text).Only(percentWords+" count text n") || !s.hasWordsForNumbers(r) {
		return false
	}
	s.units = r
	return true
}
