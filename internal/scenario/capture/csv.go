package capture

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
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

// namesTotal starts a row that sums up the others.
var namesTotal = regexp.MustCompile(`(?i)^(grand )?(totals?|sum|average|avg|mean|median|min(imum)?|max(imum)?|std ?dev|count):?$`)

// csvReader turns rows into probes, and holds them against the file's other columns.
type csvReader struct {
	*Capture
	table    *table
	trips    tripColumn
	hosts    *hostColumn
	times    *timeColumn
	sequence *sequenceColumn
	outcomes []*outcomeColumn

	spacing, previous int // in lines, for a file of one column
	skipped           int
	firstSkipped      row
}

func (c *Capture) readCSV(r io.Reader, head string, o Options) error {
	t, err := findTable(head)
	if err != nil {
		return err
	}
	if o.Column == "" {
		err = t.refuseSessions()
		if err != nil {
			return err
		}
	}
	trips, err := t.roundTrips(o)
	if err != nil {
		return err
	}
	c.note("The round trips are %s.", trips.description)
	reader := csvReader{
		Capture: c, table: t, trips: trips, spacing: t.spacing(), previous: t.firstLine - 1,
		hosts: t.hosts(trips.index, o), times: t.times(trips.index),
		sequence: t.sequence(trips.index), outcomes: t.outcomes(trips.index),
	}
	err = eachRow(r, t.separator, reader.row)
	if err != nil {
		return err
	}
	return reader.finish(o)
}

func (c *csvReader) row(r row) (err error) {
	t := c.table
	switch {
	case r.line < t.firstLine || t.width > 1 && r.blank():
		return nil
	case namesTotal.MatchString(r.cells[0]) && !c.hosts.knows(r.cells[0]) || slices.Equal(r.cells, t.header.cells):
		if c.skipped == 0 {
			c.firstSkipped = r
		}
		c.skipped++
		c.previous = r.line
		return nil
	case t.width == 1 && r.width() > 1:
		return fmt.Errorf("it has %d cells, and the lines above have one", r.width())
	case len(r.cells) <= c.trips.index && !slices.ContainsFunc(r.cells, isNumber) && !r.mayBeLoss():
		return fmt.Errorf("%s is not a row of the table: remove it", excerpt(r.cells[0]))
	case !c.hosts.admits(r):
		return nil
	}
	rows := 1
	if t.width == 1 { // a blank cell is then an empty line, which is no record
		rows = max(1, (r.line-c.previous)/c.spacing)
		c.previous = r.line
	}
	c.Probes, err = padded(c.Probes, len(c.Probes)+rows)
	if err != nil {
		return err
	}
	p := &c.Probes[len(c.Probes)-1]
	p.Sent = c.times.read(r)
	c.sequence.read(r)
	err = c.trips.read(r.cell(c.trips.index), p)
	for _, outcome := range c.outcomes {
		if outcome.lost(r, err == nil && !p.Lost()) {
			p.RTT, p.Loss, err = 0, LostEitherWay, nil
		}
	}
	return err
}

func (c *csvReader) finish(o Options) error {
	err := c.hosts.check(c.Capture)
	if err != nil {
		return err
	}
	err = c.sequence.apply(c.Capture)
	if err != nil {
		return err
	}
	for _, outcome := range c.outcomes {
		outcome.report(c.Capture)
	}
	if o.Interval == 0 {
		c.times.report(c.Capture)
	}
	if c.spacing > 1 {
		c.warn("Empty lines follow every value, so they are read as spacing: if they are losses, write timeout in them.")
	}
	if c.skipped > 0 {
		c.warn("%d rows are totals or repeat the header, and are left out. The first is line %d, %s.", c.skipped, c.firstSkipped.line, excerpt(c.firstSkipped.cells[0]))
	}
	c.noteDoubtfulCells(c.trips.assumed)
	return nil
}

// spacing is the number of lines that each row of a single column takes: two if it is double-spaced.
func (t *table) spacing() int {
	const fewestRows = 4 // fewer may well be every other probe lost
	if t.width > 1 || len(t.rows) < fewestRows {
		return 1
	}
	var steps []int
	for i, r := range t.rows[1:] {
		steps = append(steps, r.line-t.rows[i].line)
	}
	slices.Sort(steps)
	if steps[0] != steps[len(steps)*2/3] {
		return 1
	}
	return steps[0]
}
