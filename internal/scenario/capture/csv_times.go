package capture

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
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

var dateAndTime = regexp.MustCompile(`^(?:(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4}),?[ T]+)?(\d\d?:\d\d:\d\d(?:[.,]\d+)?) ?([AaPp][Mm])? ?(Z|UTC|[-+]\d\d:?\d\d)?$`)

// calendar reads times with or without a date. Whether the day or the month comes
// first matters only when the date changes, and then the shorter step is the true one.
type calendar struct {
	clock    dayClock
	previous []time.Time // the last date, read in each order. One that is no date is zero.
	elapsed  time.Duration
}

func (c *calendar) stamp(cell string) time.Duration {
	m := dateAndTime.FindStringSubmatch(cell)
	if m == nil {
		return unstamped
	}
	layout, clock := time.TimeOnly, m[4]+strings.ToUpper(m[5])
	if m[5] != "" {
		layout = "3:04:05PM"
	}
	if m[1] == "" {
		at, err := time.Parse(layout, clock)
		if err != nil {
			return unstamped
		}
		return c.clock.stamp(at.Format("15:04:05.999999999"))
	}
	orders := []string{"2006 1 2 ", "2 1 2006 ", "1 2 2006 ", "2 1 06 ", "1 2 06 ", "06 1 2 "}
	text := strings.Join(m[1:4], " ") + " " + clock + cmp.Or(strings.Replace(strings.TrimPrefix(m[6], "UTC"), ":", "", 1), "Z")
	readings := make([]time.Time, len(orders))
	step := unstamped
	for i, order := range orders {
		at, err := time.Parse(order+layout+"Z0700", text)
		if err != nil {
			continue
		}
		readings[i] = at
		if c.previous == nil {
			step = 0
		} else if since := at.Sub(c.previous[i]); since.Abs() <= 50*maxSpan && since.Abs() < step.Abs() {
			step = since
		}
	}
	if step == unstamped {
		return unstamped
	}
	c.previous = readings
	c.elapsed += step
	return stampOf(float64((c.elapsed + maxSpan).Microseconds()), time.Microsecond) // stamps are not negative
}
