// Package compare reads stored results, sets them beside a baseline, and judges the changes.
package compare

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
)

// Comparison is what compare --json prints.
type Comparison struct {
	Format int `json:"format"`
	// Names has the name of each of the results, the baseline's first.
	Names       []string     `json:"results"`
	Differences []Difference `json:"differences"`
	Notes       []string     `json:"notes"`
	Pairs       []Pair       `json:"pairs"`
	Verdicts    []Verdict    `json:"verdicts"`

	// Doubts are reasons not to trust some of the results.
	Doubts []Doubt `json:"doubts"`

	// Results are in the order of Names.
	Results []*Results `json:"-"`
	// Rows has a row for each of the baseline's variants, and then one for each other name.
	// A row has each of the results' variant, or nil where they have none.
	Rows [][]*result.Variant `json:"-"`
}

// Doubt is a reason not to trust a variant's figures, such as a machine that was too busy.
type Doubt struct {
	Results string `json:"results"`
	Variant string `json:"variant"`
	Text    string `json:"text"`
}

// Change is one figure, over all players and seeds. What cannot be known is nil.
type Change struct {
	Figure string   `json:"figure"`
	Before *float64 `json:"before"`
	After  *float64 `json:"after"`
	// By is in the figure's unit. Pct is of the size of Before, and nil for a change from 0.
	By  *float64 `json:"change"`
	Pct *float64 `json:"change_pct"`
	// Verdict is also alike for a change that is not Judged.
	Verdict verdict.Standing `json:"verdict"`
	// Unsure marks a change that would matter, and is alike only because sampling error could explain it.
	Unsure bool `json:"unsure,omitempty"`
	// Judged is false if a side lacks the figure, if neither way is better, or if the units differ.
	Judged bool `json:"-"`

	size float64
}

// ChangeOf sets a figure of two variants side by side. Either may be nil.
func ChangeOf(figure string, before, after *result.Variant) Change {
	c := newChange(figure, figureOf(before, figure), figureOf(after, figure))
	if c.By == nil {
		return c
	}
	return c.judged(verdict.ShiftOf(figure, before, after))
}

func (c Change) judged(s verdict.Shift) Change {
	c.Verdict, c.Unsure, c.Judged, c.size = s.Standing, s.Unsure, s.Judged, s.Size
	return c
}

func newChange(figure string, before, after *float64) Change {
	c := Change{Figure: figure, Before: before, After: after, Verdict: verdict.Alike}
	if c.Before == nil || c.After == nil {
		return c
	}
	c.By = new(rounded(*c.After - *c.Before))
	if *c.Before != 0 {
		c.Pct = new(rounded(100 * (*c.After - *c.Before) / math.Abs(*c.Before)))
	} else if *c.By == 0 {
		c.Pct = new(0.0)
	}
	return c
}

// rounded drops the error of binary fractions, by which 1.1 would be more than 10% above 1.
func rounded(v float64) float64 { return math.Round(v*1e9) / 1e9 }

func figureOf(v *result.Variant, figure string) *float64 {
	if v == nil {
		return nil
	}
	if value, ok := v.Metrics.Get(figure); ok {
		return &value
	}
	return nil
}

// New names two or more results, and compares the later ones with the first. It refuses a rule that could judge nothing.
func New(results []*Results, rules []Rule) (*Comparison, error) {
	c := &Comparison{
		Format: 1, Results: results,
		Differences: []Difference{}, Notes: []string{}, Pairs: []Pair{}, Verdicts: []Verdict{}, Doubts: []Doubt{},
	}
	c.name()
	c.pairUp()
	for i := 1; i < len(results); i++ {
		c.Differences = append(c.Differences, differences(results[0], results[i])...)
		first := len(c.Pairs)
		paired := c.addPairs(i)
		c.Differences = append(c.Differences, originDifferences(results[0], results[i], c.Pairs[first:])...)
		if !paired && len(rules) > 0 {
			return nil, fmt.Errorf("--fail-on has nothing to judge, as no variant of %s (%s) pairs with one of %s (%s); give them the same names, or run one variant on each side",
				results[i].Name, variantNames(results[i]), results[0].Name, variantNames(results[0]))
		}
	}
	c.addNotes()
	for _, rule := range rules {
		if err := c.judge(rule, rules); err != nil {
			return nil, fmt.Errorf("--fail-on %q: %w", rule.Text, err)
		}
	}
	return c, nil
}

