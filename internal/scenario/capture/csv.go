package capture

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/scenario/sheet"
)

// The roles of a capture's columns, besides those of every table.
const (
	timeRole     = "time"
	sequenceRole = "seq"
)

// Roles are those that a flag can give to the columns of a CSV capture.
var Roles = []string{sheet.RTT, timeRole, sequenceRole, sheet.Host, sheet.Status, sheet.Loss, sheet.Sent}

// probeRow is what a row says of its probe.
type probeRow struct {
	Probe
	line   int32
	number int32   // in the sequence
	share  float32 // in the column of losses
}

// csvReader turns rows into probes. A column that the file lacks is nil.
type csvReader struct {
	*Capture
	table    *sheet.Sheet
	trips    *sheet.Column
	hosts    hostColumn
	times    timeColumn
	sequence sequenceColumn
	losses   lossColumn
	statuses []*statusColumn
	timeouts sheet.Timeouts

	rows []probeRow
	// spacing and previous are in lines, for a file of one column.
	spacing, previous, emptyLines int
	aside                         []int
}

func (c *Capture) readCSV(text string, o Options) error {
	table, err := sheet.Read(text, o.Table)
	if errors.Is(err, sheet.ErrNoNumbers) {
		return fmt.Errorf("it is not ping or irtt output, a Mahimahi trace, or CSV with a column of numbers: it starts %s", excerpt(text))
	} else if err != nil {
		return err
	}
	table.KeepsDoubtfulRows = true
	r := csvReader{Capture: c, table: table, spacing: spacing(table), previous: table.LinesAbove}
	if !table.HasHeader() {
		r.previous = table.Start[0].Line - 1
	}
	if err := r.findColumns(o); err != nil {
		return err
	}
	if err := table.Settle(r.trips); err != nil {
		return err
	}
	c.note("%s", r.describe())
	if err := table.Each(r.row); err != nil {
		return err
	}
	return r.finish()
}

func (r *csvReader) findColumns(o Options) (err error) {
	if _, given := o.Table.Columns[sheet.RTT]; !given && holdsSessions(r.table) {
		return errors.New("its rows are sessions, not the probes of one link: give it to netlab population or, if they are probes, name their round trips with --column")
	}
	r.trips, err = findRoundTrips(r.table)
	if err != nil {
		return err
	}
	r.timeouts.Trips = r.trips
	err = cmp.Or(r.trips.FindUnit(sheet.RTT, time.Millisecond), r.hosts.find(r.table, o.Host), r.times.find(r.table, o.Interval), r.sequence.find(r.table), r.losses.find(r.table))
	if err == nil {
		r.statuses, err = findStatuses(r.table)
	}
	return err
}

// describe says how each column is read.
func (r *csvReader) describe() string {
	text := "The round trips are " + r.trips.InUnit() + "."
	for _, c := range r.table.Columns() {
		if c.Role != "" && c != r.trips {
			text += fmt.Sprintf(" As %s it has %s.", c.Role, c.Label())
		}
	}
	return text + " " + r.table.Describe()
}

func (r *csvReader) row(row sheet.Row) error {
	lines := row.Line - r.previous
	r.previous = row.Line
	if row.Aside != "" {
		r.aside = append(r.aside, row.Line)
		return nil
	}
	if !r.hosts.admits(row) {
		return nil
	}
	// In one column a blank cell is an empty line, which is no row.
	lost := probeRow{Probe: Probe{Sent: unstamped, Loss: LostEitherWay}, line: int32(row.Line)}
	for ; r.table.Width == 1 && lines >= 2*r.spacing && len(r.rows) < maxProbes; lines -= r.spacing {
		r.rows = append(r.rows, lost)
		r.emptyLines++
	}
	if len(r.rows) == maxProbes {
		return errTooManyProbes
	}
	p := lost
	p.Sent = r.times.read(row)
	err := r.readRoundTrip(row, &p)
	for _, status := range r.statuses {
		if status.saysLost(row, p.Probe) {
			p.RTT, p.Loss, err = 0, LostEitherWay, nil
		}
	}
	err = cmp.Or(err, r.sequence.read(row, &p))
	r.losses.read(row, &p)
	if !p.Lost() && p.share != 1 {
		r.timeouts.See(row, p.RTT)
	}
	r.rows = append(r.rows, p)
	return err
}

