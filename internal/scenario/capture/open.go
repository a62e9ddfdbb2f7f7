package capture

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/base/textfile"
	"github.com/netlab/netlab/internal/scenario/sheet"
)

// colourCode colours a terminal's text, or clears the rest of a line, as grep does after each colour.
var colourCode = regexp.MustCompile(`\x1b(?:\[[\d;:]*[mK]|\(B)`)

// Options settle what a file leaves open. The zero value settles nothing.
type Options struct {
	Format   string        // recognised from the content if empty
	Table    sheet.Options // for a CSV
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
		return nil, fmt.Errorf("%s: %w", path, textfile.TooLarge(maxBytes))
	}
	c, err := o.read(file, strings.EqualFold(filepath.Ext(path), ".csv"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func (o Options) read(r io.Reader, namedCSV bool) (*Capture, error) {
	if err := o.Table.Check(Roles...); err != nil {
		return nil, err
	}
	text, err := textfile.Read(r, maxBytes)
	if err != nil {
		return nil, err
	}
	if strings.Contains(text, "\x1b") {
		text = colourCode.ReplaceAllString(text, "")
	}
	c, err := o.readText(text, namedCSV)
	// Other codes move the cursor, so the lines may not be those that were shown.
	if err != nil && strings.Contains(text, "\x1b") {
		return nil, fmt.Errorf("it holds a terminal's control codes, so save plain output, such as that of mtr --report: %w", err)
	}
	return c, err
}

func (o Options) readText(all string, namedCSV bool) (_ *Capture, err error) {
	text, head := strings.NewReader(all), textfile.Head(all)
	forCSV := o.Table.Given()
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
		return nil, fmt.Errorf("--column, --unit, --decimal and --totals are for CSV, and the format is %s", c.Format)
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
		err = c.readCSV(all, o)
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

var excerpt = textfile.Excerpt
