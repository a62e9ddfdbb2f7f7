package capture

import (
	"regexp"
	"strings"
	"time"
)

// A count since 1970, or a time of day with any date before it. Then any zone and year, and punctuation.
var lineStamp = regexp.MustCompile(`^(?:\[?(\d{10})[.,]?(\d*)|` +
	`(?:[^=<]{0,40}?[\s\[T_-])??(\d\d?:\d\d:\d\d(?:[.,]\d+)?(?: ?[AaPp][Mm]\b)?))` +
	`(?:Z|[-+][\d:]{2,5})?(?:(?: [A-Z]{2,5}| [-+]?\d{2,4}){0,2}[\]:]+|[,;|>])?(?:\s+[-|>:])?(?:\s+|$)`)

// logTime is the time in front of a line.
type logTime struct {
	at time.Duration
	// slack is how near the stamp before it this one may be and still say nothing. Ping's own
	// stamps are exact. Another program's may come of a coarse clock, or of lines held in a pipe.
	slack time.Duration
}

// cutStamp takes the time off the front of a line. The date is not needed, since a gap of a day is a pause.
func cutStamp(line string, clock *calendar) (rest string, stamp logTime) {
	const slack = 250 * time.Millisecond
	m := lineStamp.FindStringSubmatch(line)
	switch {
	case m == nil:
		return line, logTime{at: unstamped}
	case m[1] == "":
		return line[len(m[0]):], logTime{clock.stamp(m[3]), slack}
	}
	stamp.at = stampOf(decimal(m[1]+"."+m[2]), time.Second)
	if !strings.HasPrefix(line, "["+m[1]+".") { // as ping -D writes it
		stamp.slack = slack
	}
	return line[len(m[0]):], stamp
}
