package spell

import "unicode"

// Steers reports whether a character acts on a terminal, or on the text around it: a control,
// a line separator, or a change of direction that lasts beyond the name that holds it.
func Steers(r rune) bool {
	return unicode.IsControl(r) || '\u2028' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}
