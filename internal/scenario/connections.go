package scenario

import (
	"cmp"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// playerKeyPlace returns where some player is given a key, or nil.
func (r *resolver) playerKeyPlace(name string) *origin {
	for _, t := range r.playerTables() {
		if given := t.find(name); given != nil {
			return given.from
		}
	}
	return nil
}

// checkConnections refuses each variant in which players cannot come and go as the scenario asks.
func (r *resolver) checkConnections() error {
	visit := cmp.Or(r.playerKeyPlace(joinKey.name), r.playerKeyPlace(leaveKey.name))
	for i, v := range r.plan.Variants {
		t := r.variantsKept[i]
		switch {
		case !r.plan.HasAbsences(v) || !v.RunsGame() && v.Command == nil: // a real game, or one that was stored
		case t.isProgram():
			return visit.errorf("%q is a program, and netlab cannot tell one to join or leave; remove join_at and leave_at, or leave it out", v.Name)
		case v.Transport != plan.UDP && visit != nil:
			return visit.errorf("%q uses %s, whose connections netlab keeps open throughout; remove join_at and leave_at, or use udp", v.Name, v.Transport)
		case v.Transport != plan.UDP:
			return r.netcodeSetting(t, "timeout").from.
				errorf("%q uses %s, whose connections netlab keeps open throughout; remove the timeout, or use udp", v.Name, v.Transport)
		}
	}
	return nil
}
