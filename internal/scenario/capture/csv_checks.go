package capture

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

var (
	namesSequence = regexp.MustCompile(`\b(seq|seqno|seqnum|sequence)\b`)
	// These may number rows or packets of any kind, so a gap in them proves no loss.
	namesCounter = regexp.MustCompile(`^(n|nr|no|num|number|index|id|probe|packet|sample)$`)
	namesLoss    = regexp.MustCompile(`loss\b|\b(lost|drop|drops|dropped)\b|^(timed out|timeout|failed|error)$`)
	namesSuccess = regexp.MustCompile(`\b(success|succeeded)\b|^(ok|received|replied|answered|reachable)$`)
	namesStatus  = regexp.MustCompile(`\b(status|result|outcome)\b`)
	namesShare   = regexp.MustCompile(`(?i)%|pct|percent|rate|ratio|frac`)

	failure = regexp.MustCompile(`(?i)^(.*timed?[ _]?out\.?|.*unreachable\.?|ttl ?expired.*|no (reply|response)|fail(ed|ure)?|\*|#?n/a)$`)
	success = regexp.MustCompile(`(?i)^(ok|success(ful)?|reply|replied|received|answered|up|alive)$`)
)

// sequenceColumn collects the number of each row that is a probe.
type sequenceColumn struct {
	index   int // -1 if there is none
	label   string
	certain bool
	numbers []int
	unread  int
}

func (t *table) sequence(trips int) *sequenceColumn {
	s := &sequenceColumn{index: t.column(namesSequence, trips)}
	s.certain = s.index >= 0
	if !s.certain {
		s.index = t.column(namesCounter, trips)
	}
	if s.index < 0 && trips != 0 && t.header.cell(0) == "" && t.advances(0) {
		s.index = 0
	}
	if s.index >= 0 {
		s.label = t.label(s.index)
	}
	return s
}

func (s *sequenceColumn) read(r row) {
	if s.index < 0 {
		return
	}
	n, _, ok := quantity(r.cell(s.index), false)
	if !ok || n < 0 || n > math.MaxInt32 || n != math.Trunc(n) {
		s.unread++
		n = 0
	}
	s.numbers = append(s.numbers, int(n))
}

// apply moves each probe to the place that its number gives it, so that a gap is a loss.
func (s *sequenceColumn) apply(c *Capture) error {
	var ones int
	for i := 1; i < len(s.numbers); i++ {
		if s.numbers[i] == s.numbers[i-1]+1 {
			ones++
		}
	}
	steps := len(s.numbers) - 1
	switch {
	case steps < 1 || ones == steps && s.unread == 0:
		return nil
	case !s.certain:
		if s.unread == 0 && 2*ones >= steps {
			c.warn("The numbers in %s, skip or repeat, and are not used: if a gap is a lost probe, head the column seq.", s.label)
		}
		return nil
	case s.unread > 0 || 4*ones < steps || len(s.numbers) != len(c.Probes):
		c.warn("The sequence in %s, does not count up in ones, and is not used: a probe with no row is missed.", s.label)
		return nil
	}
	return s.place(c)
}

func (s *sequenceColumn) place(c *Capture) (err error) {
	const wrap, latest = 1 << 16, 100 // a reply is seldom overtaken by more probes than this
	var placed []Probe
	var wrapped bool
	var start, missing int // start is where this run of numbers begins
	origin, runs := slices.Min(s.numbers[:min(2, len(s.numbers))]), 1
	for i, p := range c.Probes {
		n := s.numbers[i]
		at := n - origin
		if behind := len(placed) - at; behind > wrap-latest && behind <= wrap {
			origin -= wrap
			wrapped = true
			at += wrap
		} else if at-len(placed) > wrap-latest && n < wrap && at >= start+wrap && wrapped {
			at -= wrap // a late reply from before the wrap
		}
		repeats := at >= start && at < len(placed) && !placed[at].Lost()
		followed := i+1 < len(s.numbers) && s.numbers[i+1]-origin < len(placed) && s.numbers[i+1] > n
		if at < start || at < len(placed)-latest || repeats && at < len(placed)-1 && (followed || at == start) {
			start, at, origin = len(placed), len(placed), n-len(placed)
			runs++
		}
		missing += max(0, at-len(placed))
		if at < len(placed) && placed[at].Lost() && placed[at].Sent == unstamped {
			missing = max(0, missing-1)
		}
		placed, err = padded(placed, at+1)
		if err != nil {
			return err
		}
		if placed[at].Lost() {
			placed[at] = p
		} else if !p.Lost() {
			c.Duplicates++
		}
	}
	c.Probes = placed
	if missing > 0 {
		c.note("%d numbers are missing from %s, and count as lost probes.", missing, s.label)
	}
	if runs > 1 {
		c.warn("The sequence in %s, starts %d times, and the runs are read as one.", s.label, runs)
	}
	return nil
}

// outcomeColumn is a status, a flag or a share that also says what was lost.
type outcomeColumn struct {
	index int
	label string
	// flags says whether each value of a true-or-false column is a loss.
	flags map[string]bool
	share bool // its numbers say how much was lost, and not which probes

	overruled, unknown int
	example            string
}

func (t *table) outcomes(trips int) (columns []*outcomeColumn) {
	for i, heading := range t.header.cells[:min(len(t.header.cells), mostColumns)] {
		loss := heads(heading, namesLoss)
		if i == trips || !loss && !heads(heading, namesSuccess) && !heads(heading, namesStatus) {
			continue
		}
		o := &outcomeColumn{index: i, label: t.label(i), share: loss}
		o.flags = map[string]bool{"true": loss, "yes": loss, "false": !loss, "no": !loss}
		// A status of 0 may mean either, and a number that only rises may be a running count.
		values := t.numbers(i)
		counts := slices.ContainsFunc(values, func(v float64) bool { return v != 0 && v != 1 }) || loss && slices.IsSorted(values)
		if !counts && !namesShare.MatchString(heading) && !heads(heading, namesStatus) {
			o.flags["1"], o.flags["0"] = loss, !loss
		}
		columns = append(columns, o)
	}
	return columns
}

// lost says whether the row is marked as a loss, whatever stands in place of its round trip.
func (o *outcomeColumn) lost(r row, answered bool) bool {
	cell := strings.ToLower(r.cell(o.index))
	lost, known := o.flags[cell]
	if !known {
		lost = failure.MatchString(cell) && !strings.HasSuffix(cell, "n/a") || cell == "lost" || cell == "dropped" || cell == "error"
		known = lost || cell == "" || success.MatchString(cell) || o.share && strings.Trim(cell, "0.,% ") == ""
	}
	switch {
	case answered && lost:
		o.overruled++
	case answered && !known:
		o.unknown++
		o.example = r.cell(o.index)
	}
	return lost
}

func (o *outcomeColumn) report(c *Capture) {
	if o.overruled > 0 {
		c.note("%d rows have a round trip but count as lost, as %s, says.", o.overruled, o.label)
	}
	switch {
	case o.unknown > 0 && o.share:
		c.warn("The loss in %s, was not read: it is above zero in %d rows that count as replies, so the link may lose too little. Set loss by hand.", o.label, o.unknown)
	case o.unknown > 0:
		c.warn("The status in %s, was not read in %d rows, such as %s: they count as replies.", o.label, o.unknown, excerpt(o.example))
	}
}
