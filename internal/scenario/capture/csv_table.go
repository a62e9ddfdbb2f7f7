package capture

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

var (
	// Headings, as their words joined by spaces.
	namesTrips = regexp.MustCompile(`\b(rtt|round ?trip|latency|ping|delay|lag|response time)\b`)
	namesTimes = regexp.MustCompile(`^t\b|\b(time|timestamp|date|datetime|elapsed|epoch)\b`)

	underlines        = regexp.MustCompile(`^[-=_]+$`)
	startsLikeNumber  = regexp.MustCompile(`^\pN+([.,．]\S*)?$`)
	digitsAroundComma = regexp.MustCompile(`^\d+,\d+( ?\pL+)?$`)
)

const mostColumns = 256 // that are searched for a meaning

// table is the layout of a CSV file, judged by its start.
type table struct {
	separator rune
	width     int
	header    row // with no cells if there is none
	rows      []row
	firstLine int // of the data
}

func findTable(head string) (*table, error) {
	// The last line is data, where the first may be a title with any punctuation.
	body := strings.Trim(head, "\r\n ")
	last := body[strings.LastIndexByte(body, '\n')+1:]
	separator := ','
	if i := strings.IndexAny(last, ";\t"); i >= 0 {
		separator = rune(last[i])
	}
	t := splitTable(head, separator)
	if t == nil {
		return nil, fmt.Errorf("it is not ping or irtt output, a Mahimahi trace, or CSV with a column of numbers: it starts %s", excerpt(head))
	}
	if separator != ',' || t.width != 2 || len(t.header.cells) > 1 {
		return t, nil
	}
	// Each line may be one number with a decimal comma.
	certain := len(t.header.cells) == 1
	for _, r := range t.rows {
		if len(r.cells) == 1 {
			certain = true
		} else if !digitsAroundComma.MatchString(strings.Join(r.cells, ",")) {
			return t, nil
		}
	}
	if t.advances(0) {
		return t, nil
	}
	if single := splitTable(head, ';'); certain && single != nil {
		return single, nil
	}
	return nil, errors.New("a line such as 12,5 may be two columns or one with a decimal comma: add a first line that names the columns")
}

// splitTable returns nil if the text is not a table of numbers.
func splitTable(head string, separator rune) *table {
	t := &table{separator: separator}
	var numeric int
	var above []row // the rows of text before the first number
	// Text in memory, read with lazy quotes, gives no error.
	_ = eachRow(strings.NewReader(head), separator, func(r row) error {
		hasNumber := slices.ContainsFunc(r.cells, isNumber)
		if hasNumber {
			numeric++
		}
		switch {
		case r.blank():
		case len(t.rows) == 0 && len(above) > 0 && len(r.cells) > 1 && underlines.MatchString(strings.Join(r.cells, "")):
			above[len(above)-1].line = r.line // it is part of the header
		case numeric <= 1 && len(t.rows) > 0 && !hasNumber && r.namesColumns() && !r.saysLost():
			above, t.rows, numeric = []row{r}, nil, 0 // the number was in a title
		case hasNumber || len(t.rows) > 0 || startsLikeNumber.MatchString(r.cells[0]) && r.width() == 1 || !r.namesColumns() && r.mayBeLoss():
			t.rows = append(t.rows, r)
		default:
			above = append(above, r)
		}
		return nil
	})
	if numeric == 0 {
		return nil
	}
	t.findHeader(above)
	for _, r := range t.rows {
		t.width = max(t.width, r.width())
	}
	t.firstLine = t.rows[0].line
	if t.header.namesColumns() {
		t.firstLine = t.header.line + 1
	}
	return t
}

