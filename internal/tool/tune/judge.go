package tune

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
)

// NewObjective checks a figure's name.
func NewObjective(figure string, maximize bool) (Objective, error) {
	if figure == "" || strings.ContainsAny(figure, "<>= \t\n") {
		return Objective{}, errors.New("give one measure, such as down_kbps or input_delay_ms.p95; a bound belongs in --budget")
	}
	_, err := budget.Parse(figure + " <= 0")
	return Objective{figure, maximize}, err
}

// Check refuses a figure that no variant has at any point of a grid.
func (o Objective) Check(g *grid.Grid) error {
	need := ""
	for _, p := range g.Legal() {
		for _, v := range p.Variants {
			need = budget.Lacks(p, v, plan.Budget{Figure: o.Figure})
			if need == "" {
				return nil
			}
		}
	}
	return fmt.Errorf("it applies to no variant: the measure needs %s", need)
}

// A judgement is how one variant did.
type judgement struct {
	// value is the objective for the worst player, or NaN.
	value float64
	// obstacle is the worst thing in the way, if anything is, and gap its size as a share of the limit.
	obstacle string
	gap      float64
	flawed   bool
}

func (j *judgement) block(gap float64, format string, args ...any) {
	if j.obstacle == "" || gap > j.gap {
		j.obstacle, j.gap = fmt.Sprintf(format, args...), gap
	}
}

// judge finds what keeps the results of a plan's i-th variant from winning: a missed budget, a flaw, or no figure to rank by.
func (o Objective) judge(p *plan.Plan, i int, v *result.Variant) judgement {
	j := judgement{flawed: len(v.Flaws) > 0}
	for n, b := range p.BudgetsOf(v.Name) {
		switch held := v.Budgets[n]; {
		case !verdict.Missed(held):
		case held.Value == nil || held.Why != "":
			j.block(math.Inf(1), `misses "%s": %s`, b.Text, held.Why)
		default:
			gap := verdict.Excess(result.Flaw{Value: *held.Value, Limit: b.Limit})
			j.block(gap, `misses "%s" with %s for %s`, b.Text, budget.BesideLimit(*held.Value, b), held.Player)
		}
	}
	for _, flaw := range v.Flaws {
		j.block(verdict.Excess(flaw), "is flawed: %s", verdict.Describe(v.Flaws[0]))
	}
	value, whyNone := verdict.WorstPlayer(p, p.Variants[i], o.Figure, o.Maximize, v.Players)
	j.value = value
	if math.IsNaN(value) {
		j.block(math.Inf(1), "has no %s to rank by: %s", o.Figure, whyNone)
	}
	return j
}
