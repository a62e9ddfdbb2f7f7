package runreport

import (
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/headline"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// overallTable has the main figures over all the players.
func overallTable(p *plan.Plan, r *result.Results) table.Table {
	shown := headline.Main.ShownFor(r).Over(p, len(p.Players))
	s := table.Table{ID: "overall", Title: "Over all players", Headings: shown.Headings("variant")}
	for _, v := range r.Variants {
		s.Add(shown.Cells(v.Metrics, v.Name)...)
	}
	return s
}

// OverallFigures returns a variant's row of the table over all the players.
func (p runPage) OverallFigures(m result.Metrics) []string {
	return p.Columns.Over(p.Plan, len(p.Plan.Players)).Cells(m)
}

type markedCell struct {
	Text string
	Best bool
}

// marked returns the figures of a variant's worst players, and which of them are the best of their columns.
func (o opening) marked(v *result.Variant) (cells []markedCell) {
	for _, c := range o.columns {
		cells = append(cells, markedCell{c.Worst(v), o.ranking.Best(c.Figure(), v)})
	}
	return cells
}

func relayed(p *plan.Plan) string {
	return words.Listed(words.Each(slices.DeleteFunc(slices.Clone(p.Variants), func(v plan.Variant) bool {
		return !v.Model.Peer() || v.Direct
	}), func(v plan.Variant) string { return v.Name }))
}
