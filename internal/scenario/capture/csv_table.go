package capture

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	// Headings, as their words joined by spaces.
	namesTrips = regexp.MustCompile(`\b(rtt|round ?trip|latency|ping|delay|lag|response time)\b`)
	namesTimes = regexp.MustCompile(`^t\b|\b(time|timestamp|date|datetime|elapsed|epoch)\b`)

	startsLikeNumber  = regexp.MustCompile(`^\pN+([.,．]\S*)?$`)
	digitsAroundComma = regexp.MustCompile(`^\d+,\d+( ?\pL+)?$`)
)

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
	// Text in memory, read with lazy quotes, gives no error.
	_ = eachRow(strings.NewReader(head), separator, func(r row) error {
		hasNumber := slices.ContainsFunc(r.cells, isNumber)
		if hasNumber {
			numeric++
		}
		switch {
		case r.blank():
		case numeric <= 1 && len(t.rows) > 0 && !hasNumber && r.namesColumns():
			t.header, t.rows, numeric = r, nil, 0 // the number was in a title
		case hasNumber || len(t.rows) > 0 || startsLikeNumber.MatchString(r.cells[0]) && r.width() == 1 || !r.namesColumns() && r.mayBeLoss():
			t.rows = append(t.rows, r)
		default:
			t.header = r
		}
		return nil
	})
	if numeric == 0 {
		return nil
	}
	for _, r := range t.rows {
		t.width = max(t.width, r.width())
	}
	t.firstLine = t.rows[0].line
	if t.header.namesColumns() {
		t.firstLine = t.header.line + 1
	}
	return t
}

func (r row) namesColumns() bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return heads(cell, namesTrips) })
}

// mayBeLoss tells a lost first probe, with no number in its row, from a header.
func (r row) mayBeLoss() bool {
	_, dated := dateStamp(r.cells[0])
	return dated || new(dayClock).stamp(r.cells[0]) != unstamped || len(r.cells) == 1 && noReply.MatchString(r.cells[0])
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

func (t *table) roundTrips(o Options) (tripColumn, error) {
	index, err := t.choose(o.Column)
	if err != nil {
		return tripColumn{}, err
	}
	unit := unitIn(t.header.cell(index))
	if o.Unit != "" {
		unit = unitNames[o.Unit]
		if unit == 0 {
			return tripColumn{}, fmt.Errorf("there is no unit %q: use s, ms, us or ns", o.Unit)
		}
	}
	column := tripColumn{index: index, unit: cmp.Or(unit, time.Millisecond), assumed: unit == 0, decimalComma: t.decimalComma(index)}
	column.description = t.label(index) + ", in " + strings.TrimPrefix(column.unit.String(), "1")
	if column.assumed {
		column.description += " unless a cell says otherwise"
	}
	return column, nil
}

// choose finds the column that is asked for, or else the only one that can hold round trips.
func (t *table) choose(asked string) (int, error) {
	const mostColumns = 256
	var numeric, named, varying []int
	for i := range min(t.width, mostColumns) {
		if asked != "" && (strings.EqualFold(asked, t.header.cell(i)) || asked == strconv.Itoa(i+1)) {
			return i, nil
		}
		values := t.numbers(i)
		if len(values) == 0 {
			continue
		}
		numeric = append(numeric, i)
		if heads(t.header.cell(i), namesTrips) && (len(values) < 10 || !t.advances(i)) {
			named = append(named, i)
		}
		if !t.advances(i) && slices.Min(values) < slices.Max(values) {
			varying = append(varying, i)
		}
	}
	var labels []string
	for _, i := range numeric[:min(len(numeric), 12)] {
		labels = append(labels, t.label(i))
	}
	switch choices := strings.Join(labels, "; "); {
	case asked != "":
		return 0, fmt.Errorf("it has no column %q: there are numbers in %s", asked, choices)
	case len(numeric) == 1 && len(named) == 0 && len(t.rows) >= 10 && t.holdsTimes(numeric[0]):
		return 0, fmt.Errorf("its only numbers are in %s, and they rise like the probes' times: if they are round trips, give --column", choices)
	case len(numeric) == 1:
		return numeric[0], nil
	case len(named) == 1:
		return named[0], nil
	case len(named) == 0 && len(varying) == 1:
		return varying[0], nil
	default:
		return 0, fmt.Errorf("several columns could be the round trips (%s): choose one with --column", choices)
	}
}

// stamps returns what reads a row's time, from a column of dates, times of day, or numbers headed as times.
func (t *table) stamps(except int) func(row) time.Duration {
	for i, first := range t.rows[0].cells {
		var clock dayClock
		_, dated := dateStamp(first)
		switch heading := t.header.cell(i); {
		case i == except:
		case dated:
			return func(r row) time.Duration { at, _ := dateStamp(r.cell(i)); return at }
		case clock.stamp(first) != unstamped:
			return func(r row) time.Duration { return clock.stamp(r.cell(i)) }
		case t.holdsTimes(i):
			unit, comma := cmp.Or(unitIn(heading), epochUnit(t.numbers(i)[0])), t.decimalComma(i)
			if unit == 0 {
				continue
			}
			return func(r row) time.Duration {
				if count, _, ok := quantity(r.cell(i), comma); ok {
					return stampOf(count, unit)
				}
				return unstamped
			}
		}
	}
	return func(row) time.Duration { return unstamped }
}

// epochUnit returns the unit in which a count since 1970 falls between 2001 and 2096, or zero.
func epochUnit(count float64) time.Duration {
	for unit := time.Second; unit > 0; unit /= 1000 {
		if seconds := count * unit.Seconds(); seconds >= 1e9 && seconds < 4e9 {
			return unit
		}
	}
	return 0
}

func dateStamp(cell string) (time.Duration, bool) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05"} {
		if at, err := time.Parse(layout, strings.Replace(cell, " ", "T", 1)); err == nil {
			return stampOf(float64(at.UnixMicro()), time.Microsecond), true
		}
	}
	return unstamped, false
}
