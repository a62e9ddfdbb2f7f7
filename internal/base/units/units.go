// Package units reads and writes times, shares, bit rates and sizes as people
// type them. Each needs its unit, except zero, and what is written reads back
// as exactly the same value.
package units

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// ParseTime reads a time such as "120ms", "1.5 s" or "1m30s".
func ParseTime(text string) (time.Duration, error) {
	number, unit := split(text)
	if unit == "min" {
		unit = "m"
	}
	if n, ok := amount(number); ok && unit == "" {
		if n == 0 {
			return 0, nil
		}
		return 0, fmt.Errorf("%s needs a unit; write \"%[1]sms\" or \"%[1]ss\"", number)
	}
	span, err := time.ParseDuration(number + unit)
	if err != nil || strings.IndexAny(unit, ".0123456789") == 0 { // "1 200ms" is not 1200ms
		return 0, fmt.Errorf("%q is not a time; write one such as \"120ms\", \"30s\", \"5m\" or \"1h\"", text)
	}
	return span, nil
}

// FormatTime writes whole hours or seconds as such, and the rest in milliseconds.
func FormatTime(span time.Duration) string {
	switch {
	case span != 0 && span%time.Hour == 0:
		return decimal(span.Hours()) + "h"
	case span != 0 && span%time.Second == 0:
		return decimal(span.Seconds()) + "s"
	}
	return decimal(float64(span)/float64(time.Millisecond)) + "ms"
}

// Shares are kept to whole billionths, so that 7% prints as 7% and not 7.000000000000001%.
const shareSteps = 1e9

// ParseShare reads a percentage such as "2%" as a share of 1.
func ParseShare(text string) (float64, error) {
	number, unit := split(text)
	n, ok := amount(number)
	switch {
	case ok && n == 0 && (unit == "" || unit == "%"):
		return 0, nil
	case ok && unit == "%":
		return math.Round(n*(shareSteps/100)) / shareSteps, nil
	case ok && unit == "" && n > 0 && n <= 1:
		return 0, fmt.Errorf("%s is ambiguous; write %q or \"%[1]s%%\"", number, FormatShare(n))
	case ok && unit == "":
		return 0, fmt.Errorf("%s is ambiguous without its unit; write \"%[1]s%%\"", number)
	}
	return 0, fmt.Errorf("%q is not a percentage; write one such as \"2%%\" or \"0.5%%\"", text)
}

// FormatShare writes a share of 1 as a percentage.
func FormatShare(share float64) string {
	return decimal(math.Round(share*shareSteps)/(shareSteps/100)) + "%"
}

var (
	// "mbps" is absent on purpose: tc reads it as megabytes, and most people as megabits.
	rateUnits = map[string]float64{
		"bit": 1, "kbit": 1e3, "Kbit": 1e3, "Mbit": 1e6, "mbit": 1e6, "Gbit": 1e9, "gbit": 1e9,
		"bps": 1, "kbps": 1e3, "Kbps": 1e3, "Mbps": 1e6, "Gbps": 1e9,
	}
	sizeUnits = map[string]float64{"B": 1, "kB": 1e3, "KB": 1e3, "MB": 1e6, "GB": 1e9, "KiB": 1 << 10, "MiB": 1 << 20}
)

// ParseRate reads a rate such as "1Mbit" or "500 kbit/s" as bits a second.
func ParseRate(text string) (int64, error) {
	if n, ok := scaled(strings.TrimSuffix(strings.TrimSpace(text), "/s"), rateUnits); ok {
		return n, nil
	}
	return 0, fmt.Errorf("%q is not a bit rate with its unit; write one such as \"500kbit\" or \"1.5Mbit\"", text)
}

// FormatRate writes bits a second.
func FormatRate(bits int64) string { return prefixed(bits, "bit") }

// ParseSize reads a size such as "64kB" as bytes.
func ParseSize(text string) (int64, error) {
	if n, ok := scaled(text, sizeUnits); ok {
		return n, nil
	}
	return 0, fmt.Errorf("%q is not a size with its unit; write one such as \"1500B\" or \"64kB\"", text)
}

// FormatSize writes bytes.
func FormatSize(bytes int64) string { return prefixed(bytes, "B") }

func scaled(text string, units map[string]float64) (int64, bool) {
	number, unit := split(text)
	n, ok := amount(number)
	factor, known := units[unit]
	if ok && n == 0 {
		return 0, known || unit == ""
	}
	// A fraction must not round to zero, which often means "no limit".
	size := math.Abs(n * factor)
	return int64(math.Round(n * factor)), ok && size >= 1 && size < 1<<53
}

func prefixed(n int64, unit string) string {
	prefixes := []string{"", "k", "M", "G"}
	for n != 0 && n%1000 == 0 && len(prefixes) > 1 {
		n, prefixes = n/1000, prefixes[1:]
	}
	return strconv.FormatInt(n, 10) + prefixes[0] + unit
}

func split(text string) (number, unit string) {
	text = strings.TrimSpace(text)
	rest := strings.TrimLeft(text, "+-.0123456789")
	return text[:len(text)-len(rest)], strings.TrimSpace(rest)
}

func amount(number string) (float64, bool) {
	n, err := strconv.ParseFloat(number, 64)
	return n, err == nil
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
