// Package population plays matches between sessions drawn from a studio's
// telemetry, and finds the share of players whose game meets the budgets.
package population

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/netlab/netlab/internal/base/textfile"
	"github.com/netlab/netlab/internal/scenario/sheet"
)

const (
	maxRows   = 10_000_000
	maxBytes  = 4 << 30
	maxGroups = 1000
	// maxMillis is the longest round trip or jitter, which a link can still take.
	maxMillis = 60_000
	maxWeight = 1e15
)

// A session is one row. Times are in milliseconds, and loss is a fraction.
type session struct {
	rtt, jitter, loss float32
	group             int32
	// weight is the row's own while the file is read, and then the sum up to this session.
	weight float64
}

// Sessions is a file's usable rows, in order of round trip.
type Sessions struct {
	File
	all []session
	// jitter is the zero value if the file lacks that column.
	jitter              jitterMeaning
	hasLoss, lossOneWay bool
}

// File is what a report says of a sessions file.
type File struct {
	Sessions int `json:"sessions"`
	// Sum is the SHA-256 of the file's bytes.
	Sum string `json:"sha256"`
	// Columns says how each was read.
	Columns []string  `json:"columns"`
	LeftOut []LeftOut `json:"left_out"`
	// Groups are in the order in which the file first names them.
	Groups []GroupSize `json:"groups,omitempty"`
}

// LeftOut counts the rows that cannot be used for one reason.
type LeftOut struct {
	Why  string `json:"why"`
	Rows int    `json:"rows"`
	// Lines has the first few.
	Lines []int `json:"first_lines"`
}

// GroupSize counts the sessions that share their --by cells.
type GroupSize struct {
	Name     string `json:"name"`
	Sessions int    `json:"sessions"`
}

// reader gathers the rows.
type reader struct {
	layout
	*Sessions
	groups   map[string]int32
	timeouts sheet.Timeouts
	// firstCounts has the first number in each column that may be of weights.
	firstCounts map[*sheet.Column]float64
	// bareLosses are the losses above 0 that have no unit.
	bareLosses struct {
		first                 sheet.Row
		all, aboveOne, wholes int
		aboveHundred          bool
	}
}

// Read reads a sessions file. Every error but the context's is bad input.
func (o Reading) Read(ctx context.Context, file io.Reader) (*Sessions, error) {
	sum := sha256.New()
	text, err := textfile.Read(io.TeeReader(file, sum), maxBytes)
	if err != nil {
		return nil, err
	}
	table, err := sheet.Read(text, o.Options)
	if errors.Is(err, sheet.ErrNoNumbers) || err == nil && !table.HasHeader() {
		return nil, errors.New("it is not CSV with a header above rows of numbers: it starts " + textfile.Excerpt(text))
	} else if err != nil {
		return nil, err
	}
	s := &Sessions{File: File{LeftOut: []LeftOut{}, Sum: fmt.Sprintf("%x", sum.Sum(nil))}}
	r := reader{Sessions: s, groups: map[string]int32{}, firstCounts: map[*sheet.Column]float64{}}
	r.layout, err = o.layout(table)
	if err != nil {
		return nil, err
	}
	r.timeouts.Trips = r.rtt
	if r.layout.jitter != nil {
		s.jitter = jitterMeanings[cmp.Or(o.JitterAs, "sd")]
	}
	if r.loss != nil {
		s.hasLoss, s.lossOneWay = true, o.LossAs == "one-way" || o.LossAs == "" && r.loss.Words.Has("oneway")
	}
	table.Check = func(rows int) error {
		if rows > maxRows {
			return errors.New("it has more than ten million rows, the limit: take a random sample of them")
		}
		return ctx.Err()
	}
	if err := table.Settle(r.rtt); err != nil {
		return nil, err
	}
	if err := table.Each(r.add); err != nil {
		return nil, err
	}
	s.Columns = r.describe(s)
	return s, r.finish()
}

func (r *reader) add(row sheet.Row) error {
	// A marker such as 65535 is too long to be used, but to leave out its row unasked would flatter the rest.
	if span, ok := r.rtt.Time(row); ok && span > 0 && span < math.MaxInt64 && row.Aside == "" {
		r.timeouts.See(row, time.Duration(math.Round(span)))
	}
	s, why := r.parse(row)
	if why != "" {
		r.leaveOut(row.Line, why)
		return r.checkCells(row)
	}
	if r.by != nil {
		var parts []string
		for _, c := range r.by {
			parts = append(parts, cmp.Or(row.Cell(c.Index), "(blank)"))
		}
		name := strings.ToValidUTF8(strings.Join(parts, " / "), "?")
		key := norm.NFKC.String(strings.ToLower(strings.Join(parts, "\x00")))
		group, known := r.groups[key]
		if !known && len(r.groups) == maxGroups {
			return fmt.Errorf("--by makes more than %d groups: choose a column with fewer values", maxGroups)
		}
		if !known {
			group = int32(len(r.groups))
			r.groups[key], r.Groups = group, append(r.Groups, GroupSize{Name: name})
		}
		s.group = group
		r.Groups[group].Sessions++
	}
	r.all = append(r.all, s)
	return r.checkCounts(row)
}

