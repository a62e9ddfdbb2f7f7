package sweepreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// These bound how many groups of variants, and how many combinations of the other keys, a point of the answer spells out.
const toldVariants, toldLines = 5, 3

// budgetPoints has a point for each budget that applies, which says where it turns.
func (s sweepData) budgetPoints() (points []string) {
	for _, b := range s.Budgets {
		if told := s.byVariants(func(variant string) string { return s.describeTurns(variant, b) }); told != "" {
			points = append(points, "Budget "+words.BudgetName(b)+told)
		}
	}
	return points
}

// byVariants follows a heading with a sentence for each group of variants of which the same is said.
func (s sweepData) byVariants(say func(variant string) string) string {
	var sayings []string
	of := map[string][]string{}
	for _, e := range s.variants {
		if said := say(e.Name); said != "" {
			sayings, of[said] = union(sayings, said), append(of[said], e.Name)
		}
	}
	if len(s.variants) == 1 && sayings != nil {
		return ": " + sayings[0] + "."
	}
	var sentences []string
	for _, said := range sayings[:min(len(sayings), toldVariants)] {
		sentences = append(sentences, " For "+words.Listed(of[said])+": "+said+".")
	}
	if len(sayings) > toldVariants {
		sentences = append(sentences, " The table has the other variants.")
	}
	if sentences == nil {
		return ""
	}
	return "." + strings.Join(sentences, "")
}

// verdictOn returns the zero verdict if the budget was not judged.
func (s sweepData) verdictOn(v *sweep.Variant, b plan.Budget) result.Verdict {
	for _, j := range s.pairVerdicts(v.Name, v.Budgets) {
		if j.Budget == b {
			return j.verdict
		}
	}
	return result.Verdict{}
}

func (s sweepData) describeTurns(variant string, b plan.Budget) string {
	turns := s.Turns(variant, func(v *sweep.Variant) *bool { return s.verdictOn(v, b).Met })
	count := func(points []int, is func(*sweep.Variant) bool) (n int) {
		for _, point := range points {
			if is(s.Points[point].Variant(variant)) {
				n++
			}
		}
		return n
	}
	text := s.where(turns, "met", "missed", func(point int) string {
		held := s.verdictOn(s.Points[point].Variant(variant), b)
		return budgetVerdict{b, held}.outcome()
	})
	if n := count(turns.Held, func(v *sweep.Variant) bool { return len(verdict.Flattering(v.Flaws)) > 0 }); n > 0 {
		text += ". A flaw flatters it at " + words.Counted(n, "point")
	}
	if n := count(slices.Concat(turns.Held, turns.Broken), func(v *sweep.Variant) bool { return s.verdictOn(v, b).Close }); n > 0 {
		text += ". More seeds could turn it at " + words.Counted(n, "point")
	}
	return text
}

// flawPoints says where each variant has a flaw, if any has.
func (s sweepData) flawPoints() []string {
	told := s.byVariants(func(variant string) string {
		turns := s.Turns(variant, func(v *sweep.Variant) *bool { return new(len(v.Flaws) == 0) })
		if turns.Broken == nil {
			return ""
		}
		first := turns.Broken[0]
		if len(turns.Lines) == 1 {
			line := turns.Lines[0]
			first = line[slices.IndexFunc(line, func(s sweep.Stretch) bool { return !s.Held })].Points[0]
		}
		p := s.Points[first]
		why := words.GravestFlaw(p.Variant(variant).Flaws)
		return fmt.Sprintf("%s. At %s, %s", s.where(turns, "free of flaws", "flawed", nil), s.Axes.Label(p.At), why)
	})
	if told == "" {
		return nil
	}
	return []string{"Flaws, which can flatter a game's other figures" + told}
}

// where says at which points a rule is held and broken, in the words given. figure, if set, gives a point's figure.
func (s sweepData) where(t sweep.Turns, held, broken string, figure func(point int) string) string {
	word, judged := map[bool]string{true: held, false: broken}, len(t.Held)+len(t.Broken)
	switch {
	case judged == 0:
		return ""
	case (t.Held == nil || t.Broken == nil) && judged == len(s.Points):
		return word[t.Broken == nil] + " at every point"
	case t.Held == nil || t.Broken == nil:
		return word[t.Broken == nil] + " at every point that was judged"
	case len(t.Lines) == 1:
		return s.describeLine(t.Axis, t.Lines[0], word, figure)
	}
	var sayings []string
	with := map[string][]string{}
	for _, line := range t.Lines {
		said := s.describeLine(t.Axis, line, word, nil)
		if with[said] == nil {
			sayings = append(sayings, said)
		}
		with[said] = append(with[said], s.otherSettings(line[0].Points[0], t.Axis))
	}
	if len(sayings) == 1 {
		return sayings[0] + ", whatever else varies"
	}
	text := fmt.Sprintf("%s at %d of %d points", held, len(t.Held), judged)
	for _, said := range pickEvenly(sayings, toldLines) {
		text += ". With " + strings.Join(with[said][:min(len(with[said]), toldLines)], " or ") + ": " + said
	}
	return text
}

func (s sweepData) describeLine(axis int, line []sweep.Stretch, word map[bool]string, figure func(point int) string) string {
	key := s.Axes[axis].Key
	value := func(point int) string { return s.valueAt(point, axis) }
	if len(line) == 1 {
		return word[line[0].Held] + " at every " + key
	}
	if figure != nil {
		value = func(point int) string { return s.valueAt(point, axis) + " (" + figure(point) + ")" }
	}
	if before, after := line[0], line[1]; len(line) == 2 && s.Axes[axis].Numbers != nil {
		upTo, from := "up to", "from"
		if len(before.Points) == 1 {
			upTo = "at"
		}
		if len(after.Points) == 1 {
			from = "at"
		}
		last := before.Points[len(before.Points)-1]
		return fmt.Sprintf("%s %s %s=%s, and %s %s %s", word[before.Held], upTo, key, value(last), word[after.Held], from, value(after.Points[0]))
	}
	values := map[bool][]string{}
	for _, stretch := range line {
		if points := stretch.Points; len(points) > 2 && s.Axes[axis].Numbers != nil {
			values[stretch.Held] = append(values[stretch.Held], value(points[0])+" to "+value(points[len(points)-1]))
		} else {
			values[stretch.Held] = append(values[stretch.Held], words.Each(points, value)...)
		}
	}
	return fmt.Sprintf("%s at %s=%s, and %s at %s", word[true], key, words.Listed(values[true]), word[false], words.Listed(values[false]))
}
