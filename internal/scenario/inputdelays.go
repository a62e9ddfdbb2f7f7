package scenario

import (
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
)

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
			return given.from.errorf("%s applies to peer models only, and no variant is one; remove it, or choose other variants", ownDelayKey.name)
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
