package telemetry

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
)

// Parser reads telemetry lines into memory that it uses again, so a line is valid only until the next. The zero value works.
type Parser struct {
	source     bytes.Buffer
	decoder    jsontext.Decoder
	text, name []byte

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

// lenient takes what most JSON readers do.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// Next reads the first object that follows a mark in a line of a program's output. It also returns the rest of the text,
// which may hold another. The line is nil if there is no such object, as in the program's own output.
// The error of an object that stops short is an io.ErrUnexpectedEOF.
func (p *Parser) Next(text []byte) (line *Line, rest []byte, err error) {
	text = findObject(text)
	if text == nil {
		return nil, nil, nil
	}
	p.source = *bytes.NewBuffer(text) // which the decoder reads in place
	p.decoder.Reset(&p.source, lenient...)
	p.line = Line{}
	if err := p.object(p.member); err != nil {
		return nil, nil, cmp.Or(whyNotJSON(text), err)
	}
	end := p.decoder.InputOffset()
	p.text = text[:end]
	return &p.line, text[end:], nil
}

// Object returns the text of the last line's object, which is part of the text that Next was given.
func (p *Parser) Object() []byte { return p.text }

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

// object reads the object that comes next. For each name it calls member, which must read the value.
func (p *Parser) object(member func(name []byte) error) error {
	if _, err := p.decoder.ReadToken(); err != nil {
		return err
	}
	for p.decoder.PeekKind() != '}' {
		quoted, err := p.decoder.ReadValue()
		if err != nil {
			return err
		}
		p.name = append(p.name[:0], unquote(quoted)...) // the decoder's text lasts only until its next call
		if err := member(p.name); err != nil {
			return err
		}
	}
	_, err := p.decoder.ReadToken()
	return err
}

// member reads the value of one of the line's members. A null is as good as no member.
func (p *Parser) member(name []byte) (err error) {
	if bytes.ContainsFunc(name, unicode.IsUpper) { // as C# prints the names of fields
		name = bytes.ToLower(name)
	}
	kind := p.decoder.PeekKind()
	if kind == 'n' {
		return p.decoder.SkipValue()
	}
	l := &p.line
	switch string(name) {
	case "t":
		l.T, err = readInto(p, &p.t, parseTime)
	case "press":
		l.Press = kind != 'f' // any label is a press
		err = p.decoder.SkipValue()
	case "me":
		l.Me, err = readInto(p, &p.me, parseKey)
	case "draw":
		l.Draw, err = readKeyed(p, "draw", &p.draw, len(l.Draw), parsePosition)
	case "input":
		l.Input, err = readInto(p, &p.input, parseInput)
	case "truth":
		l.Truth, err = readKeyed(p, "truth", &p.truth, len(l.Truth), parsePosition)
	case "inputs":
		l.Inputs, err = readKeyed(p, "inputs", &p.inputs, len(l.Inputs), parseInput)
	case "warped":
		_, err = readInto(p, &l.Warped, parseWarped)
	case "tick":
		l.Tick, err = readInto(p, &p.tick, parseTick)
	case "shows":
		if kind == '{' {
			l.Shows.Each, err = readKeyed(p, "shows", &p.shows, len(l.Shows.Each), parseShown)
		} else {
			l.Shows.All, err = readInto(p, &p.shown, parseShown)
		}
	case "rolled_back":
		l.RolledBack, err = readInto(p, &p.rolledBack, parseRolledBack)
	case "send":
		_, err = readInto(p, &l.Send, func(text []byte) (json.RawMessage, error) { return bytes.Clone(text), nil })
	case "playtest_window":
		l.Window, err = readInto(p, new(Window), parseWindow)
	default:
		err = p.decoder.SkipValue()
	}
	return err
}

// readInto parses the next value into a place, which it returns.
func readInto[T any](p *Parser, place *T, parse func([]byte) (T, error)) (*T, error) {
	text, err := p.decoder.ReadValue()
	if err == nil {
		*place, err = parse(text)
	}
	return place, err
}

// readKeyed reads a member's object into some room, after the entries that the line has there already.
func readKeyed[T any](p *Parser, member string, room *Keyed[T], had int, parse func([]byte) (T, error)) (Keyed[T], error) {
	if kind := p.decoder.PeekKind(); kind != '{' {
		return nil, wrongKind(member, kind)
	}
	if *room == nil {
		*room = Keyed[T]{} // an empty object is not a missing one
	}
	count := had
	err := p.object(func(key []byte) (err error) {
		if count == len(*room) {
			*room = append(*room, Entry[T]{})
		}
		entry := &(*room)[count]
		count++
		if entry.Key != string(key) { // most lines have the keys of the last, which then need no new strings
			entry.Key = string(key)
		}
		entry.Null = p.decoder.PeekKind() == 'n'
		if entry.Null {
			return p.decoder.SkipValue()
		}
		_, err = readInto(p, &entry.Value, parse)
		return err
	})
	return (*room)[:count:count], err
}
