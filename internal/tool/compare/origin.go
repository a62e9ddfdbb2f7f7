package compare

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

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

// overTCP opens a note of every playtest with --tcp. Results have no other record of that flag.
const overTCP = "Over TCP,"

// transportOf returns "" for logs, which do not tell.
func (r *Results) transportOf(v *result.Variant) string {
	switch {
	case !v.KnowsPackets():
		return ""
	case slices.ContainsFunc(v.Notes, func(note string) bool { return strings.HasPrefix(note, overTCP) }):
		return "tcp"
	}
	return cmp.Or(r.scenario.variants[v.Name]["transport"], string(plan.UDP))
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
