package measure

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/netlab/netlab/internal/observer/telemetry"
)

// reader goes through the telemetry lines of one log.
type reader struct {
	path    string
	file    *os.File
	scanner *bufio.Scanner
	parser  telemetry.Parser
	// number is that of the last line of text read, from 1, and rest is what is left of it.
	number int
	rest   []byte
	// line is the last telemetry line read, which has a T. It is valid until the next, and nil at the end.
	line *telemetry.Line
	// If correct is set, at is what it makes of that line's time.
	at      float64
	correct func(t float64) float64
	// object is the text of that line's object.
	object []byte
	// window is the last that a line gave.
	window *telemetry.Window
	// heading is the line with which netlab began the log, if it wrote it.
	heading string
	// rewrapped is whether PowerShell has written into the log.
	rewrapped bool
}

// open reads no further than the size that the log had at first, since its game may still be writing.
func (l *Log) open() (*reader, error) {
	file, err := os.Open(l.Path)
	if err != nil {
		return nil, err
	}
	text := transform.NewReader(io.LimitReader(file, l.size), unicode.BOMOverride(transform.Nop))
	return &reader{path: l.Path, file: file, scanner: telemetry.NewScanner(text), at: math.Inf(-1)}, nil
}

func (r *reader) next() error {
	r.line = nil
	for len(r.rest) > 0 || r.scan() {
		line, err := r.parse()
		switch {
		case err != nil:
			return err
		case line == nil:
		case line.Window != nil && line.T == nil:
			r.window = line.Window
			if w := r.window; w.Warmup < 0 || w.Warmup > time.Hour.Seconds() || w.Duration < 0.001 || w.Duration > longest.Seconds() {
				return r.fault(errors.New(`"playtest_window" needs a "warmup" of up to an hour, and a "duration" from a millisecond to 24 hours, in seconds`))
			}
			if !joinsInTime(r.window) {
				return r.fault(errors.New(`the "late" of "playtest_window" needs "started" and then "joined", both within the window`))
			}
		case line.T == nil:
			return r.fault(errors.New(`there is no "t"; give each line the time in seconds`))
		case !bytes.Equal(r.parser.Object(), r.object): // a logger with two outputs into one file prints each line twice
			r.line, r.object = line, append(r.object[:0], r.parser.Object()...)
			if r.correct != nil {
				r.at = max(r.at, r.correct(*line.T)) // a clock that jumps must not make time run backwards
			}
			return nil
		}
	}
	return r.scanner.Err()
}

// scan goes on to the next line of text that is not blank.
func (r *reader) scan() bool {
	for r.scanner.Scan() {
		r.number++
		r.rest = bytes.TrimRight(r.scanner.Bytes(), " \x00\ufffd") // a crash may leave zeros, or half a character
		if len(r.rest) > 0 {
			return true
		}
	}
	return false
}

// parse takes the next telemetry line, if there is one, out of what is left of a line of text.
func (r *reader) parse() (line *telemetry.Line, err error) {
	text := r.rest
	line, r.rest, err = r.parser.Next(text)
	switch {
	case line == nil && hasMisreadMark(text):
		return nil, r.fault(errEncoding)
	case len(r.scanner.Bytes()) > telemetry.MaxLine:
		return nil, r.fault(errors.New("the line is past the limit of 1 MiB; print less in one, and end each with a line feed"))
	case line != nil:
		return line, nil
	}
	if r.number == 1 && bytes.HasPrefix(text, []byte(telemetry.HeadingStart)) {
		r.heading = string(text)
	}
	r.rewrapped = r.rewrapped || isErrorRecord(text)
	if errors.Is(err, telemetry.ErrNotOneObject) {
		return nil, r.whyBroken(err)
	}
	if err != nil {
		return nil, r.fault(err)
	}
	return nil, nil
}

// whyBroken reads on to find out. It returns nil for a last line that stops short, as a game that was killed leaves it.
func (r *reader) whyBroken(err error) error {
	broken, rewrapped := r.fault(err), r.fault(errRewrapped)
	isLast := true
	for i := 0; i < errorRecordLines && r.scan(); i++ {
		isLast = false
		r.rewrapped = r.rewrapped || isErrorRecord(r.rest)
	}
	switch {
	case isLast && errors.Is(err, io.ErrUnexpectedEOF):
		return nil
	case r.rewrapped:
		return rewrapped
	}
	return broken
}

// fault gives an error the place of the last line read.
func (r *reader) fault(err error) error { return fmt.Errorf("%s:%d: %w", r.path, r.number, err) }
