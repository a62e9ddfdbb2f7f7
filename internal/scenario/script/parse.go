// Package script reads what a scenario's players do, and plays it as a bot would.
package script

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/base/spell"
)

// Script is a list of steps that run one after another, and then again.
type Script []Step

// Step is one command of a script.
type Step struct {
	Verb string
	// X and Y are a direction for move, and a place for goto.
	X, Y float64
	For  time.Duration
}

const (
	maxCoordinate = 1e6
	shortest      = time.Millisecond
	longest       = 48 * time.Hour
)

var (
	verbs = []string{"move", "goto", "wait", "attack", "skill", "stop"}
	usage = map[string]string{
		"move": "move DIRECTION TIME, such as move right 1s or move 0.5,1 200ms",
		"goto": "goto X,Y, such as goto 100,-50",
		"wait": "wait TIME, such as wait 500ms",
	}
	operands = map[string]int{"move": 2, "goto": 1, "wait": 1}

	directionNames = []string{"right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right"}
	directions     = [][2]float64{{1, 0}, {diagonal, diagonal}, {0, 1}, {-diagonal, diagonal}, {-1, 0}, {-diagonal, -diagonal}, {0, -1}, {diagonal, -diagonal}}
)

const diagonal = math.Sqrt2 / 2

// Parse reads commands separated by semicolons or line ends.
func Parse(text string) (Script, error) {
	s, err := ParseOnce(text)
	if len(s) > 0 && !slices.ContainsFunc(s, func(step Step) bool { return !step.presses() }) {
		return nil, errors.New("attack and skill take no time, so this would repeat without a pause; add a wait, or stop")
	}
	return s, err
}

// ParseOnce is [Parse] for a script that will not repeat, and so need not take time.
func ParseOnce(text string) (Script, error) {
	var s Script
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == '\n' }) {
		words := strings.Fields(strings.ReplaceAll(line, ", ", ","))
		if len(words) == 0 {
			continue
		}
		step, err := parseStep(words[0], words[1:])
		if err == nil && len(s) > 0 && s[len(s)-1].Verb == "stop" {
			err = errors.New("nothing runs after stop; remove one of the two")
		}
		if err != nil {
			return nil, fmt.Errorf("command %d, %q: %w", len(s)+1, strings.Join(words, " "), err)
		}
		s = append(s, step)
	}
	return s, nil
}

// Presses reports whether the script needs a game that is a game.Actor.
func (s Script) Presses() bool { return slices.ContainsFunc(s, Step.presses) }

func (s Step) presses() bool { return s.Verb == "attack" || s.Verb == "skill" }

func parseStep(verb string, args []string) (step Step, err error) {
	if err := spell.Check("command", verb, verbs); err != nil {
		return step, err
	}
	if len(args) != operands[verb] {
		if usage[verb] == "" {
			return step, fmt.Errorf("write %s alone", verb)
		}
		return step, fmt.Errorf("write %s", usage[verb])
	}
	step.Verb = verb
	switch verb {
	case "move":
		step.X, step.Y, err = parseDirection(args[0])
		if err == nil {
			step.For, err = ParseSpan(args[1])
		}
	case "goto":
		step.X, step.Y, err = parsePair(args[0])
	case "wait":
		step.For, err = ParseSpan(args[0])
	}
	return step, err
}

func parseDirection(word string) (x, y float64, err error) {
	if strings.Contains(word, ",") {
		return parsePair(word)
	}
	for i, name := range directionNames {
		if name == word {
			return directions[i][0], directions[i][1], nil
		}
	}
	return 0, 0, spell.Check("direction", word, directionNames)
}

func parsePair(word string) (x, y float64, err error) {
	first, second, _ := strings.Cut(word, ",")
	x, errX := strconv.ParseFloat(first, 64)
	y, errY := strconv.ParseFloat(second, 64)
	if errX != nil || errY != nil || !(math.Abs(x) <= maxCoordinate && math.Abs(y) <= maxCoordinate) {
		return 0, 0, fmt.Errorf("%q is not two numbers within a million of zero, such as 100,-50", word)
	}
	return x, y, nil
}

// ParseSpan reads the time that a command takes.
func ParseSpan(word string) (time.Duration, error) {
	span, err := time.ParseDuration(word)
	if err != nil || span < shortest || span > longest {
		return 0, fmt.Errorf("%q is not a time from 1ms to 48h with its unit, such as 500ms", word)
	}
	return span, nil
}
