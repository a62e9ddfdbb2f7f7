package scenario

import "github.com/netlab/netlab/internal/scenario/plan"

// checkPrediction refuses the settings that cannot go with predict = "all".
func (r *resolver) checkPrediction(v *plan.Variant, t table) error {
	key, reason := "", "a tick needs every entity as it was at one instant, and those snapshots hold only some"
	switch {
	case !v.PredictAll:
		return nil
	case v.RelevancyRadius > 0:
		key = "relevancy_radius"
	case v.SnapshotBudget > 0:
		key = "snapshot_budget"
	case v.Bug != plan.NoBug:
		key, reason = "bug", "the bugs are those of a client that replays only its own inputs"
	default:
		return nil
	}
	return blame(r.netcodeSetting(t, key).from, r.netcodeSetting(t, "predict").from).
		errorf(`%q cannot have both predict = "all" and %s: %s; remove one of the two`, v.Name, key, reason)
}
