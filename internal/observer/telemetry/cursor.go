package telemetry

import (
	"bytes"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// cursor steps through JSON. Nearly all of a log is plain names and short decimals, which it reads several times as
// fast as a decoder does. It leaves every other value to one.
type cursor struct {
	text []byte
	at   int

	source  bytes.Buffer
	decoder jsontext.Decoder
}

// lenient takes what most JSON readers do.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// peek returns the next byte that is not white space, or 0 at the end.
func (c *cursor) peek() byte {
	for ; c.at < len(c.text); c.at++ {
		if b := c.text[c.at]; b > ' ' || b != ' ' && b != '\t' && b != '\r' && b != '\n' {
			return b
		}
	}
	return 0
}

// take steps over a bracket, a comma or a colon, if that comes next.
func (c *cursor) take(mark byte) bool {
	if c.peek() != mark {
		return false
	}
	c.at++
	return true
}

// fail goes to the end of a text that is not JSON, so that no object around the fault can close.
func (c *cursor) fail() { c.at = len(c.text) }

// value returns the text of the next value, which is empty if that is not JSON.
func (c *cursor) value() jsontext.Value {
	c.peek()
	start := c.at
	c.source = *bytes.NewBuffer(c.text[start:]) // which the decoder reads in place
	c.decoder.Reset(&c.source, lenient...)
	if _, err := c.decoder.ReadValue(); err != nil {
		c.fail()
		return nil
	}
	c.at += int(c.decoder.InputOffset())
	return c.text[start:c.at]
}

// string returns the next value without its quotes and escapes. That value must be a string.
func (c *cursor) string() []byte {
	if c.peek() != '"' {
		c.fail()
		return nil
	}
	rest := c.text[c.at+1:]
	for i, b := range rest {
		if b == '"' {
			c.at += i + len(`""`)
			return rest[:i]
		}
		if b < ' ' || b == '\\' || b >= utf8.RuneSelf {
			break
		}
	}
	plain, _ := jsontext.AppendUnquote(nil, c.value()) // which replaces what is not UTF-8
	return plain
}

// number returns the next value and its text. It is NaN if the value is no number, and infinite if no float holds it.
func (c *cursor) number() (float64, jsontext.Value) {
	c.peek()
	rest := c.text[c.at:]
	if n, length := decimalAt(rest); length > 0 {
		c.at += length
		return n, rest[:length]
	}
	text := c.value()
	if text.Kind() != '0' {
		return math.NaN(), text
	}
	n, _ := strconv.ParseFloat(string(text), 64)
	return n, text
}

// decimalAt returns the number with which a text starts, and its length. That is 0 unless it is a JSON number with no exponent.
func decimalAt(text []byte) (n float64, length int) {
	first := 0
	if len(text) > 0 && text[0] == '-' {
		first = 1
	}
	digits, point := digitsAt(text, first, 0)
	end, places := point, 0
	if point < len(text) && text[point] == '.' {
		digits, end = digitsAt(text, point+1, digits)
		places = end - point - 1
	}
	leadingZero := point > first+1 && text[first] == '0'
	if point == first || end == point+1 || leadingZero || end < len(text) && (text[end] == 'e' || text[end] == 'E') {
		return 0, 0
	}
	const exactDigits = 15 // a float holds these and their power of ten exactly, so their quotient is rounded once
	if point-first+places > exactDigits {
		n, _ = strconv.ParseFloat(string(text[:end]), 64)
		return n, end
	}
	if first > 0 {
		return -float64(digits) / math.Pow10(places), end
	}
	return float64(digits) / math.Pow10(places), end
}

// digitsAt appends the digits from an index on to a whole number, and returns where they end.
func digitsAt(text []byte, at int, whole int64) (int64, int) {
	for ; at < len(text) && text[at]-'0' <= 9; at++ {
		whole = 10*whole + int64(text[at]-'0')
	}
	return whole, at
}

// object reads the object that comes next. For each name it calls member, which must read the value.
func (c *cursor) object(member func(name []byte) error) error {
	c.take('{')
	for first := true; !c.take('}'); first = false {
		if !first && !c.take(',') {
			return ErrNotOneObject
		}
		name := c.string()
		if !c.take(':') {
			return ErrNotOneObject
		}
		if err := member(name); err != nil {
			return err
		}
	}
	return nil
}
