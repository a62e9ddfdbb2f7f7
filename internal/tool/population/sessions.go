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
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/netlab/netlab/internal/scenario/capture"
)

const (
	maxRows   = 10_000_000
	maxGroups = 1000
	// maxMillis is the longest round trip or jitter, which a link can still take.
	maxMillis = 60_000
	maxWeight = 1e15
)

var summaryRow = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|average|mean|median):?$`)

// A session is one row. Times are in milliseconds, and loss is in the file's unit.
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
	// jitter is the zero value, and wholeLoss zero, if the file lacks that column.
	jitter     jitterMeaning
	wholeLoss  float64
	lossOneWay bool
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
	width, rows int
	groups      map[string]int32
	// lossUnit is empty until the cells settle it.
	lossUnit string
	// These count the usable rows whose loss has no % sign, and is above 0 or above 1.
	aboveZero, aboveOne int
}

// Read reads a sessions file. Every error but the context's is bad input.
func (o Reading) Read(ctx context.Context, file io.Reader) (*Sessions, error) {
	sum := sha256.New()
	sheet, err := capture.NewSheet(io.TeeReader(file, sum))
	if err != nil {
		return nil, err
	}
	s := &Sessions{File: File{LeftOut: []LeftOut{}}}
	r := reader{Sessions: s, width: len(sheet.Headings), groups: map[string]int32{}, lossUnit: o.Units["loss"]}
	r.layout, err = o.layout(sheet)
	if err != nil {
		return nil, err
	}
	if r.layout.jitter != nil {
		s.jitter = jitterMeanings[cmp.Or(o.JitterAs, "sd")]
	}
	if r.loss != nil {
		words := sheet.Words(r.loss.index)
		s.lossOneWay = o.LossAs == "one-way" || o.LossAs == "" && saysOneWay.MatchString(words)
		if saysPercent.MatchString(sheet.Headings[r.loss.index]) {
			r.lossUnit = cmp.Or(r.lossUnit, "percent")
		} else if saysFraction.MatchString(words) {
			r.lossUnit = cmp.Or(r.lossUnit, "fraction")
		}
	}
	err = sheet.Each(func(line int, cells []string) error { return cmp.Or(ctx.Err(), r.add(line, cells)) })
	if err == nil {
		err = r.finish()
	}
	if err != nil {
		return nil, err
	}
	s.Sum, s.Columns = fmt.Sprintf("%x", sum.Sum(nil)), r.describe(sheet, s, r.lossUnit)
	return s, nil
}

func (r *reader) add(line int, cells []string) error {
	r.rows++
	if r.rows > maxRows {
		return errors.New("it has more than ten million rows, the limit: take a random sample of them")
	}
	s, why := r.parse(cells)
	if why != "" {
		r.leaveOut(line, why)
		return nil
	}
	if r.by != nil {
		var parts []string
		for _, i := range r.by {
			parts = append(parts, cmp.Or(cells[i], "(blank)"))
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

func (c *column) millis(cells []string) (ms float32, ok bool) {
	count, unit, ok := c.number(cells[c.index])
	ms = float32(count * float64(cmp.Or(unit, c.unit)) / float64(time.Millisecond))
	return ms, ok && ms >= 0 && ms <= maxMillis
}

// parse returns a row's session, or why it has none.
func (r *reader) parse(cells []string) (s session, why string) {
	if len(cells) > r.width {
		return s, "it has more cells than the header"
	}
	if summaryRow.MatchString(cells[0]) {
		return s, "it sums up other rows"
	}
	var ok bool
	s.rtt, ok = r.rtt.millis(cells)
	if !ok || s.rtt == 0 { // telemetry writes 0 where it measured nothing
		return s, "the round trip is not a time above 0 and up to 60 s"
	}
	if c := r.layout.jitter; c != nil {
		s.jitter, ok = c.millis(cells)
		if !ok {
			return s, "the jitter is not a time from 0 to 60 s"
		}
	}
	s.weight = 1
	if r.weight != nil {
		weight, unit, ok := r.weight.number(cells[r.weight.index])
		if !(ok && unit == 0 && weight > 0 && weight <= maxWeight) {
			return s, "the weight is not a number above 0"
		}
		s.weight = weight
	}
	if r.loss != nil && !r.parseLoss(cells[r.loss.index], &s) {
		return s, "the loss is not a share from 0 to 100%"
	}
	return s, ""
}

func (r *reader) parseLoss(cell string, s *session) bool {
	digits, signed := strings.CutSuffix(cell, "%")
	loss, unit, ok := r.loss.number(digits)
	if signed && r.lossUnit == "fraction" {
		loss /= 100
	}
	switch {
	case !(ok && unit == 0 && loss >= 0 && loss <= 100), loss > 1 && r.lossUnit == "fraction":
		return false
	case signed:
		// Its unit is in no doubt.
	case loss > 1:
		r.aboveOne++
		fallthrough
	case loss > 0:
		r.aboveZero++
	}
	s.loss = float32(loss)
	return true
}

// finish settles what only the whole file can, and readies the sessions for drawing.
func (r *reader) finish() error {
	n := len(r.all)
	switch {
	case n == 0 && len(r.LeftOut) > 0:
		return fmt.Errorf("no row can be used: on line %d, %s; check --column and --unit", r.LeftOut[0].Lines[0], r.LeftOut[0].Why)
	case n == 0:
		return errors.New("it has no rows under its header")
	// A stray value above 1 does not make percentages of a column of fractions.
	case r.lossUnit == "" && r.aboveZero > 20*r.aboveOne:
		return fmt.Errorf("in %s, a loss of 0.5 may be 0.5%% or a half: say which with --unit loss=percent or --unit loss=fraction", r.loss.label)
	}
	if r.loss != nil {
		r.lossUnit = cmp.Or(r.lossUnit, "percent")
		r.wholeLoss = map[string]float64{"percent": 100, "fraction": 1}[r.lossUnit]
	}
	slices.SortFunc(r.all, func(a, b session) int { return cmp.Compare(a.rtt, b.rtt) })
	if median := r.all[n/2].rtt; r.rtt.assumed && (median < 1 || median > 5000) {
		return fmt.Errorf("the median of %s is %g, which is unusual for milliseconds: give its unit, as in --unit rtt=s", r.rtt.label, median)
	}
	for i := 1; i < n; i++ {
		r.all[i].weight += r.all[i-1].weight
	}
	r.File.Sessions = n
	return nil
}
