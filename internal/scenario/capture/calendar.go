package capture

import (
	"cmp"
	"regexp"
	"strings"
	"time"
)

var dateAndTime = regexp.MustCompile(`^(?:(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4}),?[ T]+)?(\d\d?:\d\d:\d\d(?:[.,]\d+)?) ?([AaPp][Mm])? ?(Z|UTC|[-+]\d\d:?\d\d)?$`)

// calendar reads times with or without a date. Whether the day or the month comes
// first matters only when the date changes, and then the shorter step is the true one.
type calendar struct {
	latest   time.Duration // the last time without a date, counted on through midnight
	previous []time.Time   // the last date, read in each order. One that is no date is zero.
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
		const day = 24 * time.Hour
		stamp := c.latest.Truncate(day) + at.Sub(at.Truncate(day))
		if stamp < c.latest-day*3/4 {
			stamp += day
		}
		c.latest = stamp
		return stamp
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
