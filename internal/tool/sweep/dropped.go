package sweep

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// unseenFigures count the presses that are in no delay.
var unseenFigures = [...]string{"presses_unseen_pct", "remote_unseen_pct"}

// Unseen tells of candidates that have no delay to rank by, because a press never showed.
type Unseen struct {
	// shares has the worst player's unseenFigures, where they were in the way.
	shares [len(unseenFigures)]float64
	// Alone reports whether nothing else was in the way of one of them.
	Alone bool
}

// Add takes in other candidates.
func (u *Unseen) Add(other Unseen) {
	u.Alone = u.Alone || other.Alone
	for i, share := range other.shares {
		u.shares[i] = max(u.shares[i], share)
	}
}

// Budgets returns those that would let the candidates be ranked. They allow twice the share seen, as fresh seeds lose other presses.
func (u Unseen) Budgets() (texts []string) {
	for i, share := range u.shares {
		if share > 0 {
			texts = append(texts, fmt.Sprintf("%s <= %g", unseenFigures[i], min(math.Ceil(2*share), 100)))
		}
	}
	return texts
}

// noteDropped records why a candidate does not fit, if it does not.
func (choice *Choice) noteDropped(c Candidate, j judgement) {
	if !c.Fits {
		choice.Dropped = append(choice.Dropped, Miss{c, j.obstacle})
		choice.Unseen.Add(j.unseen)
	}
}

// rank judges the objective of a plan's i-th variant. A budget on unseen presses says how many the user
// accepts, so those that it covers do not void a delay. If others do, rank returns them.
func (o Objective) rank(p *plan.Plan, i int, result result.Variant) (v budget.Verdict, unseen Unseen) {
	budgets := p.BudgetsOf(result.Name)
	judge := func(acceptAll bool) budget.Verdict {
		return budget.Judge(p, p.Variants[i], o.bound(), func(player int, name string) (float64, bool) {
			value, ok := result.Players[player].Metrics.Get(name)
			n := slices.Index(unseenFigures[:], name)
			ownDelay := strings.HasPrefix(o.Figure, "input_delay_ms") // which other screens have no part in
			if n < 0 || name == o.Figure || ownDelay && name == "remote_unseen_pct" {
				return value, ok
			}
			if slices.ContainsFunc(budgets, func(b plan.Budget) bool { return b.Figure == name && !b.AtLeast && b.Covers(p.Players[player]) }) {
				return 0, ok
			}
			if acceptAll {
				unseen.shares[n] = max(unseen.shares[n], value)
				return 0, ok
			}
			return value, ok
		})
	}
	met := func(v budget.Verdict) bool { return v.Met != nil && *v.Met }
	v = judge(false)
	if met(v) || !met(judge(true)) {
		return v, Unseen{}
	}
	return v, unseen
}

// Losers returns the candidates that failed on fresh seeds, and then those that were never ranked.
func (choice Choice) Losers() (losers []Miss) {
	for _, c := range choice.Ranking {
		if c.Check != nil && c.Check.Obstacle != "" {
			losers = append(losers, Miss{c, "on fresh seeds, " + c.Check.Obstacle})
		}
	}
	return append(losers, choice.Dropped...)
}
