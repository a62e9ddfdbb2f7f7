package sheet

import (
	"cmp"
	"fmt"
	"maps"
	"math/bits"
	"regexp"
	"slices"
	"strings"
)

// A row is a total by its name, or by its numbers. These names mean nothing else, and may also follow a group's name.
const totalNames = "total totals subtotal subtotals gesamt gesamtergebnis summe insgesamt totale totaal итого всего 合計 总计 合计"

// These may also be a player's name or a rating, so each counts only at a row's start, and only if no other row has it.
const statisticNames = "sum average avg mean median minimum maximum min max stddev stdev variance count mittelwert durchschnitt moyenne"

// These may also be numbered players, as p1 and p2 are.
const percentileNames = "p25 p50 p75 p90 p95 p99 p99.9"

var (
	numberedPlayer = regexp.MustCompile(`^[Pp]\d+$`)
	deviationNames = strings.NewReplacer("std dev", "stddev", "std. dev.", "stddev", "standard deviation", "stddev")
)

const (
	// mostSubtotals bounds the rows with the same blanks that may be subtotals. More are rows with a label unknown.
	mostSubtotals = 10_000
	mostPatterns  = 64
	// With this much evidence a row is in doubt, and with more it is a total.
	doubtful = 2
)

// blanks has a bit for each label that a row lacks. A database leaves blank the labels over which it sums.
type blanks uint64

// totalFinder gathers the rows that may sum up others, and then checks them against the rest.
type totalFinder struct {
	*Sheet
	trips, weight   *Column
	numbers, labels []*Column

	first, last Row
	// statistics has the lines that start with each of statisticNames.
	statistics map[string][]int
	unlabelled map[blanks][]Row
	inAllRows  blanks
}

func (s *Sheet) newTotalFinder(trips *Column, used []*Column) *totalFinder {
	s.totals = nil
	f := &totalFinder{Sheet: s, trips: trips, statistics: map[string][]int{}, unlabelled: map[blanks][]Row{}, inAllRows: ^blanks(0)}
	for _, c := range s.Columns() {
		if c.Relative {
			f.weight = c
		}
		if slices.Contains(used, c) || 2*len(c.First()) > len(s.Start) {
			f.numbers = append(f.numbers, c)
		} else if len(f.labels) < 64 {
			f.labels = append(f.labels, c)
		}
	}
	return f
}

func (f *totalFinder) blanksOf(r Row) (b blanks) {
	for i, c := range f.labels {
		if cell := r.Cell(c.Index); IsEmpty(cell) || strings.EqualFold(cell, "all") {
			b |= 1 << i
		}
	}
	return b
}

// see notes a row, and reports whether its name makes it a total.
func (f *totalFinder) see(r Row) bool {
	if name := nameOf(r); name != "" && f.Options.Totals != "none" {
		f.statistics[name] = append(f.statistics[name], r.Line)
		return name == "total"
	}
	if _, ok := ParseNumber(r.Cell(f.trips.Index)); !ok {
		return false
	}
	if f.first.Cells == nil {
		f.first = r.Clone()
	}
	f.last = Row{Line: r.Line, Cells: append(f.last.Cells[:0], r.Cells...)}
	b := f.blanksOf(r)
	f.inAllRows &= b
	if rows, known := f.unlabelled[b]; b != 0 && len(rows) <= mostSubtotals && (known || len(f.unlabelled) < mostPatterns) {
		f.unlabelled[b] = append(rows, r.Clone())
	}
	return false
}

// nameOf returns "total" for a row with any of totalNames, or else the one of statisticNames with which it starts.
func nameOf(r Row) string {
	start := true
	for _, cell := range r.Cells {
		if cell == "" || allDigits(cell[:1]) {
			start = start && cell == ""
			continue
		}
		name := strings.ToLower(strings.TrimSuffix(cell, ":"))
		if last := name[strings.LastIndexByte(name, ' ')+1:]; isTotalName[last] && (start || last == name || name == "grand total") {
			return "total"
		}
		if name = deviationNames.Replace(name); start && isStatisticName[name] {
			return name
		}
		start = false
	}
	return ""
}

var isTotalName, isStatisticName = setOf(totalNames), setOf(statisticNames + " " + percentileNames)

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// find sets the sheet's totals.
func (f *totalFinder) find() error {
	f.totals = map[int]bool{}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(f.statistics)) {
		lines := f.statistics[name]
		amongNumbers := f.typical.Cell(0) != "" && allDigits(f.typical.Cell(0)[:1])
		switch alone := f.statistics["min"] == nil || f.statistics["max"] == nil; {
		case name == "total" || amongNumbers:
			f.judge(doubtful+1, lines...)
		case alone && (name == "max" || name == "min"): // a player
		case listed(name, percentileNames) && numberedPlayer.MatchString(f.typical.Cell(0)):
		case len(lines) == 1 && !listed(name, percentileNames):
			f.judge(doubtful+1, lines...)
		default:
			errs = append(errs, f.judge(doubtful, lines...))
		}
	}
	delete(f.unlabelled, f.inAllRows)
	maps.DeleteFunc(f.unlabelled, func(_ blanks, rows []Row) bool { return len(rows) > mostSubtotals })
	// Subtotals come first, since they are no part of the totals above them.
	patterns := slices.SortedFunc(maps.Keys(f.unlabelled), func(a, b blanks) int {
		return cmp.Or(bits.OnesCount64(uint64(a))-bits.OnesCount64(uint64(b)), cmp.Compare(a, b))
	})
	groups := f.sumGroups(patterns)
	for _, b := range patterns {
		errs = append(errs, f.judgeUnlabelled(b, patterns, groups))
	}
	for i, r := range []Row{f.last, f.first} {
		if r.Cells != nil && !f.totals[r.Line] {
			// A row at the top is less often a total, and often the largest group.
			errs = append(errs, f.judge(f.evidence(r, groups[everyRow], -i, true), r.Line))
		}
	}
	return cmp.Or(errs...)
}

// judgeUnlabelled takes the rows with the same blanks for subtotals if most of them sum up the rows that share their labels.
func (f *totalFinder) judgeUnlabelled(b blanks, patterns []blanks, groups map[groupKey]*group) error {
	var found []Row
	strongest := 0
	for _, r := range f.unlabelled[b] {
		evidence := f.evidence(r, groups[f.keyOf(r, b)], 1, r.Line == f.first.Line || r.Line == f.last.Line)
		if evidence >= doubtful {
			found, strongest = append(found, r), max(strongest, evidence)
		}
	}
	if 2*len(found) < len(f.unlabelled[b]) {
		return nil
	}
	for _, r := range found {
		if err := f.judge(strongest, r.Line); err != nil {
			return err
		}
		if f.totals[r.Line] {
			f.addToGroups(r, patterns, groups, -1)
		}
	}
	return nil
}

// judge takes some lines for totals if the evidence is enough, and asks if it is nearly so.
func (f *totalFinder) judge(evidence int, lines ...int) error {
	switch {
	case evidence > doubtful || evidence == doubtful && f.Options.Totals == "skip":
		for _, line := range lines {
			f.totals[line] = true
		}
	case evidence == doubtful && !f.KeepsDoubtfulRows:
		return fmt.Errorf("line %d may sum up other rows: give --totals skip if it does, or --totals none if no row does", lines[0])
	}
	return nil
}
