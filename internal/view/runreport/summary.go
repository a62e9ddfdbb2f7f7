package runreport

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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

// variantSummaries says what each variant's model does. For a further variant of a model, it lists the settings that differ from the first variant's.
func variantSummaries(p *plan.Plan, r *result.Results) (summaries []string) {
	settings := map[string]map[string]any{}
	for i, table := range p.Resolved.List("variants") {
		values := map[string]any{}
		for _, entry := range table {
			values[entry.Key] = strings.Trim(fmt.Sprint(entry.Value), `"`)
		}
		settings[p.Variants[i].Name] = values
	}
	for i, v := range r.Variants {
		summary := plan.Model(v.Model).Traits().Summary
		if v.Name != v.Model {
			summary = v.Model + ": " + summary
		}
		first := slices.IndexFunc(r.Variants, func(other result.Variant) bool { return other.Model == v.Model })
		if changed := differingKeys(settings[r.Variants[first].Name], settings[v.Name]); first < i && changed != nil {
			summary = "as " + r.Variants[first].Name + ", but " + strings.Join(changed, ", ")
		}
		summaries = append(summaries, summary)
	}
	return summaries
}

func differingKeys(from, to map[string]any) (changed []string) {
	for _, key := range slices.Sorted(maps.Keys(to)) {
		if value := fmt.Sprint(to[key]); key != "name" && value != fmt.Sprint(from[key]) {
			changed = append(changed, key+" = "+value)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(from)) {
		if to[key] == nil {
			changed = append(changed, "no "+key)
		}
	}
	return changed
}
