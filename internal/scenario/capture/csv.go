package capture

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"
)

// noReply is what people and programs write for a loss, besides nothing.
var noReply = regexp.MustCompile(`(?i)^(|[-*–—]|#?n/?a|nan|null|none|inf|lost|loss|dropped|.*timed? ?out\.?)$`)

// row is a record of a CSV file. Its cells are trimmed.
type row struct {
	line  int
	cells []string
}

func (r row) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

// width leaves out the empty cells at a row's end.
func (r row) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

func (r row) blank() bool { return r.width() == 0 }

func eachRow(r io.Reader, separator rune, visit func(row) error) error {
	records := csv.NewReader(r)
	records.Comma, records.FieldsPerRecord, records.LazyQuotes = separator, -1, true
	for {
		cells, err := records.Read()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		if len(cells) == 1 && cells[0] != "" && strings.TrimSpace(cells[0]) == "" {
			continue // as an empty line is
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		line, _ := records.FieldPos(0)
		if err := visit(row{line, cells}); err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
}

func (c *Capture) readCSV(r io.Reader, head string, o Options) error {
	t, err := findTable(head)
	if err != nil {
		return err
	}
	trips, err := t.roundTrips(o)
	if err != nil {
		return err
	}
	c.note("The round trips are %s.", trips.description)
	stamp := t.stamps(trips.index)
	previous := t.firstLine - 1
	err = eachRow(r, t.separator, func(r row) (err error) {
		if r.line < t.firstLine || t.width > 1 && r.blank() {
			return nil
		}
		if t.width == 1 && r.width() > 1 {
			return fmt.Errorf("it has %d cells, and the lines above have one", r.width())
		}
		if len(r.cells) <= trips.index && !slices.ContainsFunc(r.cells, isNumber) && !r.mayBeLoss() {
			return fmt.Errorf("%s is not a row of the table: remove it", excerpt(r.cells[0]))
		}
		rows := 1
		if t.width == 1 { // a blank cell is then an empty line, which is no record
			rows, previous = r.line-previous, r.line
		}
		c.Probes, err = padded(c.Probes, len(c.Probes)+rows)
		if err != nil {
			return err
		}
		p := &c.Probes[len(c.Probes)-1]
		p.Sent = stamp(r)
		return trips.read(r.cell(trips.index), p)
	})
	c.noteDoubtfulCells(trips.assumed)
	return err
}

// tripColumn is the column of round trips, and how to read it.
type tripColumn struct {
	index        int
	unit         time.Duration
	assumed      bool // nothing names the unit
	decimalComma bool
	description  string
}

// read fills in a probe that starts as lost.
func (t tripColumn) read(cell string, p *Probe) (err error) {
	count, unit, ok := quantity(cell, t.decimalComma)
	switch {
	case !ok && !noReply.MatchString(cell):
		return fmt.Errorf("%s is not a round trip: write a number, or leave a loss blank", excerpt(cell))
	case !ok || count < 0:
		return nil
	case unit == 0:
		unit = t.unit
	}
	p.Loss = Answered
	p.RTT, err = roundTrip(count, unit)
	if err != nil {
		return fmt.Errorf("%w: check --column and --unit", err)
	}
	return nil
}

func (c *Capture) noteDoubtfulCells(unitAssumed bool) {
	var zeros, small, large int
	for _, p := range c.Probes {
		switch {
		case p.Lost():
		case p.RTT == 0:
			zeros++
		case p.RTT < time.Millisecond:
			small++
		case p.RTT > 5*time.Second:
			large++
		}
	}
	if unitAssumed && 2*max(small, large) > c.Received() {
		c.note("These are unusual values for milliseconds: if they are not, give --unit.")
	}
	if zeros > 0 {
		c.note("%d round trips are 0 and count as replies: if they are losses, leave them blank.", zeros)
	}
}