// checkCounts asks about a count that differs between rows. It may be of the players whom a row stands for, or of those in its match.
func (r *reader) checkCounts(row sheet.Row) error {
	for _, c := range r.counts {
		n, ok := c.Number(row)
		if first, seen := r.firstCounts[c]; ok && !seen {
			r.firstCounts[c] = n.Value
		} else if ok && n.Value != first {
			return fmt.Errorf("%s in %s, may say how many players the row stands for: give --column weight=%d if it does, or else --column weight=none",
				textfile.Excerpt(row.Cell(c.Index)), c.Label(), c.Index+1)
		}
	}
	return nil
}

// checkCells refuses a figure that cannot be read, such as ">1000". To leave out its row would flatter the rest.
func (r *reader) checkCells(row sheet.Row) error {
	for _, c := range r.table.Columns() {
		cell := row.Cell(c.Index)
		_, ok := c.Number(row)
		isFigure := strings.ContainsFunc(cell, unicode.IsDigit) && !strings.HasPrefix(cell, "#") // a spreadsheet's error, such as #DIV/0!
		if c.Role != "" && !ok && isFigure && row.Aside == "" && (len(row.Cells) > 1 || r.table.Width == 1) {
			return fmt.Errorf("%s in %s, is not a number: write one, or leave the cell blank to leave out the row", textfile.Excerpt(cell), c.Label())
		}
	}
	return nil
}

func (r *reader) leaveOut(line int, why string) {
	const linesShown = 5
	i := slices.IndexFunc(r.LeftOut, func(l LeftOut) bool { return l.Why == why })
	if i < 0 {
		i, r.LeftOut = len(r.LeftOut), append(r.LeftOut, LeftOut{Why: why})
	}
	l := &r.LeftOut[i]
	l.Rows++
	if len(l.Lines) < linesShown {
		l.Lines = append(l.Lines, line)
	}
}

func millis(c *sheet.Column, row sheet.Row) (ms float32, ok bool) {
	span, ok := c.Time(row)
	ms = float32(span / float64(time.Millisecond))
	return ms, ok && ms >= 0 && ms <= maxMillis
}

// parse returns a row's session, or why it has none.
func (r *reader) parse(row sheet.Row) (s session, why string) {
	if row.Aside != "" {
		return s, row.Aside
	}
	var ok bool
	s.rtt, ok = millis(r.rtt, row)
	if !ok || s.rtt == 0 { // telemetry writes 0 where it measured nothing
		return s, "the round trip is not a time above 0 and up to 60 s"
	}
	if c := r.layout.jitter; c != nil {
		s.jitter, ok = millis(c, row)
		if !ok {
			return s, "the jitter is not a time from 0 to 60 s"
		}
	}
	s.weight = 1
	if r.weight != nil {
		weight, ok := r.weight.Number(row)
		if !(ok && weight.Unit == 0 && weight.Value > 0 && weight.Value <= maxWeight) {
			return s, "the weight is not a number above 0"
		}
		s.weight = weight.Value
	}
	if r.loss != nil && !r.parseLoss(row, &s) {
		return s, "the loss is not a share from 0 to 100%"
	}
	return s, ""
}

// parseLoss takes a number with no unit for a percentage, which checkUnits then tests.
func (r *reader) parseLoss(row sheet.Row, s *session) bool {
	loss, settled, ok := r.loss.Share(row)
	if bare := &r.bareLosses; ok && !settled {
		if bare.all == 0 {
			bare.first = row.Clone()
		}
		bare.all++
		if loss > 1 && loss <= 100 {
			bare.aboveOne++
		}
		if loss == math.Trunc(loss) {
			bare.wholes++
		}
		bare.aboveHundred = bare.aboveHundred || loss > 100
		loss /= 100
	}
	s.loss = float32(loss)
	return ok && loss <= 1
}

// checkUnits refuses the units that neither the headings nor the numbers settle. The sessions are in order.
func (r *reader) checkUnits() error {
	// A stray value above 1 does not make percentages of a column of fractions. Whole numbers may be counts.
	bare := r.bareLosses
	if bare.all > 20*bare.aboveOne || bare.all > 0 && (r.loss.In == sheet.Count || bare.wholes == bare.all && (r.loss.MayCount || bare.aboveHundred)) {
		return r.loss.Unclear(bare.first)
	}
	if len(r.all) == 0 {
		return nil
	}
	if c := r.layout.jitter; c != nil && c.UnitAssumed && c.Unit != time.Millisecond {
		ratios := make([]float32, len(r.all))
		for i, s := range r.all {
			ratios[i] = s.jitter / s.rtt
		}
		slices.Sort(ratios)
		if usual := ratios[len(ratios)/2]; usual > 1 || usual > 0 && usual < 0.002 {
			return fmt.Errorf("%s, does not seem to be in the round trips' unit: put its own in the heading, or give it with --unit jitter=s, ms, us or ns", c.Label())
		}
	}
	return r.rtt.CheckUnit(time.Duration(r.all[len(r.all)/2].rtt * float32(time.Millisecond)))
}

// finish settles what only the whole file can, and readies the sessions for drawing.
func (r *reader) finish() error {
	slices.SortFunc(r.all, func(a, b session) int { return cmp.Compare(a.rtt, b.rtt) })
	if err := cmp.Or(r.checkUnits(), r.timeouts.Check()); err != nil {
		return err
	}
	if len(r.all) == 0 {
		return fmt.Errorf("no row can be used: on line %d, %s; check --column and --unit", r.LeftOut[0].Lines[0], r.LeftOut[0].Why)
	}
	for i := 1; i < len(r.all); i++ {
		r.all[i].weight += r.all[i-1].weight
	}
	r.File.Sessions = len(r.all)
	return nil
}
