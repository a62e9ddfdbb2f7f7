package capture

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

var unitNames = map[string]time.Duration{
	"s": time.Second, "sec": time.Second, "secs": time.Second, "seconds": time.Second,
	"ms": time.Millisecond, "msec": time.Millisecond, "millis": time.Millisecond, "milliseconds": time.Millisecond,
	"us": time.Microsecond, "µs": time.Microsecond, "μs": time.Microsecond, "usec": time.Microsecond, "microseconds": time.Microsecond,
	"ns": time.Nanosecond, "nsec": time.Nanosecond, "nanoseconds": time.Nanosecond,
}

var (
	// The thousands of a number, by whether its decimal mark is a comma.
	groupedByCommas = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)
	groupedByPoints = regexp.MustCompile(`^[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)

	camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	unspaced  = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "")
)

// quantity reads a number and its unit, which is zero if the cell has none.
func quantity(cell string, decimalComma bool) (count float64, unit time.Duration, ok bool) {
	digits := strings.TrimRightFunc(cell, unicode.IsLetter)
	if name := cell[len(digits):]; name != "" {
		unit, ok = unitNames[strings.ToLower(name)]
		if !ok {
			return 0, 0, false
		}
	}
	digits = unspaced.Replace(digits)
	mark, other, grouped := ".", ",", groupedByCommas
	if decimalComma {
		mark, other, grouped = ",", ".", groupedByPoints
	}
	if strings.Contains(digits, other) {
		if !grouped.MatchString(digits) {
			return 0, 0, false
		}
		digits = strings.ReplaceAll(digits, other, "")
	}
	count, err := strconv.ParseFloat(strings.Replace(digits, mark, ".", 1), 64)
	return count, unit, err == nil
}

func isNumber(cell string) bool {
	_, _, withPoint := quantity(cell, false)
	_, _, withComma := quantity(cell, true)
	return withPoint || withComma
}

// words splits a heading such as "RTT (ms)", "rtt_ms" or "rttMs".
func words(heading string) []string {
	heading = strings.ReplaceAll(heading, "\xb5", "µ") // as Windows code pages have it
	heading = strings.ToLower(camelHump.ReplaceAllString(heading, "$1 $2"))
	return strings.FieldsFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' })
}

// unitIn returns the unit that ends a heading, or zero.
func unitIn(heading string) time.Duration {
	w := words(heading)
	// "US" is more likely a region.
	if len(w) == 0 || strings.HasSuffix(strings.TrimRight(heading, ")]"), "US") {
		return 0
	}
	return unitNames[w[len(w)-1]]
}