// findHeader takes the last row of text that is not data. Lost probes may come before the first number.
func (t *table) findHeader(above []row) {
	first := t.rows[0]
	data := len(above)
	for data > 0 {
		r := above[data-1]
		lost := r.saysLost() && len(r.cells) == len(first.cells) && (r.cells[0] == first.cells[0] || !r.namesColumns() && !r.namesUnit())
		if !lost && (data == 1 || !t.continues(above[:data-1], r)) {
			t.header = r
			break
		}
		data--
	}
	t.rows = slices.Concat(above[data:], t.rows)
	if data < 2 || t.header.namesColumns() || !t.header.namesUnit() {
		return
	}
	// A row of units belongs to the headings above it.
	names := above[data-2]
	if names.namesColumns() && names.width() == len(first.cells) && names.width() > 1 && !slices.ContainsFunc(t.header.cells, namesMoreThanUnit) {
		for i := range names.cells {
			if unitIn(t.header.cell(i)) != 0 {
				names.cells[i] += " " + t.header.cell(i)
			}
		}
		t.header.cells = names.cells
	}
}

// continues says whether a row of text is data under a header that is near the file's top.
func (t *table) continues(before []row, r row) bool {
	const longestTitle = 20
	if r.namesColumns() && r.cells[0] != t.rows[0].cells[0] || r.namesUnit() {
		return false
	}
	for _, header := range before[:min(len(before), longestTitle)] {
		trips := slices.IndexFunc(header.cells, func(cell string) bool { return heads(cell, namesTrips) })
		if trips >= 0 && header.width() > 1 && (isNumber(t.rows[0].cell(trips)) || noReply.MatchString(t.rows[0].cell(trips))) && header.width() >= t.rows[0].width() {
			return trips < len(r.cells) && noReply.MatchString(r.cells[trips]) || r.cells[0] == t.rows[0].cells[0]
		}
	}
	return false
}

func namesMoreThanUnit(cell string) bool { return len(words(cell)) > 0 && unitIn(cell) == 0 }

func (r row) saysLost() bool { return slices.ContainsFunc(r.cells, failure.MatchString) }

func (r row) namesUnit() bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return unitIn(cell) != 0 && cell != "us" })
}

func (r row) namesColumns() bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return heads(cell, namesTrips) })
}

// mayBeLoss tells a lost first probe, with no number in its row, from a header.
func (r row) mayBeLoss() bool {
	return new(calendar).stamp(r.cells[0]) != unstamped || len(r.cells) == 1 && noReply.MatchString(r.cells[0])
}

func heads(heading string, pattern *regexp.Regexp) bool {
	return pattern.MatchString(strings.Join(words(heading), " "))
}

// decimalComma says which mark a column uses. Only "1,234" and "1.234" leave doubt.
func (t *table) decimalComma(column int) bool {
	var commas int
	for _, r := range t.rows {
		_, _, withPoint := quantity(r.cell(column), false)
		_, _, withComma := quantity(r.cell(column), true)
		if withPoint != withComma {
			return withComma
		}
		if strings.Contains(r.cell(column), ",") {
			commas++
		}
	}
	// Few round trips reach a thousand, so a mark on most of them is a decimal one.
	return 2*commas > len(t.rows)
}

func (t *table) numbers(column int) (values []float64) {
	comma := t.decimalComma(column)
	for _, r := range t.rows {
		if value, _, ok := quantity(r.cell(column), comma); ok && !math.IsNaN(value) && !math.IsInf(value, 0) {
			values = append(values, value)
		}
	}
	return values
}

// advances says whether a column could count probes or time.
func (t *table) advances(column int) bool {
	values := t.numbers(column)
	return len(values) == len(t.rows) && rises(values)
}

// holdsTimes says whether a column is headed as times, and rises in the cells that can be read, which are most.
func (t *table) holdsTimes(column int) bool {
	values := t.numbers(column)
	return heads(t.header.cell(column), namesTimes) && 2*len(values) > len(t.rows) && rises(values)
}

func rises(values []float64) bool {
	return len(values) > 1 && slices.IsSorted(values) && values[0] < values[len(values)-1]
}

func (t *table) label(column int) string {
	if heading := t.header.cell(column); heading != "" {
		return fmt.Sprintf("column %d, %s", column+1, excerpt(heading))
	}
	return fmt.Sprintf("column %d", column+1)
}

// column returns the first column with such a heading, or -1.
func (t *table) column(pattern *regexp.Regexp, except int) int {
	for i, heading := range t.header.cells[:min(len(t.header.cells), mostColumns)] {
		if i != except && heads(heading, pattern) {
			return i
		}
	}
	return -1
}
