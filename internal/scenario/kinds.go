package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/scenario/script"
	"github.com/netlab/netlab/lab/link"
)

// A kind is a type of value with its bounds.
type kind struct {
	// takes describes the legal values for the reference page.
	takes string
	parse func(text string) (any, error)
	// literal writes a value in a form that is both TOML and JSON.
	literal func(value any) string
	// words are the values that are names, for a shell to complete.
	words []string
	// quiet leaves a key out of the resolved scenario while it has its default, so that a new key changes no older result.
	quiet bool
}

func (k kind) quietly() kind {
	k.quiet = true
	return k
}

// shows reports whether the resolved scenario lists the key when it has a value.
func (k key) shows(value any) bool { return !k.kind.quiet || value != k.fallback }

// resolved returns a value as the resolved scenario holds it.
func (k kind) resolved(value any) plan.Literal { return plan.Literal(k.literal(value)) }

func quoted(text string) plan.Literal { return plan.Literal(quote(text)) }

func bounded[T cmp.Ordered](low, high T, parse func(string) (T, error), format func(T) string) kind {
	takes := format(low) + " to " + format(high)
	return kind{
		takes: takes,
		parse: func(text string) (any, error) {
			value, err := parse(text)
			if err == nil && (value < low || value > high) {
				err = fmt.Errorf("%s is past the limit; give %s", printable(text), takes)
			}
			return value, err
		},
		literal: func(value any) string { return quote(format(value.(T))) },
	}
}

func span(low, high time.Duration) kind {
	return bounded(low, high, units.ParseTime, units.FormatTime)
}

func whole(low, high int) kind {
	k := bounded(low, high, func(text string) (int, error) {
		n, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil {
			return 0, fmt.Errorf("%q is not a whole number from %d to %d", text, low, high)
		}
		return n, nil
	}, strconv.Itoa)
	k.literal = func(value any) string { return strconv.Itoa(value.(int)) }
	return k
}

func number(low, high float64) kind {
	format := func(n float64) string { return strconv.FormatFloat(n, 'g', -1, 64) }
	k := bounded(low, high, func(text string) (float64, error) {
		n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil || math.IsNaN(n) {
			return 0, fmt.Errorf("%q is not a number; write one such as 1.5", text)
		}
		return n, nil
	}, format)
	k.literal = func(value any) string { return format(value.(float64)) }
	return k
}

// orUnset also takes a value outside the bounds, which stands for no setting.
func (k kind) orUnset(unset any) kind {
	parse, text := k.parse, k.literal(unset)
	k.takes += ", or " + text
	k.parse = func(given string) (any, error) {
		if strings.TrimSpace(given) == text {
			return unset, nil
		}
		return parse(given)
	}
	return k
}

// or adds a word that stands for a special value.
func (k kind) or(word string, special any) kind {
	return kind{
		takes: word + ", or " + k.takes,
		words: []string{word},
		parse: func(text string) (any, error) {
			if text == word {
				return special, nil
			}
			value, err := k.parse(text)
			if err == nil {
				return value, nil
			}
			return nil, fmt.Errorf("%w, or %q", err, word)
		},
		literal: func(value any) string {
			if value == special {
				return quote(word)
			}
			return k.literal(value)
		},
	}
}

// orZero also allows a time of zero, below the kind's least.
func (k kind) orZero() kind {
	parse := k.parse
	k.takes = "0, or " + k.takes
	k.parse = func(text string) (any, error) {
		if span, err := units.ParseTime(text); err == nil && span == 0 {
			return span, nil
		}
		return parse(text)
	}
	return k
}

func checkedText(takes string, check func(string) error) kind {
	return kind{
		takes:   takes,
		parse:   func(text string) (any, error) { return text, check(text) },
		literal: func(value any) string { return quote(value.(string)) },
	}
}

func choice[T ~string](noun string, options ...T) kind {
	words := make([]string, len(options))
	for i, option := range options {
		words[i] = string(option)
	}
	k := checkedText(strings.Join(words, ", "), func(text string) error { return spell.Check(noun, text, words) })
	k.words = words
	return k
}

// A parsedScript is a script with the text that it came from.
type parsedScript struct {
	text  string
	steps script.Script
}

var (
	share     = bounded(0, 1, units.ParseShare, units.FormatShare)
	bitRate   = bounded(0, 1000e9, units.ParseRate, units.FormatRate)
	queueSize = bounded(1, 64e6, units.ParseSize, units.FormatSize)
	// crossRate has a lower limit than bitRate, since each of its packets is simulated.
	crossRate = bounded(0, link.MaxCrossTraffic, units.ParseRate, units.FormatRate)

	boolean = kind{
		takes: "true, false",
		words: []string{"true", "false"},
		parse: func(text string) (any, error) {
			if text != "true" && text != "false" {
				return nil, fmt.Errorf("%q is not a truth value; write true or false", text)
			}
			return text == "true", nil
		},
		literal: func(value any) string { return strconv.FormatBool(value.(bool)) },
	}

	oneLine    = checkedText("text", func(text string) error { return checkPlain(text, 200) })
	identifier = checkedText("a name", checkName)

	commands = kind{
		takes: "commands",
		parse: func(text string) (any, error) {
			steps, err := script.Parse(text)
			return parsedScript{text, steps}, err
		},
		literal: func(value any) string { return quote(value.(parsedScript).text) },
	}

	twoNames = kind{
		takes: "two names",
		parse: func(text string) (any, error) {
			// A file's list is joined by line ends, which no name holds; a flag's by a comma.
			names := strings.Split(text, "\n")
			if len(names) == 1 {
				names = strings.Split(text, ",")
			}
			if len(names) != 2 {
				return nil, errors.New(`give two players or groups, such as ["eu", "us"]`)
			}
			return [2]string(names), cmp.Or(checkName(names[0]), checkName(names[1]))
		},
		literal: func(value any) string {
			names := value.([2]string)
			return "[" + quote(names[0]) + ", " + quote(names[1]) + "]"
		},
	}
)

func checkPlain(text string, longest int) error {
	switch {
	case utf8.RuneCountInString(text) > longest:
		return fmt.Errorf("the text is past the limit of %d characters; shorten it", longest)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, spell.Steers):
		return fmt.Errorf("%q holds a control character or is not UTF-8; use plain text on one line", text)
	}
	return nil
}

func checkName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("a name cannot be empty; give one")
	case strings.Contains(name, "."):
		return fmt.Errorf("%q holds a dot, which separates the parts of a key; use - or _", name)
	}
	return checkPlain(name, 64)
}

// quote uses only the escapes that TOML and JSON share.
func quote(text string) string {
	out := append(make([]byte, 0, len(text)+2), '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case spell.Steers(r):
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return string(append(out, '"'))
}

// printable keeps a user's text from steering the terminal that shows an error.
func printable(text string) string {
	if !utf8.ValidString(text) || strings.ContainsFunc(text, spell.Steers) {
		return strconv.Quote(text)
	}
	return text
}
