package table

import (
	"slices"
	"strconv"
	"strings"
)

// TextCell puts ' before a name that a spreadsheet would run as a formula, or that the file reserves.
// A name that starts with ' gets another, so that two names never give one cell.
func TextCell(s string, reserved ...string) string {
	if strings.IndexAny(s, "=+-@\t\r'") == 0 || slices.Contains(reserved, s) {
		return "'" + s
	}
	return s
}

// NumberCell formats a number in full, or is empty if the number is not present.
func NumberCell(v float64, present bool) string {
	if !present {
		return ""
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}
