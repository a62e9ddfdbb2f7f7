package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"time"
)

// markerDigits are those of the largest number that a field can hold, in any unit: all nines, or a full integer of 16 or 32 bits.
var markerDigits = regexp.MustCompile(`^(?:999+|32767|65535|2147483647|4294967295)0*$`)

const (
	shortestTimeout = 999 * time.Millisecond
	// So few replies take this long that a marker's digits are no chance, whatever the other round trips are.
	plainTimeout = 9999 * time.Millisecond
	// A table that was written by hand has only a few levels, which are round and repeat.
	fewestLevels = 10
)

// Timeouts looks among a column's round trips for a number, such as 9999, that stands for no reply.
type Timeouts struct {
	Trips *Column

	// suspect is the first row with a plain marker, or else with the longest round trip.
	suspect       Row
	longest, next time.Duration
	repeats       bool
	levels        map[time.Duration]bool
}

func isMarker(trip time.Duration) bool {
	return markerDigits.MatchString(strconv.FormatInt(int64(trip), 10))
}

// See takes a row that is read as a reply.
func (t *Timeouts) See(r Row, trip time.Duration) {
	if t.levels == nil {
		t.levels = map[time.Duration]bool{}
	}
	if len(t.levels) <= fewestLevels {
		t.levels[trip] = true
	}
	switch {
	case t.longest >= plainTimeout && isMarker(t.longest):
	case trip > t.longest || trip >= plainTimeout && isMarker(trip):
		t.suspect, t.longest, t.next, t.repeats = r.Clone(), trip, t.longest, false
	case trip == t.longest:
		t.repeats = true
	default:
		t.next = max(t.next, trip)
	}
}

// Check asks about a marker. A measured spike, far above all the rest, neither repeats exactly nor lasts whole seconds.
func (t *Timeouts) Check() error {
	_, settled := t.Trips.sheet.Options.Columns[Status]
	standsApart := len(t.levels) > fewestLevels && t.longest >= 2*t.next && (t.repeats || t.longest%time.Second == 0)
	if settled || t.longest < shortestTimeout || !standsApart && !isMarker(t.longest) {
		return nil
	}
	return fmt.Errorf("line %d: %q in %s, may mark a timeout: write timeout in such cells if it does, or else give --column status=none",
		t.suspect.Line, t.suspect.Cell(t.Trips.Index), t.Trips.Label())
}
