package units

import (
	"cmp"
	"strconv"
)

// FormatBeside rounds a value to some places, or to more if that would put it onto or across a limit: "100.0" must not miss "<= 100".
func FormatBeside(value, limit float64, places int) string {
	for ; ; places++ {
		text := strconv.FormatFloat(value, 'f', places, 64)
		if rounded, _ := strconv.ParseFloat(text, 64); cmp.Compare(rounded, limit) == cmp.Compare(value, limit) {
			return text
		}
	}
}
