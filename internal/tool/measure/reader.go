package measure

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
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
	// number is that of the last line read, from 1.
	number int
	// line is the last telemetry line read, which has a T. It is valid until the next, and nil at the end.
	line *telemetry.Line
	// window is the last that a line gave.
	window *telemetry.Window
}

// open reads no further than the size that the log had at first, since its game may still be writing.
func (l *Log) open() (*reader, error) {
	file, err := os.Open(l.Path)
	if err != nil {
		return nil, err
	}
	scanner := bufio.NewScanner(transform.NewReader(io.LimitReader(file, l.size), unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(make([]byte, 1<<16), telemetry.MaxLine+len("\r\n"))
	return &reader{path: l.Path, file: file, scanner: scanner}, nil
}

func (r *reader) next() error {
	r.line = nil
	var cut error // of a line that stops short, as only the last may
	for r.scanner.Scan() {
		// A crash may leave zeros, or half a character.
		text := bytes.TrimRight(r.scanner.Bytes(), " \r\x00\ufffd")
		r.number++
		if len(text) > 0 && cut != nil {
			return cut
		}
		line, _, err := r.parser.Next(text)
		switch {
		case errors.Is(err, io.ErrUnexpectedEOF):
			cut = r.fault(err)
		case err != nil:
			return r.fault(err)
		case line != nil && line.Window != nil && line.T == nil:
			r.window = line.Window
			if w := r.window; w.Warmup < 0 || w.Warmup > time.Hour.Seconds() || w.Duration < 0.001 || w.Duration > longest.Seconds() {
				return r.fault(errors.New(`"playtest_window" needs a "warmup" of up to an hour, and a "duration" from a millisecond to 24 hours, in seconds`))
			}
		case line != nil && line.T == nil:
			return r.fault(errors.New(`there is no "t"; give each line the time in seconds, on a clock that all the logs share`))
		case line != nil:
			r.line = line
			return nil
		}
	}
	if errors.Is(r.scanner.Err(), bufio.ErrTooLong) {
		r.number++
		return r.fault(errors.New("the line is past the limit of 1 MiB; print less in one, and end each with a line feed"))
	}
	return r.scanner.Err()
}

// fault gives an error the place of the last line read.
func (r *reader) fault(err error) error { return fmt.Errorf("%s:%d: %w", r.path, r.number, err) }
