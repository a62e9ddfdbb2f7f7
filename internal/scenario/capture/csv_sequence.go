package capture

import (
	"fmt"
	"math"

	"github.com/netlab/netlab/internal/scenario/sheet"
)

const (
	sequenceWords = "seq seqno seqnum sequence"
	// These may number rows or packets of any kind, so a gap in them proves no loss.
	counterWords = "n nr no num number index id probe packet sample"
)

// sequenceColumn numbers the probes, so that a gap is a loss.
type sequenceColumn struct {
	*sheet.Column
	certain, given bool
}

func (s *sequenceColumn) find(t *sheet.Sheet) (err error) {
	_, s.given = t.Options.Columns[sequenceRole]
	counters := t.Free(func(c *sheet.Column) bool {
		return (c.Words.Only(counterWords) || c.Index == 0 && c.Heading == "") && c.Counts()
	})
	s.Column, err = t.Find(sequenceRole,
		func(c *sheet.Column) bool { return c.Words.Has(sequenceWords) && c.First() != nil },
		func(c *sheet.Column) bool { return len(counters) > 0 && c == counters[0] })
	s.certain = s.Column != nil && (s.given || s.Words.Has(sequenceWords))
	return err
}

func (s *sequenceColumn) read(r sheet.Row, p *probeRow) error {
	if s.Column == nil {
		return nil
	}
	n, ok := s.Number(r)
	switch {
	case ok && n.Value >= 0 && n.Value <= math.MaxInt32 && n.Value == math.Trunc(n.Value):
		p.number = int32(n.Value)
	case !s.certain:
		s.Role, s.Column = "", nil
	case p.Lost(): // ping has no number for a probe that got no reply, and the gap will count it
		p.number = unnumbered
	default:
		return fmt.Errorf("%s is not a probe's number: mend or remove the row, or give --column seq=none", excerpt(r.Cell(s.Index)))
	}
	return nil
}

const unnumbered = -1

// skips reports whether the numbers show losses of their own.
func (s *sequenceColumn) skips(rows []probeRow) bool {
	return s.certain && len(rows) > 0 && int(rows[len(rows)-1].number-rows[0].number) >= len(rows)
}

// apply gives a capture its probes, each in the place that its number gives it.
func (s *sequenceColumn) apply(c *Capture, rows []probeRow) error {
	var numbers []int
	stride, skipsAt := 0, int32(0)
	for i, p := range rows {
		c.Probes = append(c.Probes, p.Probe)
		if p.number == unnumbered && i > 0 {
			p.number = int32(numbers[i-1] + max(1, stride))
		}
		numbers = append(numbers, max(0, int(p.number)))
		if i > 0 {
			stride = greatestDivisor(stride, max(0, numbers[i]-numbers[i-1]))
		}
	}
	steady := 0
	for i := 1; i < len(numbers); i++ {
		if numbers[i]-numbers[i-1] == stride {
			steady++
		} else if skipsAt == 0 && numbers[i] > numbers[i-1] {
			skipsAt = rows[i].line
		}
	}
	switch steps := len(numbers) - 1; {
	case s.Column == nil || stride == 0 || steady == steps || !s.certain && (skipsAt == 0 || 2*steady < steps || stride > 1):
		return nil
	case !s.certain || !s.given && 4*steady < steps:
		return fmt.Errorf("line %d: the numbers in %s, skip: give --column seq=%d if each that is missing is a lost probe, or else --column seq=none", skipsAt, s.Label(), s.Index+1)
	}
	for i := range numbers {
		numbers[i] /= stride
	}
	runs, err := placeNumbered(c.Probes, numbers)
	c.Probes = nil
	for _, run := range runs {
		c.Probes, c.Duplicates = append(c.Probes, run.probes...), c.Duplicates+run.duplicates
	}
	if missing := len(c.Probes) + c.Duplicates - len(rows); missing > 0 {
		c.note("%d numbers are missing from %s, and count as lost probes.", missing, s.Label())
	}
	if len(runs) > 1 {
		c.note("The sequence in %s, starts %d times, and the runs are read as one.", s.Label(), len(runs))
	}
	return err
}

func greatestDivisor(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
