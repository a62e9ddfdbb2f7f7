package capture

import (
	"cmp"
	"regexp"
	"slices"
	"time"
)

// timeColumn reads the times of sending. Its stamp is nil if no column can be read.
type timeColumn struct {
	label  string // empty if no column looks like times
	stamp  func(row) time.Duration
	unread int
}

var looksDated = regexp.MustCompile(`\d:\d\d\b`)

// times finds a column of dates, times of day, or numbers headed as times.
func (t *table) times(except int) *timeColumn {
	unused := &timeColumn{}
	start := t.rows[:min(len(t.rows), 5)]
	for i := range min(t.width, mostColumns) {
		if i == except {
			continue
		}
		if slices.ContainsFunc(start, func(r row) bool { return new(calendar).stamp(r.cell(i)) != unstamped }) {
			var dates calendar
			return &timeColumn{label: t.label(i), stamp: func(r row) time.Duration { return dates.stamp(r.cell(i)) }}
		}
		if t.holdsTimes(i) {
			unit, comma := cmp.Or(unitIn(t.header.cell(i)), epochUnit(t.numbers(i)[0])), t.decimalComma(i)
			if unit != 0 {
				return &timeColumn{label: t.label(i), stamp: func(r row) time.Duration {
					count, _, ok := quantity(r.cell(i), comma)
					if !ok {
						return unstamped
					}
					return stampOf(count, unit)
				}}
			}
		}
		first := start[0].cell(i)
		if unused.label == "" && (heads(t.header.cell(i), namesTimes) || looksDated.MatchString(first) && !isAddress(first)) {
			unused.label = t.label(i)
		}
	}
	return unused
}

func (t *timeColumn) read(r row) time.Duration {
	if t.stamp == nil {
		return unstamped
	}
	at := t.stamp(r)
	if at == unstamped {
		t.unread++
	}
	return at
}

func (t *timeColumn) report(c *Capture) {
	if t.stamp == nil && t.label != "" {
		c.warn("The times in %s, were not read: write them as 2025-03-24 10:00:00.5 or as numbers with a unit in the heading, or give --interval.", t.label)
	}
	if t.unread > 0 {
		c.warn("%d times in %s, were not read, so those probes are spread between their neighbours.", t.unread, t.label)
	}
	var steps []time.Duration
	for i := 1; i < len(c.Probes) && t.stamp != nil; i++ {
		if from, to := c.Probes[i-1].Sent, c.Probes[i].Sent; from != unstamped && to != unstamped {
			steps = append(steps, to-from)
		}
	}
	if len(steps) == 0 {
		return
	}
	slices.Sort(steps)
	usual, longest := steps[len(steps)/2], steps[len(steps)-1]
	switch {
	case steps[0] < 0:
		c.warn("The times in %s, go backwards, and the rows are read in the file's order: sort them oldest first.", t.label)
	case longest == 0:
		c.warn("The times in %s, never change, so they are not used.", t.label)
	case usual > 0 && longest/2 >= usual && c.Received() == len(c.Probes):
		c.warn("The rows are usually %v apart, but up to %v, and none is a loss: if lost probes have no row, the loss is missed.", usual.Round(time.Microsecond), longest.Round(time.Microsecond))
	}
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
