package sweep

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/plan"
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

// bound returns a budget that any figure meets, so that judging it finds the worst player or a lack of samples.
func (o Objective) bound() plan.Budget {
	if o.Maximize {
		return plan.Budget{Figure: o.Figure, AtLeast: true, Limit: math.Inf(-1)}
	}
	return plan.Budget{Figure: o.Figure, Limit: math.Inf(1)}
}

// CheckObjective refuses a figure that no variant has at any point.
func (g *Grid) CheckObjective(o Objective) error {
	need := ""
	for i := range g.work {
		if _, p, err := g.point(i); err == nil {
			for _, v := range p.Variants {
				need = budget.Lacks(p, v, o.bound())
				if need == "" {
					return nil
				}
			}
		}
	}
	return fmt.Errorf("it applies to no variant: the measure needs %s", need)
}

// A game that stands still draws nothing wrong and sends little, so it would
// win. A winner must keep moving, or, if the user ranks by a paceFigure or accepts a slow game, at least not be still.
var (
	paceFigures = []string{"game_speed", "frozen_pct", "stall_pct"}
	moving      = []plan.Budget{
		{Text: "game_speed >= 0.9", Figure: "game_speed", AtLeast: true, Limit: 0.9},
		{Text: "frozen_pct <= 10", Figure: "frozen_pct", Limit: 10},
	}
	notStill = []plan.Budget{
		{Text: "game_speed >= 0.1", Figure: "game_speed", AtLeast: true, Limit: 0.1},
		{Text: "frozen_pct <= 90", Figure: "frozen_pct", Limit: 90},
	}
	drawing = plan.Budget{Text: "missing_pct <= 10", Figure: Missing, Limit: 10}
)

// KeepsMoving reports whether a player's figures, as far as they go, meet what a winner's must.
func KeepsMoving(m result.Metrics) bool {
	return !slices.ContainsFunc(moving, func(b plan.Budget) bool {
		value, ok := m.Get(b.Figure)
		return ok && (b.AtLeast && value < b.Limit || !b.AtLeast && value > b.Limit)
	})
}

// acceptsSlowGame reports whether a budget is looser than the bounds in moving. A stricter one must not lift them.
func acceptsSlowGame(b plan.Budget) bool {
	if b.Figure == "game_speed" {
		return !b.AtLeast || b.Limit < 0.9
	}
	return slices.Contains(paceFigures, b.Figure) && (b.AtLeast || b.Limit > 10)
}

// A judgement is how one variant did.
type judgement struct {
	// value is the objective for the worst player, or NaN.
	value float64
	// obstacle is the worst thing in the way, if anything is, and gap its size as a share of the limit.
	obstacle string
	gap      float64
	// unsound marks figures that flatter, as a desync or a freeze makes them.
	unsound bool
	unseen  Unseen
}

func (j *judgement) block(gap float64, format string, args ...any) {
	if j.obstacle == "" || gap > j.gap {
		j.obstacle, j.gap = fmt.Sprintf(format, args...), gap
	}
}

// hold records a missed budget as an obstacle.
func (j *judgement) hold(b plan.Budget, v budget.Verdict, how string) {
	switch {
	case v.Met == nil || *v.Met:
	case v.Value == nil || v.Why != "":
		j.block(math.Inf(1), `%s "%s": %s`, how, b.Text, v.Why)
	default:
		gap := math.Abs(*v.Value - b.Limit)
		if b.Limit != 0 {
			gap /= math.Abs(b.Limit)
		}
		j.block(gap, `%s "%s" with %.6g for %s`, how, b.Text, *v.Value, v.Player)
	}
}

// requireAnswers finds a program in which nobody ever moves. Its ticks may run at full speed, and no frame is frozen.
// It pools the players, as few of one bot's presses may be timed in a short match.
func (j *judgement) requireAnswers(result result.Variant) {
	const limit = 10
	timed, _ := result.Metrics.Get(Timed)
	unseen, _ := result.Metrics.Get("presses_unseen_pct")
	switch {
	case timed == 0:
		j.block(math.Inf(1), "may stand still: no press could be timed; run it alone, and read the notes")
	case unseen > limit:
		j.block((unseen-limit)/limit, "stands still: %.3g%% of the presses never showed, and %d%% may", unseen, limit)
	default:
		return
	}
	j.unsound = true
}

// judge holds a plan's i-th variant to its budgets. desync is desyncOf its matches.
func (o Objective) judge(p *plan.Plan, i int, result result.Variant, desync string) judgement {
	verdict := func(b plan.Budget) budget.Verdict {
		return budget.Judge(p, p.Variants[i], b, func(player int, name string) (float64, bool) {
			return result.Players[player].Metrics.Get(name)
		})
	}
	j := judgement{value: math.NaN()}
	if desync != "" {
		j.block(math.Inf(1), "%s", desync)
		j.unsound = true
	}
	ownPace := slices.Contains(paceFigures, o.Figure)
	for _, b := range p.BudgetsOf(result.Name) {
		v := verdict(b)
		j.hold(b, v, "misses")
		j.unsound = j.unsound || v.Met != nil && !*v.Met && slices.Contains(paceFigures, b.Figure)
		ownPace = ownPace || v.Met != nil && acceptsSlowGame(b)
	}
	pace := moving
	if ownPace {
		pace = notStill
	}
	imply := func(b plan.Budget, fault string) {
		v := verdict(b)
		j.hold(b, v, fault+": it misses the implied")
		j.unsound = j.unsound || !*v.Met
	}
	program := p.Variants[i].Model.Traits().Outside
	if program {
		imply(drawing, "leaves players out")
		j.requireAnswers(result)
	}
	if _, drawn := result.Metrics.Get("remote_error.mean"); !drawn && p.Variants[i].RelevancyRadius > 0 && len(p.Players) > 1 {
		j.block(math.Inf(1), "has no other player within its relevancy_radius")
		j.unsound = true
	}
	for _, b := range pace {
		// A program need not print its ticks. One that draws other players must show whether they freeze.
		_, shown := result.Metrics.Get(b.Figure)
		if !program || shown || b.Figure == "frozen_pct" && len(p.Players) > 1 {
			imply(b, "freezes")
		}
	}
	v, unseen := o.rank(p, i, result)
	j.unseen = unseen
	j.unseen.Alone = j.obstacle == "" && unseen != Unseen{}
	switch {
	case v.Met == nil || !*v.Met:
		j.block(math.Inf(1), "has no %s to rank by: %s", o.Figure, v.Why)
	case v.Value == nil: // guesses were checked, and none was wrong
		j.value = 0
	default:
		j.value = *v.Value
	}
	return j
}
