package sheet

import (
	"math"
	"slices"
	"strings"
)

// A group is the rows that a total would sum up, and the total itself.
type group struct {
	columns []columnSum
	// least and most are of the round trips.
	least, most float64
}

type columnSum struct {
	rows, nonZero         float64
	sum, weighted, weight float64
}

// groupKey has the labels that a group's rows share.
type groupKey struct {
	blanks blanks
	labels string
}

var everyRow groupKey

func (f *totalFinder) keyOf(r Row, b blanks) groupKey {
	var labels strings.Builder
	for i, c := range f.labels {
		if b&(1<<i) == 0 {
			labels.WriteString(r.Cell(c.Index) + "\x00")
		}
	}
	return groupKey{b, labels.String()}
}

// sumGroups reads the file for the group of each unlabelled row, and that of every row.
func (f *totalFinder) sumGroups(patterns []blanks) map[groupKey]*group {
	newGroup := func() *group { return &group{make([]columnSum, len(f.numbers)), math.Inf(1), math.Inf(-1)} }
	groups := map[groupKey]*group{everyRow: newGroup()}
	for _, b := range patterns {
		for _, r := range f.unlabelled[b] {
			groups[f.keyOf(r, b)] = newGroup()
		}
	}
	// The rows have been read once without an error.
	_ = f.Each(func(r Row) error {
		if r.Aside == "" {
			f.addToGroups(r, patterns, groups, 1)
		}
		return nil
	})
	return groups
}

// addToGroups adds a row once, or with times -1 takes it out again.
func (f *totalFinder) addToGroups(r Row, patterns []blanks, groups map[groupKey]*group, times float64) {
	f.add(groups[everyRow], r, times)
	for _, b := range patterns {
		if g := groups[f.keyOf(r, b)]; g != nil {
			f.add(g, r, times)
		}
	}
}

func (f *totalFinder) add(g *group, r Row, times float64) {
	weight := f.weightOf(r)
	for i, c := range f.numbers {
		n, ok := c.Number(r)
		if !ok {
			continue
		}
		g.columns[i].add(n.Value, weight, times)
		if c == f.trips {
			g.least, g.most = min(g.least, n.Value), max(g.most, n.Value)
		}
	}
}

func (f *totalFinder) weightOf(r Row) float64 {
	if f.weight == nil {
		return 1
	}
	n, _ := f.weight.Number(r)
	return n.Value
}

func (c *columnSum) add(value, weight, times float64) {
	c.rows += times
	if value != 0 {
		c.nonZero += times
	}
	c.sum += float64(times * value)
	c.weighted += float64(times * value * weight)
	c.weight += float64(times * weight)
}

// evidence adds up the signs that a row sums up the rest of its group, starting from some. Each column that is their sum
// counts for more the more rows it has, since 20 and 30 make 50 by chance. Means alone count only at an end.
// They leave a doubt, as does one sum in a labelled row whose other numbers are neither sums nor means.
func (f *totalFinder) evidence(r Row, g *group, some int, atAnEnd bool) int {
	const roundedSum, roundedMean = 0.002, 0.01
	sums, sumColumns, means, unexplained := 0, 0, 0, false
	for i, c := range f.numbers {
		n, ok := c.Number(r)
		if !ok || n.Value <= 0 {
			continue
		}
		near := func(to, share float64) bool { return math.Abs(n.Value-to) <= share*n.Value }
		others := g.columns[i]
		others.add(n.Value, f.weightOf(r), -1)
		switch isMean := near(others.sum/others.rows, roundedMean) || near(others.weighted/others.weight, roundedMean); {
		case near(others.sum, roundedSum):
			sums += 1 + min(1, int(others.nonZero)/3) + min(1, int(others.nonZero)/8)
			sumColumns++
		case isMean && c == f.trips && g.least < g.most, isMean && c.Role != "" && c != f.weight && means > 0 && !c.isConstant():
			means++
		case c == f.weight && !isMean, others.rows == 1, c == f.trips && !isMean && (n.Value == g.least || n.Value == g.most):
			return 0
		case !isMean && c.Role != "":
			unexplained = true
		}
	}
	switch evidence := some + sums + means; {
	case sums == 0 && (!atAnEnd || means == 0):
		return 0
	case sums == 0 || sumColumns == 1 && unexplained && some <= 0:
		return min(evidence, doubtful)
	default:
		return evidence
	}
}

func (c *Column) isConstant() bool {
	return len(slices.Compact(c.First())) < 2
}
