package sheet

import (
	"cmp"
	"net/netip"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Number is what a cell holds.
type Number struct {
	Value float64
	// Unit is the unit of time that the cell names, or zero.
	Unit    time.Duration
	Percent bool

	// decimal is the decimal mark that the cell proves, if it proves one.
	decimal byte
	// either is the mark of a cell such as 1.200, which may be a decimal mark or group thousands. Value takes it for the first.
	either byte
}

// ParseNumber reads a cell by itself, in any locale. It takes the mark in 1,200 or 1.200 for a decimal one.
func ParseNumber(cell string) (n Number, ok bool) {
	digits := strings.TrimRightFunc(cell, func(r rune) bool { return unicode.IsLetter(r) || r == '%' })
	if digits == "" || cell[0] >= 'A' && cell[0] <= 'z' {
		return n, false
	}
	if suffix := cell[len(digits):]; suffix != "" {
		n.Unit, n.Percent = timeUnits[strings.ToLower(suffix)], suffix == "%"
		if n.Unit == 0 && !n.Percent {
			return n, false
		}
	}
	digits = strings.TrimSpace(digits)
	if !allDigits(digits) {
		digits, ok = n.plain(digits)
		if !ok {
			return n, false
		}
	}
	var err error
	n.Value, err = strconv.ParseFloat(digits, 64)
	return n, err == nil
}

// plain writes a number as Go does, and notes what its marks show.
func (n *Number) plain(text string) (_ string, ok bool) {
	text = strings.Replace(text, "−", "-", 1)
	whole := strings.TrimLeft(text, "+-")
	sign, exponent, fraction := text[:len(text)-len(whole)], "", ""
	if i := strings.IndexAny(whole, "eE"); i >= 0 {
		whole, exponent = whole[:i], whole[i:]
	}
	if i := strings.LastIndexAny(whole, ".,"); i >= 0 {
		mark := whole[i]
		if strings.IndexByte(whole, mark) < i {
			n.decimal = otherMark(mark)
		} else {
			n.decimal, whole, fraction = mark, whole[:i], whole[i+1:]
		}
	}
	if len(fraction) == 3 && exponent == "" && len(whole) > 0 && len(whole) <= 3 && whole[0] != '0' {
		n.either, n.decimal = n.decimal, 0
	}
	if allDigits(whole) && cmp.Or(n.decimal, n.either) != ',' { // most numbers need no rewriting
		return text, allDigits(fraction)
	}
	if !allDigits(whole) {
		whole = ungrouped(whole)
		if _, err := netip.ParseAddr(text); whole == "" || err == nil {
			return "", false
		}
	}
	return sign + whole + "." + fraction + exponent, allDigits(fraction)
}

// ungrouped joins groups of three digits, or of two as in India. It is empty for any other text.
func ungrouped(text string) string {
	groups := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(".,'’", r) || unicode.Is(unicode.Zs, r) })
	for i, group := range groups {
		first, last := i == 0, i == len(groups)-1
		if !allDigits(group) || len(group) > 3 || last && len(group) < 3 || !first && len(group) < 2 || first && (last || group[0] == '0') {
			return ""
		}
	}
	return strings.Join(groups, "")
}

func allDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return true
}

func otherMark(mark byte) byte {
	if mark == '.' {
		return ','
	}
	return '.'
}

func isNumber(cell string) bool {
	_, ok := ParseNumber(cell)
	return ok
}
