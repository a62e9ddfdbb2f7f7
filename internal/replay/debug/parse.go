package debug

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/script"
	"github.com/netlab/netlab/lab/game"
)

// verb is one word of the prompt.
type verb struct{ name, operands, doc string }

var verbs = []verb{
	{"step", "[N]", "go forward one tick, or N"},
	{"back", "[N]", "go back one tick, or N"},
	{"goto", "TICK", "go to a tick; 0 is the start"},
	{"state", "[FILTER...]", "show the state, or part: a player, TABLE, TABLE[ROW], TABLE[FROM..TO], columns"},
	{"queue", "[PLAYER]", "show the coming changes of input, and the orders that are queued"},
	{"do", "PLAYER COMMANDS", "take over from here: move right 500ms; attack, or COLUMN=VALUE... [TIME]"},
	{"undo", "", "take back the last do"},
	{"redo", "", "put it in again"},
	{"save", "FILE", "write the match as a new log"},
	{"help", "", "show this"},
	{"quit", "", "leave"},
}

const everyone = -1

// request is a line that has been understood. A blank line or a comment has no verb.
type request struct {
	verb string
	// rest is all that follows the verb, as typed.
	rest   string
	ticks  game.Tick
	filter filter
	script script.Script
	raw    []rawStep
}

// filter selects part of a state.
type filter struct {
	player   int
	table    string
	from, to int
	columns  []string
}

// parser knows the names that one log gives meaning to.
type parser struct {
	world   *world.World
	players []string
}

func firstWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

func (p parser) parse(line string) (r request, err error) {
	if strings.Contains(strings.TrimSpace(line), "\r") {
		return r, errors.New("a carriage return alone does not end a line; save the script with LF or CRLF")
	}
	name, rest := firstWord(line)
	if name == "" || name[0] == '#' {
		return r, nil
	}
	var names []string
	for _, v := range verbs {
		names = append(names, v.name)
	}
	if err := spell.Check("command", name, names); err != nil {
		return r, fmt.Errorf("%w The commands are %s", err, strings.Join(names, ", "))
	}
	v := verbs[slices.Index(names, name)]
	usage := fmt.Errorf("write %s", strings.TrimSpace(v.name+" "+v.operands))
	if rest != "" && v.operands == "" || rest == "" && v.operands != "" && v.operands[0] != '[' {
		return r, usage
	}
	r = request{verb: name, rest: rest, ticks: 1, filter: filter{player: everyone, to: math.MaxInt}}
	switch {
	case rest == "":
	case name == "step" || name == "back" || name == "goto":
		n, err := strconv.ParseUint(rest, 10, 31)
		if err != nil {
			return r, fmt.Errorf("%q is not a whole number of ticks; %w", rest, usage)
		}
		r.ticks = game.Tick(n)
	case name == "state":
		for word := range strings.FieldsSeq(rest) {
			if err := p.narrow(&r.filter, word); err != nil {
				return r, err
			}
		}
	case name == "queue":
		r.filter.player, err = p.player(rest)
	case name == "do":
		err = p.parseDo(&r)
		if err == nil && len(r.script)+len(r.raw) == 0 {
			err = usage
		}
	}
	return r, err
}

func (p parser) player(name string) (int, error) {
	return slices.Index(p.players, name), spell.Check("player", name, p.players)
}

var rowsPattern = regexp.MustCompile(`^(.+)\[(\d{1,9})(?:\.\.(\d{1,9}))?\]$`)

func (p parser) narrow(f *filter, word string) error {
	var tables, columns []string
	for _, t := range p.world.Tables {
		tables, columns = append(tables, t.Name), append(columns, columnNames(t.Columns)...)
	}
	rows := rowsPattern.FindStringSubmatch(word)
	isPlayer := slices.Contains(p.players, word)
	switch {
	case isPlayer && f.player != everyone, f.table != "" && (rows != nil || slices.Contains(tables, word)):
		return fmt.Errorf("%q is one too many; a filter takes one player and one table", word)
	case isPlayer:
		f.player = slices.Index(p.players, word)
	case rows != nil:
		if err := spell.Check("table", rows[1], tables); err != nil {
			return err
		}
		f.table = rows[1]
		f.from, _ = strconv.Atoi(rows[2]) // the pattern has checked both
		f.to = f.from
		if rows[3] != "" {
			f.to, _ = strconv.Atoi(rows[3])
		}
		if count := p.world.Tables[slices.Index(tables, f.table)].Count; f.from >= count || f.to < f.from {
			return fmt.Errorf("%q names no row; those of %s run from 0 to %d", word, f.table, count-1)
		}
	case slices.Contains(tables, word):
		f.table = word
	default:
		f.columns = append(f.columns, word)
		return spell.Check("player, table or column", word, slices.Concat(p.players, tables, columns))
	}
	return nil
}

func columnNames(columns []game.Column) (names []string) {
	for _, c := range columns {
		names = append(names, c.Name)
	}
	return names
}

func (p parser) parseDo(r *request) (err error) {
	name, text := firstWord(r.rest)
	r.filter.player, err = p.player(name)
	if err != nil {
		return err
	}
	if strings.Contains(text, "=") {
		r.raw, err = p.parseRaw(text)
		return err
	}
	r.script, err = script.ParseOnce(text)
	if err != nil || r.script == nil {
		return err
	}
	_, steers := p.world.Game.(game.Scriptable)
	if _, acts := p.world.Game.(game.Actor); !steers || !acts && r.script.Presses() {
		return fmt.Errorf("this game does not know these words; write COLUMN=VALUE... [TIME], with the columns %s",
			strings.Join(columnNames(p.world.Schema.Input), ", "))
	}
	return nil
}

func (p parser) parseRaw(text string) (steps []rawStep, err error) {
	for part := range strings.SplitSeq(text, ";") {
		words := strings.Fields(part)
		step := rawStep{p.world.NewInput(), p.world.Span}
		for i, word := range words {
			if name, value, ok := strings.Cut(word, "="); ok {
				err = p.setColumn(step.input, name, value)
			} else if i == len(words)-1 && !unicode.IsLetter(rune(word[0])) {
				step.span, err = script.ParseSpan(word)
			} else {
				err = fmt.Errorf("%q is not COLUMN=VALUE; one do takes either columns or a script's words", word)
			}
			if err != nil {
				return nil, err
			}
		}
		if len(words) > 0 {
			steps = append(steps, step)
		}
	}
	return steps, nil
}

func (p parser) setColumn(in game.Input, name, text string) error {
	names := columnNames(p.world.Schema.Input)
	if err := spell.Check("input column", name, names); err != nil {
		return err
	}
	i := slices.Index(names, name)
	column := &p.world.Schema.Input[i]
	value, err := strconv.ParseFloat(text, 64)
	stored := math.Round(value * float64(max(1, column.Scale)))
	if err != nil || !(math.Abs(stored) <= math.MaxInt32) {
		return fmt.Errorf("%s needs a number in range, not %q", name, text)
	}
	in[i] = int32(stored)
	if column.Float {
		in[i] = int32(math.Float32bits(float32(value)))
	}
	return fits(column, in[i])
}

func fits(column *game.Column, stored int32) error {
	if wire.Fits(column, stored) {
		return nil
	}
	return fmt.Errorf("%s cannot hold %s in its %d bits", column.Name, format(column, stored), column.Bits)
}
