package scenario

import (
	"cmp"
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
)

func (r *resolver) variants() error {
	tables := r.variantTables()
	names, err := r.uniqueNames(variants, tables)
	if err != nil {
		return err
	}
	var kept []table
	for i, t := range tables {
		model := plan.Model(r.valueOr(t.find("model"), names[i]).(string))
		if !slices.Contains(plan.Models, model) && !t.isProgram() {
			return t.from.errorf("a variant needs a model; add model = one of %s", lists[variants].schema.byPath["model"].kind.takes)
		}
		if count := len(r.plan.Players); model.Peer() && (count < minPeers || count > maxPeers) {
			if !r.implied(variants) || t.isProgram() {
				return blame(t.place("model"), r.countPlace()).
					errorf("%s has a limit of %d to %d players, and the scenario has %d; change the players, or leave %q out", model, minPeers, maxPeers, count, names[i])
			}
			r.warnf("%s is left out: it has a limit of %d to %d players, and the scenario has %d.", model, minPeers, maxPeers, count)
			continue
		}
		if joiner, given := r.firstJoiner(); given != nil && model.Peer() && !model.Traits().Outside {
			if !r.implied(variants) {
				return blame(given.from, t.place("model")).
					errorf("%q has join_at, and %s peers must all be there from the start; remove it, or leave %q out", joiner, model, names[i])
			}
			r.warnf("%s is left out: %s has join_at, and peers must all be there from the start.", model, joiner)
			continue
		}
		kept, r.plan.Variants = append(kept, t), append(r.plan.Variants, plan.Variant{Name: names[i], Model: model})
	}
	if len(kept) == 0 {
		return r.countPlace().errorf("no variant takes this many players; use %d to %d", minPeers, maxPeers)
	}
	shown := make(plan.Tables, len(kept))
	for i, t := range kept {
		shown[i], err = r.netcode(&r.plan.Variants[i], t)
		if err != nil {
			return err
		}
	}
	r.variantsKept = kept
	r.warnOfIdleKeys()
	r.plan.Resolved.Add("variants", shown)
	return nil
}

// netcode fills in a variant's settings, and returns it as the results show it.
func (r *resolver) netcode(v *plan.Variant, t table) (plan.Table, error) {
	var shown plan.Table
	shown.Add("name", quoted(v.Name))
	shown.Add("model", quoted(string(v.Model)))
	for _, k := range netcodeKeys {
		if !k.models.has(v.Model) {
			own := t.find(k.name)
			if own != nil && t.isProgram() {
				return nil, own.from.errorf("%q is a program, which is not told %s; pass it a value with param.%[2]s", v.Name, k.name)
			}
			if own != nil {
				return nil, own.from.errorf("%s applies to %s models only, and %q is %s; remove it", k.name, k.models.name, v.Name, v.Model)
			}
			continue
		}
		value, err := r.netcodeValue(k.key, v, t)
		if err != nil {
			return nil, err
		}
		k.apply(v, value)
		if undelayed := k.name == ownDelayKey.name && !v.Model.Peer() && value == 0; k.shows(value) && !undelayed {
			shown.Add(k.name, k.kind.resolved(value))
		}
	}
	return shown, r.checkPrediction(v, t)
}

// netcodeValue returns a key's value for a variant, in which the keys declared before it are set.
func (r *resolver) netcodeValue(k key, v *plan.Variant, t table) (any, error) {
	given := r.netcodeSetting(t, k.name)
	switch {
	case k.name == ownDelayKey.name:
		return r.inputDelay(v, t)
	case k.name == "snapshot_rate" && given == nil:
		return min(k.fallback.(int), v.TickRate), nil
	case k.name == "snapshot_rate" && given.value.(int) > v.TickRate:
		from := given.from
		if ticks := r.netcodeSetting(t, "tick_rate"); ticks != nil {
			from = blame(from, ticks.from)
		}
		return nil, from.errorf("%q has a snapshot_rate of %d, above its tick_rate of %d; lower the one or raise the other", v.Name, given.value, v.TickRate)
	case k.name == "bug" && given != nil && !plan.Bug(given.value.(string)).Affects(v.Model):
		bug := plan.Bug(given.value.(string))
		if t.find(k.name) != nil || !slices.ContainsFunc(r.plan.Variants, func(other plan.Variant) bool { return bug.Affects(other.Model) }) {
			return nil, given.from.errorf("%s is a mistake of %v, and %q is %s; choose another bug or model", bug, plan.ModelsThat(bug.Affects), v.Name, v.Model)
		}
		return k.fallback, nil
	case k.name == "input_copies" && v.Model.Peer() && given != nil && given.value != plan.Unacked:
		hasServer := slices.ContainsFunc(r.plan.Variants, func(other plan.Variant) bool { return serverModels.has(other.Model) })
		if !hasServer || t.find(k.name) != nil {
			return nil, given.from.errorf(`%s cannot go on without every input, so it needs input_copies = "unacked"`, v.Model)
		}
		r.warnf(`input_copies = %d applies to the server models only; %s keeps "unacked", as peers need every input.`, given.value, v.Name)
		return plan.Unacked, nil
	}
	return r.valueOr(given, k.fallback), nil
}

// netcodeSetting returns what a variant's table or else [netcode] gives a key, or nil.
func (r *resolver) netcodeSetting(t table, name string) *setting {
	return cmp.Or(t.find(name), r.top.find("netcode."+name))
}

// warnOfIdleKeys names the settings that change no variant. They are legal, so that a sweep can cross them.
func (r *resolver) warnOfIdleKeys() {
	for _, need := range netcodeNeeds {
		effective := map[*setting]bool{nil: true}
		for i, t := range r.variantsKept {
			if !t.isProgram() && need.Holds(r.plan.Variants[i]) {
				effective[r.netcodeSetting(t, need.name)] = true
			}
		}
		for i, t := range r.variantsKept {
			if v := r.plan.Variants[i]; serverModels.has(v.Model) && !effective[r.netcodeSetting(t, need.name)] {
				r.warnf("%s has no effect on %s without %s.", need.name, v.Name, need.Lacking(v))
			}
		}
	}
}
