package sweepreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/view/answer"
	"github.com/netlab/netlab/internal/view/words"
)

// toldMoves is how many moves get a sentence with figures, besides the largest of each key.
const toldMoves = 3

func (s sweepData) sweepAnswer() answer.Answer {
	return answer.Answer{
		Title: s.setup.Title, Conditions: s.conditions(), Table: s.movedTable(),
		Points: slices.Concat(s.doubtPoints(), s.movePoints(), s.budgetPoints(), s.flawPoints(), s.problemNotes()),
	}
}

// doubtPoints come first in an answer, since nothing after them can be relied on.
func (s sweepData) doubtPoints() []string {
	doubts := s.Doubts()
	if s.tuning != nil {
		doubts = s.tuning.Doubts()
	}
	if doubts == nil {
		return nil
	}
	return []string{"Do not go by these figures. " + strings.Join(doubts, " ")}
}

func (s sweepData) movePoints() (points []string) {
	played := 0
	for _, p := range s.Points {
		played += min(len(p.Variants), 1)
	}
	if played < 2 {
		return []string{"Fewer than two points have figures, so none could move."}
	}
	told, also, maybe := make([]bool, len(s.Axes)), make([][]string, len(s.Axes)), make([][]string, len(s.Axes))
	for i, m := range s.moves() {
		switch {
		case !m.Sure:
			maybe[m.Axis] = append(maybe[m.Axis], measureName(m.Figure))
		case i < toldMoves || !told[m.Axis]:
			points, told[m.Axis] = append(points, s.describeMove(m)), true
		default:
			also[m.Axis] = append(also[m.Axis], measureName(m.Figure))
		}
	}
	for axis, a := range s.Axes {
		var rest []string
		if also[axis] != nil {
			rest = append(rest, "also moves "+words.Listed(also[axis])+".")
		}
		if maybe[axis] != nil {
			rest = append(rest, "may move "+words.Listed(maybe[axis])+": more seeds would tell.")
		} else if !told[axis] && s.isPlayedAtSeveral(axis) {
			rest = append(rest, "moves none of the main figures by enough to matter.")
		}
		if rest != nil {
			points = append(points, a.Key+" "+strings.Join(rest, " It "))
		}
	}
	return points
}

// isPlayedAtSeveral reports whether a key has figures at more than one of its values.
func (s sweepData) isPlayedAtSeveral(axis int) bool {
	values := map[int]bool{}
	for _, p := range s.Points {
		if len(p.Variants) > 0 {
			values[p.At[axis]] = true
		}
	}
	return len(values) > 1
}

func (s sweepData) describeMove(m sweep.Move) string {
	var stops []string
	for _, point := range m.Path {
		v := s.Points[point].Variant(m.Variant)
		stop := withUnit(m.Figure, s.figureOf(v, m.Figure).Value) + " at " + s.valueAt(point, m.Axis)
		if len(v.Flaws) > 0 {
			stop += " (flawed)"
		}
		stops = append(stops, stop)
	}
	text := fmt.Sprintf("%s moves %s from %s to %s.", s.Axes[m.Axis].Key, figureName(m.Figure), stops[0], strings.Join(stops[1:], ", then to "))
	// The figures are of one variant and setting, which must be named before them.
	var where []string
	if len(s.variants) > 1 {
		where = append(where, "for "+m.Variant)
	}
	if others := s.otherSettings(m.Path[0], m.Axis); others != "" {
		where = append(where, "with "+others)
	}
	if where != nil {
		whose := strings.Join(where, " ")
		text = strings.ToUpper(whose[:1]) + whose[1:] + ", " + text
	}
	if len(m.Also) > 0 {
		text += " That figure also moves for " + words.Listed(m.Also) + "."
	}
	if m.Steady != nil {
		text += " It stays level for " + words.Listed(m.Steady) + "."
	}
	return text
}

func (s sweepData) valueAt(point, axis int) string {
	return s.Axes[axis].Values[s.Points[point].At[axis]]
}

// otherSettings gives a point's values on all axes but one, leaving out those that have no choice.
func (s sweepData) otherSettings(point, axis int) string {
	var others []string
	for i, a := range s.Axes {
		if i != axis && len(a.Values) > 1 {
			others = append(others, a.Key+"="+s.valueAt(point, i))
		}
	}
	return strings.Join(others, " ")
}

// figureName returns "input delay p95" for "input_delay_ms.p95".
func figureName(figure string) string {
	_, statistic := words.SplitFigure(figure)
	return strings.TrimSpace(measureName(figure) + " " + statistic)
}

// measureName adds the noun that a measure's name leaves to its unit.
func measureName(figure string) string {
	name, _ := words.SplitFigure(figure)
	switch {
	case strings.HasSuffix(figure, "_kbps"):
		return "bandwidth " + name
	case strings.HasSuffix(figure, "_pps"):
		return "packets " + name
	case figure == "frozen_pct":
		return "frozen frames"
	case figure == sweep.Missing:
		return "missing players"
	case strings.HasPrefix(figure, "behind_cover_ms"):
		return "time behind cover"
	}
	return name
}

func withUnit(figure string, v float64) string {
	text, unit := words.FigureText(figure, v), budget.Unit(figure)
	if text == words.Absent || unit == "" {
		return text
	}
	if unit == "%" {
		return text + unit
	}
	return text + " " + unit
}

// moved returns the figures that moved, and then those that may have.
func (s sweepData) moved() (figures []string) {
	for _, m := range s.moves() {
		figures = union(figures, m.Figure)
	}
	return figures
}

// asked returns the figures that a budget or tune names.
func (s sweepData) asked() []string {
	return slices.DeleteFunc(s.known(s.Figures), func(name string) bool { return len(s.scopes(name)) == 0 })
}

func union(all []string, more ...string) []string {
	all = slices.Clip(all)
	for _, name := range more {
		if !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}
