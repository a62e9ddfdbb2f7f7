package telemetry

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// The functions in this file each read one value. If that is not JSON, the parser has a better error than theirs.

const (
	// farthest bounds a coordinate, so that no sum of distances overflows.
	farthest = 1e9
	// highest bounds the number of an input or a tick, so that a float holds it exactly.
	highest = 1 << 53
)

var kindNames = map[jsontext.Kind]string{'"': "string", '0': "number", 't': "bool", 'f': "bool", '[': "array", '{': "object"}

func wrongKind(member string, text jsontext.Value) error {
	return cannotBe(member, kindNames[text.Kind()])
}

func cannotBe(member, what string) error {
	return fmt.Errorf("%q cannot be a JSON %s; see the protocol's page", member, what)
}

func readTime(c *cursor) (float64, error) {
	t, text := c.number()
	switch {
	case math.IsInf(t, 0):
		return 0, cannotBe("t", fmt.Sprintf("number %.40s", text))
	case math.IsNaN(t):
		return 0, wrongKind("t", text)
	}
	return t, nil
}

var integer = regexp.MustCompile(`^(-?[0-9]+)(\.0+)?$`)

func readKey(c *cursor) (Key, error) {
	if c.peek() == '"' {
		return Key(c.string()), nil
	}
	text := c.value()
	if digits := integer.FindSubmatch(text); digits != nil {
		return Key(digits[1]), nil
	}
	return "", fmt.Errorf("%.40s names no player; give a string or an integer", text)
}

func readWarped(c *cursor) (keys []Key, err error) {
	if !c.take('[') {
		return nil, wrongKind("warped", c.value())
	}
	for first := true; !c.take(']'); first = false {
		if !first && !c.take(',') {
			return nil, ErrNotOneObject
		}
		if c.peek() == 'n' {
			c.value()
			continue
		}
		key, err := readKey(c)
		if err != nil {
			return nil, err
		}
		keys = append(keys, key)
	}
	return keys, nil
}

func readInput(c *cursor) (Count, error) { return readCount(c, "input") }
func readTick(c *cursor) (Count, error)  { return readCount(c, "tick") }

// isCount also takes 17.0, as engines whose numbers are all floats print it.
func isCount(n float64) bool { return n == math.Trunc(n) && math.Abs(n) <= highest }

func readCount(c *cursor, of string) (Count, error) {
	n, text := c.number()
	if !isCount(n) {
		return 0, fmt.Errorf("%.40s is no %s's number; give a whole number", text, of)
	}
	return Count(n), nil
}

func readRolledBack(c *cursor) (Count, error) {
	const deepest = 1_000_000 // so that no sum overflows
	ticks, text := c.number()
	if !isCount(ticks) || ticks < 0 || ticks > deepest {
		return 0, fmt.Errorf(`"rolled_back" cannot be %.40s; give the ticks that this frame simulated again, as a whole number from 0 to %d`, text, deepest)
	}
	return Count(ticks), nil
}

func readShown(c *cursor) (float64, error) {
	shown, text := c.number()
	if math.IsNaN(shown) || math.Abs(shown) > highest {
		return 0, fmt.Errorf(`"shows" cannot be %.40s; give the authority's tick or time as a number, or an object with one for each key`, text)
	}
	return shown, nil
}

// readPosition refuses what is no place in a world.
func readPosition(c *cursor) (Position, error) {
	start := c.at
	whole := func() []byte {
		c.at = start
		return c.value()
	}
	var axes [3]float64
	for axis, more := 0, c.take('['); more && axis < len(axes); axis, more = axis+1, c.take(',') {
		v, text := c.number()
		if string(text) == "null" {
			return Position{}, fmt.Errorf("the position %.60s has a null, which is how some languages print NaN; every coordinate must be a number", whole())
		}
		if math.Abs(v) > farthest {
			return Position{}, fmt.Errorf("the position %.60s is past the limit of ±%g; use a larger unit", whole(), farthest)
		}
		if math.IsNaN(v) {
			break
		}
		axes[axis] = v
		if axis > 0 && c.take(']') {
			return Position{X: axes[0], Y: axes[1], Z: axes[2]}, nil
		}
	}
	return Position{}, fmt.Errorf("%.60s is no position; give two or three numbers, as in [10.5, 3]", whole())
}

func readWindow(c *cursor) (w Window, err error) {
	err = json.Unmarshal(c.value(), &w)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return w, cannotBe(strings.TrimSuffix("playtest_window."+wrong.Field, "."), wrong.Value)
	}
	return w, err
}
