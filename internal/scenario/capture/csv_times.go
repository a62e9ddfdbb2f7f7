package capture

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/netlab/netlab/internal/scenario/sheet"
)

const timeWords = "t ts time timestamp date datetime elapsed epoch"

// timeColumn has the times of sending: dates, times of day, or numbers in a unit.
type timeColumn struct {
	*sheet.Column
	dates *calendar
	// needed is the column that must give the interval, since no flag does. It may be one that cannot be read.
	needed *sheet.Column
	unread int
}

func isDated(t *sheet.Sheet, c *sheet.Column) bool {
	return slices.ContainsFunc(t.Start[:min(len(t.Start), 5)], func(r sheet.Row) bool { return new(calendar).stamp(r.Cell(c.Index)) != unstamped })
}

// twoPartClock may be hours and minutes, or minutes and seconds.
var twoPartClock = regexp.MustCompile(`(?:^|[ T])\d+:\d\d(?:[.,]\d+)? ?(?:[AaPp][Mm])?$`)

// showsClock knows times that cannot be read by their cells, whatever their heading.
func showsClock(t *sheet.Sheet, c *sheet.Column) bool {
	values := c.First()
	if values == nil {
		return slices.ContainsFunc(t.Start, func(r sheet.Row) bool { return twoPartClock.MatchString(r.Cell(c.Index)) })
	}
	return (c.Heading == "" || isSerialDate(values[0])) && c.Counts() && slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) })
}

// isSerialDate reports whether a spreadsheet's count of days falls between 2000 and 2099.
func isSerialDate(days float64) bool { return days >= 36526 && days < 73051 }

func (t *timeColumn) find(table *sheet.Sheet, interval time.Duration) (err error) {
	dated := table.Free(func(c *sheet.Column) bool { return isDated(table, c) })
	numbered := table.Free(func(c *sheet.Column) bool {
		values := c.First()
		return c.Words.Has(timeWords) && 2*len(values) > len(table.Start) && (c.Counts() || c.Words.Only(timeWords) || epochUnit(values[0]) != 0)
	})
	// A file may give the same times in several ways, or also those of the replies, so the first that can be read will do.
	withUnit := slices.DeleteFunc(slices.Clone(numbered), func(c *sheet.Column) bool { return unitOfTimes(c) == 0 })
	clocks := table.Free(func(c *sheet.Column) bool { return showsClock(table, c) })
	// A text that never changes, such as the day or the time zone, says nothing of the interval.
	texts := table.Free(func(c *sheet.Column) bool {
		return c.Words.Has(timeWords) && c.First() == nil && distinct(table, c) > 1
	})
	all := slices.Concat(dated, withUnit, numbered, clocks, texts)
	t.Column, err = table.Find(timeRole, func(c *sheet.Column) bool { return len(all) > 0 && c == all[0] })
	if interval == 0 {
		t.needed = t.Column
	}
	switch {
	case t.Column == nil:
	case isDated(table, t.Column):
		t.dates = new(calendar)
	case unitOfTimes(t.Column) == 0:
		t.Role, t.Column = "", nil
	}
	return err
}

// unitOfTimes sets and returns the unit of a column of numbers, or zero.
func unitOfTimes(c *sheet.Column) time.Duration {
	values := c.First()
	if len(values) == 0 || c.FindUnit(timeRole, epochUnit(values[0])) != nil {
		return 0
	}
	c.SeldomThousands = c.Unit == time.Second
	return c.Unit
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

func (t *timeColumn) read(r sheet.Row) time.Duration {
	at := unstamped
	if t.Column == nil {
		return at
	}
	if t.dates != nil {
		at = t.dates.stamp(r.Cell(t.Index))
	} else if span, ok := t.Time(r); ok {
		at = stampOf(span, time.Nanosecond)
	}
	if at == unstamped {
		t.unread++
	}
	return at
}

// disowns reports whether a row whose time cannot be read is no probe. A summary has a label there, and a line cut short has nothing else.
func (t *timeColumn) disowns(r sheet.Row) bool {
	if t.Column == nil {
		return false
	}
	cell := r.Cell(t.Index)
	if sheet.IsEmpty(cell) || sheet.SaysLost(cell) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(cell)
	return unicode.IsLetter(first) || r.Width == 1
}

// putInOrder sorts the rows by their times, or else by their numbers, unless they are in order but for a few.
// Those are late replies, or the start of another run.
func (r *csvReader) putInOrder() {
	const day = 24 * time.Hour
	key := func(p probeRow) time.Duration { return time.Duration(p.number) }
	if r.times.Column != nil {
		key = func(p probeRow) time.Duration { return p.Sent }
	}
	if rises, falls := steps(r.rows, key); falls > 2*rises {
		r.note("The rows are newest first, and are read oldest first.")
		slices.Reverse(r.rows)
		latest := time.Duration(0)
		for i, p := range r.rows {
			if p.Sent != unstamped && r.times.dates != nil { // times of day were read backwards through midnight
				r.rows[i].Sent += max(0, latest-p.Sent+day/4).Truncate(day)
				latest = r.rows[i].Sent
			}
		}
	}
	if rises, falls := steps(r.rows, key); 4*falls > rises && falls > 1 && r.times.unread == 0 {
		r.note("The rows are not in order, and are read oldest first.")
		slices.SortStableFunc(r.rows, func(a, b probeRow) int { return cmp.Compare(key(a), key(b)) })
	}
}

func steps(rows []probeRow, key func(probeRow) time.Duration) (rises, falls int) {
	for i := 1; i < len(rows); i++ {
		switch from, to := key(rows[i-1]), key(rows[i]); {
		case from == unstamped || to == unstamped:
		case to > from:
			rises++
		case to < from:
			falls++
		}
	}
	return rises, falls
}

// check refuses times that give no interval, and warns of what else they leave open.
func (t *timeColumn) check(c *Capture, table *sheet.Sheet) error {
	if t.needed != nil && len(c.Probes) > 1 && stridesOf(c.Probes) == nil {
		first, unit := table.Start[0], ""
		if values := t.needed.First(); values != nil && t.Column == nil && !isSerialDate(values[0]) {
			unit = "give their unit, as in --unit time=s, "
		}
		return fmt.Errorf("line %d: times such as %s in %s, do not show how far apart the probes are: %swrite them as 2025-03-24 10:00:00.5, or give --interval",
			first.Line, excerpt(first.Cell(t.needed.Index)), t.needed.Label(), unit)
	}
	if t.unread > 0 {
		c.warn("%d times in %s, were not read, so those probes are spread between their neighbours.", t.unread, t.Label())
	}
	if t.Column == nil || t.unread > 0 || len(c.Probes) < 2 || c.Received() < len(c.Probes) {
		return nil
	}
	var gaps []time.Duration
	for i, p := range c.Probes[1:] {
		gaps = append(gaps, p.Sent-c.Probes[i].Sent)
	}
	slices.Sort(gaps)
	if usual, longest := gaps[len(gaps)/2], gaps[len(gaps)-1]; usual > 0 && longest/2 >= usual {
		c.warn("The rows are usually %v apart, but up to %v, and none is a loss: if lost probes have no row, the loss is missed.", usual.Round(time.Microsecond), longest.Round(time.Microsecond))
	}
	return nil
}
