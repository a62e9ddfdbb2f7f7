package capture

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

func (t *table) roundTrips(o Options) (tripColumn, error) {
	index, err := t.choose(o.Column)
	if err != nil {
		return tripColumn{}, err
	}
	unit := unitIn(t.header.cell(index))
	if o.Unit != "" {
		unit = unitNames[o.Unit]
		if unit == 0 {
			return tripColumn{}, fmt.Errorf("there is no unit %q: use s, ms, us or ns", o.Unit)
		}
	}
	column := tripColumn{index: index, unit: cmp.Or(unit, time.Millisecond), assumed: unit == 0, decimalComma: t.decimalComma(index)}
	column.description = t.label(index) + ", in " + strings.TrimPrefix(column.unit.String(), "1")
	if column.assumed {
		column.description += " unless a cell says otherwise"
	}
	return column, nil
}

// choose finds the column that is asked for, or else the only one that can hold round trips.
func (t *table) choose(asked string) (int, error) {
	var numeric, named, varying []int
	for i := range min(t.width, mostColumns) {
		if asked != "" && (strings.EqualFold(asked, t.header.cell(i)) || asked == strconv.Itoa(i+1)) {
			return i, nil
		}
		values := t.numbers(i)
		if len(values) == 0 {
			continue
		}
		numeric = append(numeric, i)
		if heads(t.header.cell(i), namesTrips) && !heads(t.header.cell(i), namesLoss) && !heads(t.header.cell(i), namesSequence) && (len(values) < 10 || !t.advances(i)) {
			named = append(named, i)
		}
		if !t.advances(i) && !heads(t.header.cell(i), namesSequence) && slices.Min(values) < slices.Max(values) {
			varying = append(varying, i)
		}
	}
	var labels []string
	for _, i := range numeric[:min(len(numeric), 12)] {
		labels = append(labels, t.label(i))
	}
	switch choices := strings.Join(labels, "; "); {
	case asked != "":
		return 0, fmt.Errorf("it has no column %q: there are numbers in %s", asked, choices)
	case len(numeric) == 1 && len(named) == 0 && len(t.rows) >= 10 && t.holdsTimes(numeric[0]):
		return 0, fmt.Errorf("its only numbers are in %s, and they rise like the probes' times: if they are round trips, give --column", choices)
	case len(numeric) == 1 && heads(t.header.cell(numeric[0]), namesSequence):
		return 0, fmt.Errorf("its only numbers are the sequence in %s, so it has no round trips", choices)
	case len(numeric) == 1:
		return numeric[0], nil
	case len(named) == 1:
		return named[0], nil
	case len(named) == 0 && len(varying) == 1:
		return varying[0], nil
	default:
		return 0, fmt.Errorf("several columns could be the round trips (%s): choose one with --column", choices)
	}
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
