package compare

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// originDifferences says where the transport, the clock or netlab itself is not the baseline's.
func originDifferences(base, later *Results, pairs []Pair) (all []Difference) {
	add := func(kind, from, to string) {
		d := Difference{later.Name, kind, from + " → " + to}
		if from != to && from != "" && to != "" && !slices.Contains(all, d) {
			all = append(all, d)
		}
	}
	for _, p := range pairs {
		add("transport", base.transportOf(p.Before), later.transportOf(p.After))
		add("clock", p.Before.Clock, p.After.Clock)
	}
	if text := otherVersion(base, later, pairs); text != "" {
		all = append(all, Difference{later.Name, "version", text})
	}
	return all
}

// transportOf returns "" for logs, which do not tell, and for a real game that was stored without its transport.
func (r *Results) transportOf(v *result.Variant) string {
	stored := r.scenario.variants[v.Name]["transport"]
	if v.IsProgram() && len(r.scenario.game) == 0 { // only a real game's results name no game of netlab's
		return stored
	}
	return cmp.Or(stored, string(plan.UDP))
}

// otherVersion says what shows that two netlabs made the results, if anything does. Not all results name their version.
func otherVersion(base, later *Results, pairs []Pair) string {
	const unnamed = "not recorded"
	hasProgram := func(r *Results) bool { return slices.ContainsFunc(r.Variants, result.Variant.IsProgram) }
	// One build may name itself beside a program, and not beside built-in netcodes alone.
	bothWould := base.version != "" && later.version != "" || hasProgram(base) == hasProgram(later)
	movedByItself := func(p Pair) bool {
		return !p.After.IsProgram() && !p.Before.Unrepeatable && !p.After.Unrepeatable && !reflect.DeepEqual(p.Before.Metrics, p.After.Metrics)
	}
	switch {
	case base.version != later.version && bothWould:
		return cmp.Or(base.version, unnamed) + " → " + cmp.Or(later.version, unnamed)
	case base.early && !later.early:
		return "an earlier netlab made " + base.Name
	case later.early && !base.early:
		return "an earlier netlab made " + later.Name
	case base.version == "" && maps.Equal(base.scenario.whole, later.scenario.whole) && slices.ContainsFunc(pairs, movedByItself):
		return "the same scenario gave other figures, so netlab has changed, or else a game's code or a trace"
	}
	return ""
}
