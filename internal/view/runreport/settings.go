package runreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

func firstOfModel(r *result.Results, model string) *result.Variant {
	return &r.Variants[slices.IndexFunc(r.Variants, func(v result.Variant) bool { return v.Model == model })]
}

// settingPoints says how the variants of one model differ, which their names may not.
func (o opening) settingPoints() []string {
	var sentences []string
	for _, v := range o.results.Variants {
		base := firstOfModel(o.results, v.Model)
		if take := o.advice.Take; take != nil && take.Model == v.Model {
			base = take
		}
		if changed := words.Changes(o.plan, base.Name, v.Name); changed != nil && !v.IsProgram() && !o.hasBug(&v) {
			sentences = append(sentences, fmt.Sprintf("%s is %s with %s.", v.Name, base.Name, words.Listed(changed)))
		}
	}
	if sentences == nil {
		return nil
	}
	return []string{strings.Join(firstOf(sentences, mostRivals), " ")}
}
