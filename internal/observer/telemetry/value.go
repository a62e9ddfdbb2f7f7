package telemetry

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// The functions in this file take the text of one value, which is sound JSON.

const (
	// farthest bounds a coordinate, so that no sum of distances overflows.
	farthest = 1e9
	// highest bounds the number of an input or a tick, so that a float holds it exactly.
	highest = 1 << 53
)

func unquote(text []byte) []byte {
	if bytes.IndexByte(text, '\\') < 0 && utf8.Valid(text) {
		return text[1 : len(text)-1]
	}
	plain, _ := jsontext.AppendUnquote(nil, text) // which replaces what is not UTF-8
	return plain
}

var kindNames = map[jsontext.Kind]string{'"': "string", '0': "number", 't': "bool", 'f': "bool", '[': "array", '{': "object"}

func wrongKind(member string, kind jsontext.Kind) error { return cannotBe(member, kindNames[kind]) }

func cannotBe(member, what string) error {
	return fmt.Errorf("%q cannot be a JSON %s; see the protocol's page", member, what)
}

func parseTime(text []byte) (float64, error) {
	t, err := strconv.ParseFloat(string(text), 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, cannotBe("t", fmt.Sprintf("number %.40s", text))
	case err != nil:
		return 0, wrongKind("t", jsontext.Value(text).Kind())
	}
	return t, nil
}

var integer = regexp.MustCompile(`^(-?[0-9]+)(\.0+)?$`)

func parseKey(text []byte) (Key, error) {
	if text[0] == '"' {
		return Key(unquote(text)), nil
	}
	if digits := integer.FindSubmatch(text); digits != nil {
		return Key(digits[1]), nil
	}
	return "", fmt.Errorf("%.40s names no player; give a string or an integer", text)
}

func parseWarped(text []byte) (keys []Key, err error) {
	var list []json.RawMessage
	if json.Unmarshal(text, &list) != nil {
		return nil, wrongKind("warped", jsontext.Value(text).Kind())
	}
	for _, text := range list {
		if string(text) == "null" {
			continue
		}
		key, err := parseKey(text)
		if err != nil {
			return nil, err
		}
		keys = append(keys, key)
	}
	return keys, nil
}

func parseInput(text []byte) (Count, error) { return parseCount(text, "input") }
func parseTick(text []byte) (Count, error)  { return parseCount(text, "tick") }

// parseCount also takes 17.0, as engines whose numbers are all floats print it.
func parseCount(text []byte, of string) (Count, error) {
	n, err := strconv.ParseFloat(string(text), 64)
	if err != nil || n != math.Trunc(n) || math.Abs(n) > highest {
		return 0, fmt.Errorf("%.40s is no %s's number; give a whole number", text, of)
	}
	return Count(n), nil
}

func parseRolledBack(text []byte) (Count, error) {
	const deepest = 1_000_000 // so that no sum overflows
	ticks, err := parseTick(text)
	if err != nil || ticks < 0 || ticks > deepest {
		return 0, fmt.Errorf(`"rolled_back" cannot be %.40s; give the ticks that this frame simulated again, as a whole number from 0 to %d`, text, deepest)
	}
	return ticks, nil
}

func parseShown(text []byte) (float64, error) {
	shown, err := strconv.ParseFloat(string(text), 64)
	if err != nil || math.Abs(shown) > highest {
		return 0, fmt.Errorf(`"shows" cannot be %.40s; give the authority's tick or time as a number, or an object with one for each key`, text)
	}
	return shown, nil
}

// parsePosition refuses what is no place in a world.
func parsePosition(text []byte) (Position, error) {
	// If the parts between the commas are numbers, this is a list of them. That is quicker than asking the decoder for each.
	list, isList := bytes.CutPrefix(text[:len(text)-1], []byte("["))
	var axes [3]float64
	count, more := 0, true
	for ; more && count < len(axes); count++ {
		var number []byte
		number, list, more = bytes.Cut(list, []byte(","))
		number = bytes.TrimSpace(number)
		if string(number) == "null" {
			return Position{}, fmt.Errorf("the position %.60s has a null, which is how some languages print NaN; every coordinate must be a number", text)
		}
		v, err := strconv.ParseFloat(string(number), 64)
		if math.Abs(v) > farthest {
			return Position{}, fmt.Errorf("the position %.60s is past the limit of ±%g; use a larger unit", text, farthest)
		}
		axes[count], isList = v, isList && err == nil
	}
	if !isList || count < 2 || more {
		return Position{}, fmt.Errorf("%.60s is no position; give two or three numbers, as in [10.5, 3]", text)
	}
	return Position{X: axes[0], Y: axes[1], Z: axes[2]}, nil
}

func parseWindow(text []byte) (w Window, err error) {
	err = json.Unmarshal(text, &w)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return w, cannotBe(strings.TrimSuffix("playtest_window."+wrong.Field, "."), wrong.Value)
	}
	return w, err
}