func (r *csvReader) readRoundTrip(row sheet.Row, p *probeRow) (err error) {
	cell := row.Cell(r.trips.Index)
	span, ok := r.trips.Time(row)
	switch {
	case row.Width == 1 && r.trips.Index > 0 && !r.table.StartsLikeData(row), p.Sent == unstamped && r.times.disowns(row):
		return fmt.Errorf("%s is not a row of the table: remove it", excerpt(strings.Join(row.Cells, " ")))
	case !ok && !sheet.IsEmpty(cell) && !sheet.SaysLost(cell):
		return fmt.Errorf("%s is not a round trip: write a number, or leave a loss blank", excerpt(cell))
	case !ok || span < 0:
		return nil
	}
	p.Loss = Answered
	p.RTT, err = roundTrip(span, time.Nanosecond)
	if err != nil {
		return fmt.Errorf("%w: check --column and --unit", err)
	}
	return nil
}

func (r *csvReader) finish() error {
	if err := r.hosts.check(); err != nil {
		return err
	}
	if len(r.aside) > 0 {
		r.note("%d rows are totals or repeat the header, and are left out. The first is line %d.", len(r.aside), r.aside[0])
	}
	if r.spacing > 1 {
		r.note("Empty lines follow every value, so they are read as spacing: if they are losses, write timeout in them.")
	}
	if r.emptyLines > 0 {
		r.note("%d empty lines count as lost probes, since a spreadsheet saves a blank cell so.", r.emptyLines)
	}
	r.putInOrder()
	trips := r.sortedRoundTrips()
	if len(trips) > 0 {
		err := r.trips.CheckUnit(trips[len(trips)/2])
		for _, status := range r.statuses {
			err = cmp.Or(err, status.check(r.Capture, trips))
		}
		if err := cmp.Or(err, r.timeouts.Check()); err != nil {
			return err
		}
		r.takeZerosForLosses(trips[0])
	}
	if err := r.losses.apply(r.Capture, r.rows, r.sequence.skips(r.rows)); err != nil {
		return err
	}
	if err := r.sequence.apply(r.Capture, r.rows); err != nil {
		return err
	}
	return r.times.check(r.Capture, r.table)
}

// sortedRoundTrips has those above zero.
func (r *csvReader) sortedRoundTrips() (trips []time.Duration) {
	for _, p := range r.rows {
		if p.RTT > 0 {
			trips = append(trips, p.RTT)
		}
	}
	slices.Sort(trips)
	return trips
}

// takeZerosForLosses reads 0 as many programs mean it, unless the link is so quick that a reply may round to it.
func (r *csvReader) takeZerosForLosses(quickest time.Duration) {
	if quickest <= 2*time.Millisecond {
		return
	}
	isZero := func(p probeRow) bool { return p.RTT == 0 && !p.Lost() }
	unmeasured := slices.IndexFunc(r.rows, func(p probeRow) bool { return !isZero(p) })
	r.rows = r.rows[unmeasured:]
	zeros := 0
	for i, p := range r.rows {
		if isZero(p) {
			r.rows[i].Loss = LostEitherWay
			zeros++
		}
	}
	if zeros+unmeasured > 0 {
		r.note("No reply is quicker than %v, so a round trip of 0 is none: %d count as lost, and %d at the start are left out.", quickest, zeros, unmeasured)
	}
}

// spacing is the number of lines that each row of a single column takes: two if it is double-spaced.
func spacing(t *sheet.Sheet) int {
	const fewestRows = 4 // fewer may well be every other probe lost
	if t.Width > 1 || len(t.Start) < fewestRows {
		return 1
	}
	var steps []int
	for i, r := range t.Start[1:] {
		steps = append(steps, r.Line-t.Start[i].Line)
	}
	slices.Sort(steps)
	if steps[0] != steps[len(steps)*2/3] {
		return 1
	}
	return steps[0]
}
