// Package telemetry reads the lines in which a program tells what it drew, and feeds them to the judge.
// docs/reference/protocol.md is the protocol.
package telemetry

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"

	"github.com/netlab/netlab/internal/observer/judge"
)

const (
	// Protocol is the protocol's version.
	Protocol = 1
	// Mark comes before the object of a telemetry line.
	Mark = "netlab:"
	// MaxLine is the most bytes in a line.
	MaxLine = 1 << 20
	// farthest bounds a coordinate, so that no sum of distances overflows.
	farthest = 1e9
)

// Line is one telemetry line. A member that it lacks is nil or zero.
type Line struct {
	T      *float64             `json:"t,omitempty"`
	Press  Press                `json:"press,omitempty"`
	Me     *Key                 `json:"me,omitempty"`
	Draw   map[string]*Position `json:"draw,omitempty"`
	Input  *Count               `json:"input,omitempty"`
	Truth  map[string]*Position `json:"truth,omitempty"`
	Inputs map[string]*Count    `json:"inputs,omitempty"`
	Warped []Key                `json:"warped,omitempty"`
	// Send is for a program in virtual time, whose host decodes it.
	Send json.RawMessage `json:"send,omitempty"`
	// Window is on a line of its own, which needs no T.
	Window *Window `json:"playtest_window,omitempty"`
}

// Window says which part of a match's logs to judge, in seconds. Playtest writes it.
type Window struct {
	// Start is when the warm-up starts, on the logs' clock.
	Start    float64 `json:"start"`
	Warmup   float64 `json:"warmup"`
	Duration float64 `json:"duration"`
}

// Press is a label, or true.
type Press bool

// UnmarshalJSON takes any value but false and null as a press.
func (p *Press) UnmarshalJSON(text []byte) error {
	*p = string(text) != "false" && string(text) != "null"
	return nil
}

// Key names a player in draw and truth: a string, or an integer as text.
type Key string

var integer = regexp.MustCompile(`^(-?[0-9]+)(\.0+)?$`)

// UnmarshalJSON reads a string or an integer.
func (k *Key) UnmarshalJSON(text []byte) error {
	if digits := integer.FindSubmatch(text); digits != nil {
		*k = Key(digits[1])
		return nil
	}
	if json.Unmarshal(text, (*string)(k)) != nil {
		return fmt.Errorf("%.40s names no player; give a string or an integer", text)
	}
	return nil
}

// Count is the number of an input.
type Count int64

// UnmarshalJSON also takes 17.0, as engines whose numbers are all floats print it.
func (c *Count) UnmarshalJSON(text []byte) error {
	var n float64
	if json.Unmarshal(text, &n) != nil || n != math.Trunc(n) || math.Abs(n) > 1<<53 {
		return fmt.Errorf("%.40s is no input's number; give a whole number", text)
	}
	*c = Count(n)
	return nil
}

// Position is two or three numbers.
type Position judge.Vector

// UnmarshalJSON refuses what is no place in a world.
func (p *Position) UnmarshalJSON(text []byte) error {
	// The text is sound JSON, so if its parts are numbers it is a list of them. Decoding it again would double the time of a line.
	list, isList := bytes.CutPrefix(text[:len(text)-1], []byte("["))
	var axes [3]float64
	count := bytes.Count(list, []byte(",")) + 1
	for i := range min(count, len(axes)) {
		var part []byte
		part, list, _ = bytes.Cut(list, []byte(","))
		number := string(bytes.TrimSpace(part))
		if number == "null" {
			return fmt.Errorf("the position %.60s has a null, which is how some languages print NaN; every coordinate must be a number", text)
		}
		v, err := strconv.ParseFloat(number, 64)
		if math.Abs(v) > farthest {
			return fmt.Errorf("the position %.60s is past the limit of ±%g; use a larger unit", text, farthest)
		}
		axes[i], isList = v, isList && err == nil
	}
	if !isList || count < 2 || count > 3 {
		return fmt.Errorf("%.60s is no position; give two or three numbers, as in [10.5, 3]", text)
	}
	*p = Position{X: axes[0], Y: axes[1], Z: axes[2]}
	return nil
}

// MarshalJSON leaves out a Z of 0.
func (p Position) MarshalJSON() ([]byte, error) {
	if p.Z == 0 {
		return json.Marshal([2]float64{p.X, p.Y})
	}
	return json.Marshal([3]float64{p.X, p.Y, p.Z})
}

var notANumber = regexp.MustCompile(`(?i)[\[,:]\s*[-+]?(nan|inf)`)

// Parse reads one line of a program's output. It returns nil for one that is the program's own: one with no object after the mark.
func Parse(text []byte) (*Line, error) {
	for {
		_, rest, marked := bytes.Cut(text, []byte(Mark))
		if !marked {
			return nil, nil
		}
		text = bytes.TrimLeft(rest, " \t")
		if bytes.HasPrefix(text, []byte("{")) {
			break
		}
	}
	line := new(Line)
	err := json.NewDecoder(bytes.NewReader(text)).Decode(line) // which ignores what follows the object
	if err == nil {
		return line, nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%q cannot be a JSON %s; see the protocol's page", wrong.Field, wrong.Value)
	}
	syntax, broken := errors.AsType[*json.SyntaxError](err)
	if broken && bytes.HasSuffix(text[:syntax.Offset], []byte("'")) {
		return nil, errors.New("JSON needs double quotes, and this has single ones; print it with a JSON library, such as Python's json.dumps")
	}
	if broken && notANumber.Match(text) {
		return nil, errors.New("it holds NaN or an infinity; every number must be finite")
	}
	if broken || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, fmt.Errorf("what follows %s is not one JSON object on one line: %w", Mark, err)
	}
	return nil, err
}
