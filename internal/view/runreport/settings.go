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

// settingsOf returns each variant's settings, by its name.
func settingsOf(p *plan.Plan) map[string]map[string]string {
	settings := map[string]map[string]string{}
	for i, table := range p.Resolved.List("variants") {
		values := map[string]string{}
		for _, entry := range table {
			values[entry.Key] = strings.Trim(fmt.Sprint(entry.Value), `"`)
		}
		settings[p.Variants[i].Name] = values
	}
	return settings
}

func firstOfModel(r *result.Results, model string) *result.Variant {
	return &r.Variants[slices.IndexFunc(r.Variants, func(v result.Variant) bool { return v.Model == model })]
}

// variantSummaries says what each variant's model does. For a further variant of a model, it lists the settings that
// differ from the first variant's.
func variantSummaries(p *plan.Plan, r *result.Results) (summaries []string) {
	settings := settingsOf(p)
	for _, v := range r.Variants {
		summary := plan.Model(v.Model).Traits().Summary
		if v.Name != v.Model {
			summary = v.Model + ": " + summary
		}
		first := firstOfModel(r, v.Model)
		if changed := differingKeys(settings[first.Name], settings[v.Name]); changed != nil {
			summary = "as " + first.Name + ", but " + strings.Join(changed, ", ")
		}
		summaries = append(summaries, summary)
	}
	return summaries
}

// settingPoints says how the variants of one model differ, which their names may not.
func (o opening) settingPoints() []string {
	settings := settingsOf(o.plan)
	var sentences []string
	for _, v := range o.results.Variants {
		base := firstOfModel(o.results, v.Model)
		if take := o.advice.Take; take != nil && take.Model == v.Model {
			base = take
		}
		if changed := differingKeys(settings[base.Name], settings[v.Name]); changed != nil && !v.IsProgram() && !o.hasBug(&v) {
			sentences = append(sentences, fmt.Sprintf("%s is %s with %s.", v.Name, base.Name, words.Listed(changed)))
		}
	}
	if sentences == nil {
		return nil
	}
	return []string{strings.Join(firstOf(sentences, mostRivals), " ")}
}

func differingKeys(from, to map[string]string) (changed []string) {
	for _, key := range slices.Sorted(maps.Keys(to)) {
		switch was, had := from[key]; {
		case key == "name" || had && was == to[key]:
		case had:
			changed = append(changed, key+" = "+to[key]+" (not "+was+")")
		default:
			changed = append(changed, key+" = "+to[key])
		}
	}
	for _, key := range slices.Sorted(maps.Keys(from)) {
		if _, has := to[key]; !has {
			changed = append(changed, "no "+key)
		}
	}
	return changed
}
