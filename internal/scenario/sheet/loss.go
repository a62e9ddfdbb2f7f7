package sheet

import (
	"cmp"
	"fmt"
)

// LossUnit is what the numbers in a column of losses are.
type LossUnit string

// The units of loss.
const (
	Percent  LossUnit = "percent"
	Fraction LossUnit = "fraction"
	Count    LossUnit = "count"
)

// LossColumn says how many packets each row lost.
type LossColumn struct {
	*Column
	// In is empty if neither the heading nor a flag gives the unit.
	In LossUnit
	// Sent counts each row's packets, and may be nil.
	Sent *Column
	// MayCount is a column whose whole numbers may be counts, though its unit is not known.
	MayCount bool
}

// FindLoss returns the column of lost packets, or nil.
func (s *Sheet) FindLoss() (*LossColumn, error) {
	isShare := Headed(percentWords + " rate ratio fraction frac share")
	sure := func(c *Column) bool { return c.Words.NamesPacketLoss() }
	mayBeCount := func(c *Column) bool { return !isShare(c) && (!c.Words.Has("loss") || c.Words.Has(countWords)) }
	c, err := s.Find(Loss, func(c *Column) bool { return sure(c) && !mayBeCount(c) }, sure)
	if _, given := s.Options.Columns[Loss]; c == nil && err == nil && !given {
		for _, c := range s.Free(Headed("loss")) {
			err = fmt.Errorf("%s, may or may not be of lost packets: give --column loss=%d if it is, or --column loss=none", c.Label(), c.Index+1)
		}
	}
	if c == nil {
		return nil, err
	}
	if err := c.checkScale(Loss, string(Percent), false); err != nil {
		return nil, err
	}
	l := &LossColumn{Column: c}
	switch {
	case c.Words.Has(percentWords):
		l.In = Percent
	case c.Words.Has("fraction frac"):
		l.In = Fraction
	case mayBeCount(c) && c.Words.Has(countWords+" packets pkts"):
		l.In = Count
	}
	l.In = cmp.Or(LossUnit(s.Options.Units[Loss]), l.In)
	if _, given := s.Options.Columns[Sent]; given && l.In == "" {
		l.In = Count
	}
	c.SeldomThousands = l.In != Count
	if l.In == Count || l.In == "" && !isShare(c) {
		ofPackets := func(c *Column) bool {
			return c.Words.Only("sent transmitted tx packets packet pkts pings probes " + countWords)
		}
		l.Sent, err = s.Find(Sent, func(c *Column) bool { return ofPackets(c) && c.Words.Has("sent transmitted tx") },
			func(c *Column) bool {
				return ofPackets(c) && c.Words.Has("packets packet pkts") && c.Words.Has("packets pkts "+countWords)
			})
	}
	if l.In == "" && l.Sent != nil && mayBeCount(c) {
		l.In = Count
	}
	l.MayCount = l.Sent != nil || mayBeCount(c)
	return l, err
}

// Unclear is the error of a loss whose unit the file does not settle. It names a cell that depends on the unit.
func (l *LossColumn) Unclear(r Row) error {
	if l.In == Count {
		return fmt.Errorf("line %d: %s, counts lost packets, but out of how many? Give --column sent=HEADING, or --column loss=none", r.Line, l.Label())
	}
	return fmt.Errorf("line %d: in %s, a loss of %q may be a percentage, a fraction or a count: say which with --unit loss=percent, --unit loss=fraction or --unit loss=count, or give --column loss=none",
		r.Line, l.Label(), r.Cell(l.Index))
}

// Share returns a row's loss. It is a fraction if it is settled, by the column's unit or the cell's own, and else the bare number.
func (l *LossColumn) Share(r Row) (share float64, settled, ok bool) {
	n, ok := l.Number(r)
	switch {
	case !ok || n.Unit != 0 || n.Value < 0:
		return 0, false, false
	case n.Percent || l.In == Percent:
		n.Value /= 100
	case l.In == Count && l.Sent != nil:
		sent, _ := l.Sent.Number(r)
		n.Value /= max(0, sent.Value)
	case l.In != Fraction && n.Value > 0:
		return n.Value, false, true
	}
	return n.Value, true, n.Value <= 1
}

// Describe names the column and its unit.
func (l *LossColumn) Describe() string {
	if l.In == Count && l.Sent != nil {
		return fmt.Sprintf("%s, out of %s, as a share", l.Label(), l.Sent.Label())
	}
	if l.In == Fraction {
		return l.Label() + ", as a fraction"
	}
	return l.Label() + ", as a percentage"
}