// name calls results after their folder or file, and by more of the path where that would not tell them apart.
func (c *Comparison) name() {
	var paths []string
	for _, r := range c.Results {
		path := filepath.Clean(r.Path)
		if folder := filepath.Dir(path); filepath.Base(path) == ResultsFile && folder != "." {
			path = folder
		}
		paths = append(paths, path)
	}
	short := !slices.ContainsFunc(paths, func(a string) bool {
		return slices.ContainsFunc(paths, func(b string) bool { return a != b && filepath.Base(a) == filepath.Base(b) })
	})
	for i, r := range c.Results {
		r.Name = paths[i]
		if short {
			r.Name = filepath.Base(r.Name)
		}
		for slices.Contains(c.Names, r.Name) {
			r.Name += fmt.Sprintf(" (%d)", i+1)
		}
		c.Names = append(c.Names, r.Name)
	}
}

func (c *Comparison) pairUp() {
	base, rowOf := c.Results[0], map[string]int{}
	for i, r := range c.Results {
		for j := range r.Variants {
			name := r.Variants[j].Name
			if len(base.Variants) == 1 && len(r.Variants) == 1 {
				name = base.Variants[0].Name
			}
			if _, ok := rowOf[name]; !ok {
				rowOf[name] = len(c.Rows)
				c.Rows = append(c.Rows, make([]*result.Variant, len(c.Results)))
			}
			c.Rows[rowOf[name]][i] = &r.Variants[j]
		}
	}
}

// addPairs reports whether any variant of the i-th results pairs with the baseline.
func (c *Comparison) addPairs(i int) (paired bool) {
	base, later := c.Results[0], c.Results[i]
	var gone, added []string
	for _, row := range c.Rows {
		switch before, after := row[0], row[i]; {
		case before != nil && after != nil:
			paired = true
			c.Pairs = append(c.Pairs, newPair(base, later, before, after))
			c.noteLeftOut(later, before, after)
			c.noteOtherStages(later, *before, *after)
		case before != nil:
			gone = append(gone, before.Name)
		case after != nil:
			added = append(added, after.Name)
		}
	}
	if gone != nil {
		c.note("Nothing in %s pairs with these variants of %s: %s.", later.Name, base.Name, spell.Some(gone))
	}
	if added != nil {
		c.note("Nothing in %s pairs with these variants of %s: %s.", base.Name, later.Name, spell.Some(added))
	}
	if !paired {
		c.note("Variants pair by name, or when both results have only one.")
	}
	return paired
}

func (c *Comparison) note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// addNotes says what cannot be known, and passes on each of the results' own notes.
func (c *Comparison) addNotes() {
	var logs []string
	ownUnits := false
	for _, r := range c.Results {
		if r.Plan.NoLinks {
			logs = append(logs, r.Name)
		}
		ownUnits = ownUnits || slices.ContainsFunc(r.Variants, result.Variant.OwnUnits)
		for _, note := range r.notes {
			c.note("%s: %s", r.Name, note)
		}
		for _, v := range r.Variants {
			for _, doubt := range v.Doubts {
				c.Doubts = append(c.Doubts, Doubt{r.Name, v.Name, doubt})
			}
			for _, note := range v.Notes {
				c.note("%s, %s: %s", r.Name, v.Name, note)
			}
		}
	}
	if logs != nil {
		c.note("%s came from logs, which do not tell the links, the game or the seeds. Those may differ too.", strings.Join(logs, " and "))
	}
	if ownUnits {
		c.note("A program's errors and jumps are in its own units. They are judged only beside another program's, whose units are taken to be the same.")
	}
}

func variantNames(r *Results) string {
	var names []string
	for _, v := range r.Variants {
		names = append(names, v.Name)
	}
	return spell.Some(names)
}
