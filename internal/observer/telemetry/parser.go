package telemetry

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"unicode"
)

// Parser reads telemetry lines into memory that it uses again, so a line is valid only until the next. The zero value works.
type Parser struct {
	cursor cursor

	// line points into the rest.
	line        Line
	t, shown    float64
	input, tick Count
	rolledBack  Count
	me          Key
	draw, truth Keyed[Position]
	inputs      Keyed[Count]
	shows       Keyed[float64]
}

// Parse returns the first telemetry line in a text, in memory of its own.
func Parse(text []byte) (*Line, error) {
	line, _, err := new(Parser).Next(text)
	return line, err
}

// Next reads the first object that follows a mark in a line of a program's output. It also returns the rest of the text,
// which may hold another. The line is nil if there is no such object, as in the program's own output.
// The error of an object that stops short is an io.ErrUnexpectedEOF.
func (p *Parser) Next(text []byte) (line *Line, rest []byte, err error) {
	text = findObject(text)
	if text == nil {
		return nil, nil, nil
	}
	c := &p.cursor
	c.text, c.at, p.line = text, 0, Line{}
	if err := c.object(p.member); err != nil {
		return nil, nil, cmp.Or(whyNotJSON(text), err)
	}
	return &p.line, text[c.at:], nil
}

// Object returns the text of the last line's object, which is part of the text that Next was given.
func (p *Parser) Object() []byte { return p.cursor.text[:p.cursor.at] }

// findObject returns the text from the first brace that follows a mark, or nil.
func findObject(text []byte) []byte {
	for {
		_, rest, marked := bytes.Cut(text, []byte(Mark))
		if !marked {
			return nil
		}
		text = bytes.TrimLeft(rest, " \t")
		if bytes.HasPrefix(text, []byte("{")) {
			return text
		}
	}
}

// ErrNotOneObject marks broken JSON that has no plainer cause.
var ErrNotOneObject = errors.New("what follows " + Mark + " is not one JSON object on one line")

var notANumber = regexp.MustCompile(`(?i)[\[,:]\s*[-+]?(nan|inf)`)

// whyNotJSON returns nil if a text starts with sound JSON.
func whyNotJSON(text []byte) error {
	err := json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage))
	syntax, broken := errors.AsType[*json.SyntaxError](err)
	switch {
	case err == nil:
		return nil
	case broken && bytes.HasSuffix(text[:syntax.Offset], []byte("'")):
		return errors.New("JSON needs double quotes, and this has single ones; print it with a JSON library, such as Python's json.dumps")
	case broken && notANumber.Match(text):
		return errors.New("it holds NaN or an infinity; every number must be finite")
	}
	return fmt.Errorf("%w: %w", ErrNotOneObject, err)
}

// member reads the value of one of the line's members. A null is as good as no member.
func (p *Parser) member(name []byte) (err error) {
	if bytes.ContainsFunc(name, unicode.IsUpper) { // as C# prints the names of fields
		name = bytes.ToLower(name)
	}
	c, l := &p.cursor, &p.line
	kind := c.peek()
	if kind == 'n' {
		c.value()
		return nil
	}
	switch string(name) {
	case "t":
		l.T, err = readInto(c, &p.t, readTime)
	case "press":
		l.Press = kind != 'f' // any label is a press
		c.value()
	case "me":
		l.Me, err = readInto(c, &p.me, readKey)
	case "draw":
		l.Draw, err = readKeyed(c, "draw", &p.draw, len(l.Draw), readPosition)
	case "input":
		l.Input, err = readInto(c, &p.input, readInput)
	case "truth":
		l.Truth, err = readKeyed(c, "truth", &p.truth, len(l.Truth), readPosition)
	case "inputs":
		l.Inputs, err = readKeyed(c, "inputs", &p.inputs, len(l.Inputs), readInput)
	case "warped":
		l.Warped, err = readWarped(c)
	case "tick":
		l.Tick, err = readInto(c, &p.tick, readTick)
	case "shows":
		if kind == '{' {
			l.Shows.Each, err = readKeyed(c, "shows", &p.shows, len(l.Shows.Each), readShown)
		} else {
			l.Shows.All, err = readInto(c, &p.shown, readShown)
		}
	case "rolled_back":
		l.RolledBack, err = readInto(c, &p.rolledBack, readRolledBack)
	case "send":
		l.Send = bytes.Clone(c.value())
	case "playtest_window":
		l.Window, err = readInto(c, new(Window), readWindow)
	default:
		c.value()
	}
	return err
}

// readInto reads the next value into a place, which it returns.
func readInto[T any](c *cursor, place *T, read func(*cursor) (T, error)) (_ *T, err error) {
	*place, err = read(c)
	return place, err
}

// readKeyed reads a member's object into some room, after the entries that the line has there already.
func readKeyed[T any](c *cursor, member string, room *Keyed[T], had int, read func(*cursor) (T, error)) (Keyed[T], error) {
	if c.peek() != '{' {
		return nil, wrongKind(member, c.value())
	}
	if *room == nil {
		*room = Keyed[T]{} // an empty object is not a missing one
	}
	count := had
	err := c.object(func(key []byte) (err error) {
		if count == len(*room) {
			*room = append(*room, Entry[T]{})
		}
		entry := &(*room)[count]
		count++
		if entry.Key != string(key) { // most lines have the keys of the last, which then need no new strings
			entry.Key = string(key)
		}
		entry.Null = c.peek() == 'n'
		if entry.Null {
			c.value()
			return nil
		}
		entry.Value, err = read(c)
		return err
	})
	return (*room)[:count:count], err
}
