package runreport

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

type markedCell struct {
	Text string
	Best bool
}

// Marked returns a variant's headline figures, and which of them are the best of their columns.
func (p runPage) Marked(v result.Variant) (cells []markedCell) {
	for _, c := range p.Columns.Over(p.Plan, len(p.Plan.Players)) {
		cells = append(cells, markedCell{c.Cell(v.Metrics), p.ranking.Best(c.Figure(), &v)})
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
