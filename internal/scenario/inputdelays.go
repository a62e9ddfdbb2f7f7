package scenario

import (
	"cmp"
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
)

const sharedDelayPath = "netcode.input_delay_ticks"

func anyIsPeer(tables []table) bool {
	return slices.ContainsFunc(tables, func(t table) bool {
		model := cmp.Or(t.find("model"), t.find("name"))
		return model != nil && plan.Model(model.value.(string)).Peer()
	})
}

// inputDelay returns a variant's input_delay_ticks. Where there are peers, the one in [netcode] is theirs alone:
// they need a delay that covers the link, and the same delay would only slow a client of a server.
func (r *resolver) inputDelay(v *plan.Variant, t table) (any, error) {
	given := r.netcodeSetting(t, ownDelayKey.name)
	switch {
	case given == nil:
	case v.Model.Peer():
		return r.use(given).value, nil
	case given.path == sharedDelayPath && anyIsPeer(r.variantTables()):
		if given.value != 0 && given.value != plan.Auto {
			r.warnf("The input_delay_ticks of [netcode] is for the peers. To delay %s too, set variant.%[1]s.input_delay_ticks.", v.Name)
		}
	case given.value == plan.Auto:
		return nil, given.from.errorf("only peers can choose their own input delay, and %q is %s; give a number of ticks", v.Name, v.Model)
	default:
		return r.use(given).value, nil
	}
	return v.Model.Traits().InputDelayTicks, nil
}

// dropPeersDelay removes the file's shared input delay if the peers that it was for are not among the chosen variants.
func (s *Scenario) dropPeersDelay(chosen []table) {
	shared := s.top.find(sharedDelayPath)
	if shared != nil && shared.from.flag == "" && anyIsPeer(s.variantTables()) && !anyIsPeer(chosen) {
		s.top = s.top.without(func(path string) bool { return path == sharedDelayPath })
	}
}

// ownInputDelays gives each peer variant the input delays that players set for themselves.
func (r *resolver) ownInputDelays() error {
	hasPeers := slices.ContainsFunc(r.plan.Variants, func(v plan.Variant) bool { return v.Model.Peer() })
	delays := map[int]int{}
	for i, t := range r.playerTables() {
		given := r.use(t.find(ownDelayKey.name))
		if given == nil {
			continue
		}
		if !hasPeers && given.from.flag != "" {
			return given.from.errorf("a player's %s applies to peer models only, and no variant is one; remove it, or choose other variants", ownDelayKey.name)
		}
		for _, player := range r.members[nameOf(players, i, t)] {
			delays[player] = given.value.(int)
		}
	}
	if len(delays) == 0 {
		return nil
	}
	// A file may hold the key for variants that --variants leaves out.
	if !hasPeers {
		r.warnf("A player's %s has no effect, since it applies to peer models only.", ownDelayKey.name)
	}
	for i, t := range r.variantsKept {
		v := &r.plan.Variants[i]
		if !v.Model.Peer() {
			continue
		}
		v.OwnInputDelays = delays
		if len(delays) == len(r.plan.Players) && r.netcodeSetting(t, ownDelayKey.name) != nil {
			r.warnf("%s has no effect on %s, since every player has their own.", ownDelayKey.name, v.Name)
		}
	}
	return nil
}
