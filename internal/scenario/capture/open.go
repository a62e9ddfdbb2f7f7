package capture

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// headBytes is how much of a file decides its format and layout, and the longest line.
const headBytes = 64 << 10

var errTooLarge = fmt.Errorf("it holds more than %d MiB, the limit for a capture: cut it into parts", maxBytes>>20)

// Options settle what a file leaves open. The zero value settles nothing.
type Options struct {
	Format   string        // recognised from the content if empty
	Column   string        // of a CSV's round trips: its heading, or its number from 1
	Unit     string        // of a CSV's round trips: s, ms, us or ns
	Host     string        // the one to read, of a file that measured several
	Interval time.Duration // between probes, whatever the file says
}

// Open reads a capture, which may be compressed with gzip.
func (o Options) Open(path string) (*Capture, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxBytes {
		return nil, fmt.Errorf("%s: %w", path, errTooLarge)
	}
	c, err := o.read(file, strings.EqualFold(filepath.Ext(path), ".csv"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func (o Options) read(r io.Reader, namedCSV bool) (*Capture, error) {
	text, head, err := decode(r)
	if err != nil {
		return nil, err
	}
	if strings.Contains(head, escape) {
		return o.readFromTerminal(text, head, namedCSV)
	}
	return o.readText(text, head, namedCSV)
}

func (o Options) readText(text io.Reader, head string, namedCSV bool) (_ *Capture, err error) {
	forCSV := o.Column != "" || o.Unit != ""
	c := &Capture{Format: o.Format}
	if format := routeFormat(head); format != "" && (c.Format == "" || c.Format == CSV) {
		c.Format = format
	}
	if c.Format == MTR || c.Format == WinMTR || c.Format == PingPlotter {
		return c, c.readRoute(text, o)
	}
	if c.Format == "" {
		c.Format, err = recognise(head, namedCSV || forCSV)
		if err != nil {
			return nil, err
		}
	}
	switch {
	case forCSV && c.Format != CSV:
		return nil, fmt.Errorf("--column and --unit are for CSV, and the format is %s", c.Format)
	case o.Host != "" && (c.Format == IRTT || c.Format == Mahimahi):
		return nil, fmt.Errorf("--host is for a file of several hosts, and the format is %s: leave it out", c.Format)
	case c.Format == Mahimahi && o.Interval != 0:
		return nil, errors.New("--interval is for probes, and a Mahimahi trace has none")
	case c.Format == Mahimahi:
		return c, c.readMahimahi(text)
	case c.Format == Ping:
		err = c.readPing(text, head, o)
	case c.Format == IRTT:
		err = c.readIRTT(text)
	case c.Format == CSV:
		err = c.readCSV(text, head, o)
	default:
		return nil, fmt.Errorf("there is no format %q: use ping, irtt, csv, mahimahi, mtr, winmtr or pingplotter", c.Format)
	}
	switch {
	case err != nil:
		return nil, err
	case len(c.Probes) == 0:
		return nil, fmt.Errorf("read as %s, it holds no probes: it starts %s", c.Format, excerpt(head))
	case c.Received() == 0:
		return nil, fmt.Errorf("read as %s, it has %d sent and no replies, so there is no link to describe: measure a host that answers", c.Format, len(c.Probes))
	}
	return c, c.schedule(o.Interval)
}

// decode returns a file's text, and the whole lines at its start. Text in a
// legacy code page passes unchanged, as only its ASCII matters.
func decode(r io.Reader) (text io.Reader, head string, err error) { return decodeUpTo(r, maxBytes) }

func decodeUpTo(r io.Reader, limit int) (text io.Reader, head string, err error) {
	raw := bufio.NewReader(r)
	r = raw
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		r, err = gzip.NewReader(raw)
		if err != nil {
			return nil, "", err
		}
	}
	r = transform.NewReader(&limitedReader{r, limit}, unicode.BOMOverride(transform.Nop))
	buffered := bufio.NewReaderSize(r, headBytes)
	start, err := buffered.Peek(headBytes)
	switch {
	case err != nil && err != io.EOF:
		return nil, "", err
	case len(bytes.TrimSpace(start)) == 0:
		return nil, "", errors.New("it is empty")
	case bytes.IndexByte(start, 0) >= 0:
		return nil, "", errors.New("it is binary, or UTF-16 without a byte-order mark: save it as UTF-8 text, or a spreadsheet as CSV")
	case bytes.IndexByte(start, '\n') < 0 && bytes.Count(start, []byte("\r")) > 1:
		return nil, "", errors.New("its lines end in a carriage return alone: save it with LF or CRLF line ends")
	}
	if end := bytes.LastIndexByte(start, '\n'); err == nil && end > 0 {
		start = start[:end+1]
	}
	return buffered, string(start), nil
}

// limitedReader enforces the limit on a pipe or a compressed file, whose size shows only in reading.
type limitedReader struct {
	io.Reader
	left int
}

func (b *limitedReader) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	b.left -= n
	if b.left < 0 {
		return 0, errTooLarge
	}
	return n, err
}

// eachLine visits the lines that are not blank, trimmed, and gives an error its place.
func eachLine(r io.Reader, visit func(line string) error) error {
	lines := bufio.NewScanner(r)
	n := 1
	for ; lines.Scan(); n++ {
		if line := strings.TrimSpace(strings.ReplaceAll(lines.Text(), "\u00a0", " ")); line != "" {
			if err := visit(line); err != nil {
				return fmt.Errorf("line %d: %w", n, err)
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than %d KiB, as no line of a capture is", n, bufio.MaxScanTokenSize>>10)
	}
	return lines.Err()
}

// excerpt quotes the start of a text's first line.
func excerpt(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return fmt.Sprintf("%.50q", strings.TrimSpace(line))
}
