package capture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/scenario/sheet"
)

// statusColumn marks rows as lost, whatever stands in place of their round trips.
type statusColumn struct {
	*sheet.Column
	// values has what is known of each cell's text.
	values    map[string]*status
	overruled int
}

type status struct {
	lost bool
	// These are of the rows with a round trip, if the text is not known.
	unknown  bool
	line     int
	quickest time.Duration
}

// findStatuses takes every column that has no other role, since a word such as Timeout means the same under any heading.
func findStatuses(t *sheet.Sheet) (columns []*statusColumn, err error) {
	chosen, err := t.Find(sheet.Status)
	_, given := t.Options.Columns[sheet.Status]
	for _, c := range t.Columns() {
		if c != chosen && (given || c.Role != "" && c.Role != sheet.Loss) {
			continue
		}
		s := &statusColumn{Column: c, values: map[string]*status{}}
		failure := c.Words.NamesPacketLoss() || c.Words.Only("is timeout failed error")
		if failure || c.Words.Has("success succeeded") || c.Words.Only("is ok received replied answered reachable") {
			s.values = map[string]*status{"true": {lost: failure}, "yes": {lost: failure}, "false": {lost: !failure}, "no": {lost: !failure}}
			// A number that only rises may be a running count.
			if v := c.First(); c.Role == "" && !slices.ContainsFunc(v, func(v float64) bool { return v != 0 && v != 1 }) && !(failure && slices.IsSorted(v)) {
				s.values["1"], s.values["0"] = s.values["true"], s.values["false"]
			}
		}
		if len(s.values) > 0 || 2*len(c.First()) <= len(t.Start) || c.Words.Has(statusWords) {
			columns = append(columns, s)
		}
	}
	return columns, err
}

const statusWords = "status result outcome response"

func (s *statusColumn) saysLost(r sheet.Row, p Probe) bool {
	const mostValues = 1000 // a column with more holds names, or the like
	cell := strings.ToLower(r.Cell(s.Index))
	value := s.values[cell]
	if value == nil && len(s.values) == mostValues {
		return false
	}
	if value == nil {
		value = &status{lost: sheet.SaysLost(r.Cell(s.Index)), line: r.Line, quickest: maxRTT}
		value.unknown = !value.lost && s.Role == "" && s.Words.Has(statusWords) && !sheet.WordsOf(cell).Has("ok success successful reply replied received up alive")
		s.values[cell] = value
	}
	if !p.Lost() {
		value.quickest = min(value.quickest, p.RTT)
		if value.lost {
			s.overruled++
		}
	}
	return value.lost
}

// check asks about an unknown status whose round trips are all the longest, as those of a timeout would be.
func (s *statusColumn) check(c *Capture, trips []time.Duration) error {
	usual, longest := trips[len(trips)/2], trips[len(trips)-1]
	var doubt *status
	for _, value := range s.values {
		if value.unknown && value.quickest < maxRTT && value.quickest > max(2*usual, longest-longest/20) && (doubt == nil || value.line < doubt.line) {
			doubt = value
		}
	}
	if doubt != nil {
		return fmt.Errorf("line %d: the status in %s, may mark a timeout: write timeout for it if it does, or else give --column status=%d", doubt.line, s.Label(), s.Index+1)
	}
	if s.overruled > 0 {
		c.note("%d rows have a round trip but count as lost, as %s, says.", s.overruled, s.Label())
	}
	return nil
}

// lossColumn has the share that was lost of each row's probes, as in Starlink's history. A flag of 0 or 1 is such a share.
type lossColumn struct {
	*sheet.LossColumn
	// first is the first cell above 0 whose unit is not settled. notFlags is a column in which one of them is not 1.
	first    sheet.Row
	notFlags bool
}

func (l *lossColumn) find(t *sheet.Sheet) (err error) {
	l.LossColumn, err = t.FindLoss()
	return err
}

func (l *lossColumn) read(r sheet.Row, p *probeRow) {
	if l.LossColumn == nil {
		return
	}
	share, settled, ok := l.Share(r)
	if ok && !settled && !p.Lost() {
		l.notFlags = l.notFlags || share != 1
		if l.first.Cells == nil {
			l.first = r.Clone()
		}
	}
	if ok {
		p.share = float32(share)
	}
}

// apply loses a row whenever the shares so far add up to another whole one.
func (l *lossColumn) apply(c *Capture, rows []probeRow, hasGaps bool) error {
	some := func(test func(p probeRow) bool) bool { return slices.ContainsFunc(rows, test) }
	if !some(func(p probeRow) bool { return p.share > 0 && !p.Lost() }) {
		return nil
	}
	rises := slices.IsSortedFunc(rows, func(a, b probeRow) int { return cmp.Compare(a.share, b.share) })
	rises = rises && !some(func(p probeRow) bool { return p.share > 0 && p.share < 1 })
	switch hasLosses := some(probeRow.Lost); {
	case hasGaps || hasLosses && (rises || some(func(p probeRow) bool { return p.Lost() && p.share > 0 && p.share != 1 && p.share != 100 })):
		c.note("The rows show their own losses, so %s, is taken for a running figure, and is not used.", l.Label())
		return nil
	case l.first.Cells != nil && (rises || some(func(p probeRow) bool { return p.share > 1 }) || l.notFlags && !some(func(p probeRow) bool { return p.Lost() && p.share == 1 })):
		return l.Unclear(l.first)
	}
	owed, lost := 0.5, 0
	for i, p := range rows {
		if !p.Lost() {
			owed += float64(p.share)
		}
		if owed >= 1 && !p.Lost() {
			rows[i].RTT, rows[i].Loss = 0, LostEitherWay
			owed, lost = owed-1, lost+1
		}
	}
	c.note("%d rows have a round trip but count as lost, to give the loss in %s.", lost, l.Label())
	return nil
}
