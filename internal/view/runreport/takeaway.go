package runreport

import (
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/answer"
	"github.com/netlab/netlab/internal/view/headline"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// opening is the answer that a report opens with, and what it was made from.
type opening struct {
	answer.Answer
	plan    *plan.Plan
	results *result.Results
	columns headline.Columns
	ranking verdict.Ranking
	advice  verdict.Advice
}

func newOpening(p *plan.Plan, r *result.Results) opening {
	o := opening{plan: p, results: r, columns: headline.ForAdvice(r)}
	o.ranking = verdict.Rank(r.Variants, o.columns.Figures()).WithBugs(buggedNames(p)...)
	o.advice = o.ranking.Advise()
	o.Title, o.Conditions, o.Table = words.Title(p), words.Conditions(p), o.worstTable()
	if doubts := doubtPoints(r); doubts != nil {
		o.Points = append(doubts, flawPoints(r.Variants...)...)
		return o
	}
	o.Points = slices.Concat(
		o.budgetPoints(), connectionPoints(r), eventAnswers(p, r), o.serverPoints(), o.choicePoints(), o.groupPoints(),
		flawPoints(r.Variants...), o.lonePoints(), o.rivalPoints(), o.settingPoints(), o.openPoints(), o.peekPoints(), o.delayPoints(),
	)
	return o
}

// subject is the variant to take, or the only one. It may be nil.
func (o opening) subject() *result.Variant {
	if len(o.results.Variants) == 1 {
		return &o.results.Variants[0]
	}
	return o.advice.Take
}

// worstTable has each figure that the sentences on the choice name, and as many of the usual ones as fit a terminal.
func (o opening) worstTable() table.Table {
	with := func(figures []string) table.Table {
		shown := slices.DeleteFunc(slices.Clone(o.columns), func(c headline.Column) bool {
			return !slices.Contains(figures, c.Figure())
		})
		s := table.Table{Title: "For the worst player", Headings: shown.Headings("variant")}
		for i, v := range o.results.Variants {
			cells := words.Each(shown, func(c headline.Column) string { return c.Worst(&o.results.Variants[i]) })
			s.Add(append([]string{v.Name}, cells...)...)
		}
		return s
	}
	usual := []string{inputDelay, remoteDelay, "own_error.mean", "remote_jump.mean", "frozen_pct", "game_speed", "down_kbps"}
	figures := o.namedFigures()
	for _, figure := range usual {
		if !slices.Contains(figures, figure) && (figures == nil || with(append(figures, figure)).Fits()) {
			figures = append(figures, figure)
		}
	}
	return with(figures)
}

const inputDelay, remoteDelay = "input_delay_ms.mean", "remote_delay_ms.mean"

func firstOf[T any](items []T, most int) []T { return items[:min(most, len(items))] }

// doing returns some names and a verb that agrees with them.
func doing(names []string, one, several string) string {
	if len(names) == 1 {
		return names[0] + " " + one
	}
	return words.Listed(names) + " " + several
}

// sharing gathers the variants of which the same is to be said, in the order in which each text first comes.
type sharing struct {
	texts []string
	names map[string][]string
}

func (s *sharing) add(text, name string) {
	if s.names == nil {
		s.names = map[string][]string{}
	}
	if s.names[text] == nil {
		s.texts = append(s.texts, text)
	}
	s.names[text] = append(s.names[text], name)
}
