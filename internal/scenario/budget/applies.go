package budget

import (
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

var conditions = map[metric.ID]plan.Condition{
	metric.InterpDelay: plan.Interpolating, metric.InterpStarved: plan.Interpolating,
	metric.ServerBuffer: plan.Buffering, metric.InputsLate: plan.Buffering, metric.Missing: plan.Selecting,
}

// Lacks returns what a variant would need to have a budget's measure, or "" if it has it.
func Lacks(p *plan.Plan, v plan.Variant, b plan.Budget) string {
	id, _ := metric.Of(b.Figure)
	if v.Model.Traits().Outside { // what its lines cannot show misses the budget
		return ""
	}
	if !v.Model.Has(id) {
		return "the model " + plan.OneOf(plan.ModelsWith(id))
	}
	if c, ok := conditions[id]; ok && !c.Holds(v) {
		return c.Lacking(v)
	}
	switch id {
	case metric.PeekerAdvantage, metric.BehindCover, metric.RemoteDelay, metric.RemoteUnseen, metric.RemoteError, metric.RemoteJump:
		if len(p.Players) < 2 {
			return "two players"
		}
	}
	switch id {
	case metric.HitAgreement, metric.Rewind, metric.BehindCover:
		if _, ok := p.Game.New(p.Setup(v)).(game.Hitter); !ok {
			return "a game with shots (a game.Hitter)"
		}
	case metric.Drops:
		if v.Timeout == 0 {
			return "a timeout"
		}
	case metric.Join, metric.Absent:
		if !p.HasAbsences(v) {
			return "a timeout, or a player with join_at"
		}
	case metric.ObjectError:
		if tracker, ok := p.Game.New(p.Setup(v)).(game.Tracker); !ok || len(tracker.Objects()) == 0 {
			return "a game that tracks an object (a game.Tracker), such as soccer"
		}
	}
	return ""
}

// SuitsAnyProgram reports whether a budget is on missing players, which every program has and a built-in netcode seldom does.
func SuitsAnyProgram(b plan.Budget) bool { return b.Figure == metric.All[metric.Missing].Name }
