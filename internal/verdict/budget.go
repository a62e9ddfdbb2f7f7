package verdict

import (
	"math"
	"slices"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/scenario/script"
	"github.com/netlab/netlab/lab/result"
)

// check is one budget and one variant's figures.
type check struct {
	plan.Budget
	measure metric.ID
	players []plan.Player
	model   plan.Model
	host    int
	hosted  bool
	figures []result.Metrics
	// covered has the indexes of the players who must keep the budget.
	covered []int
	// lacks is what the variant would need to have the measure, if anything.
	lacks string
}

func newCheck(p *plan.Plan, v plan.Variant, b plan.Budget, players []result.Subject) check {
	c := check{Budget: b, players: p.Players, model: v.Model, lacks: budget.Lacks(p, v, b)}
	c.host, c.hosted = p.HostOf(v)
	c.measure, _ = metric.Of(b.Figure)
	for i, player := range p.Players {
		c.figures = append(c.figures, players[i].Metrics)
		if b.Covers(player) {
			c.covered = append(c.covered, i)
		}
	}
	return c
}

// OnBudget holds every player whom a budget covers to it, and reports the worst, and how sure that is.
// A figure that should be there and is not misses the budget. seeds has each player's figure in each match.
func OnBudget(p *plan.Plan, v plan.Variant, b plan.Budget, players []result.Subject, seconds float64, seeds [][]float64) result.Verdict {
	c := newCheck(p, v, b, players)
	verdict := c.judge(c.spoiled())
	// That one player landed no shot is luck if another did. No other reason for a verdict is a matter of sampling.
	noShot := c.measure == metric.HitAgreement && verdict.Value == nil && verdict.Player != ""
	if verdict.Met == nil || verdict.Why != "" && !noShot {
		return verdict
	}
	anySampled, surelyMissed := false, false
	for _, i := range c.covered {
		interval, ok := evidenceOf(players[i].Metrics, players[i:i+1], seconds, seeds[i]).interval(b.Figure)
		if !ok {
			continue
		}
		best, worst := interval.Low, interval.High
		if b.AtLeast {
			best, worst = worst, best
		}
		anySampled = true
		surelyMissed = surelyMissed || c.worse(best, b.Limit)
		verdict.Close = verdict.Close || c.worse(worst, b.Limit)
		if p.Players[i].Name == verdict.Player {
			verdict.Samples, verdict.Low, verdict.High = interval.Samples, &interval.Low, &interval.High
		}
	}
	verdict.Close = (verdict.Close || noShot && anySampled) && !surelyMissed
	return verdict
}

// OnPlayer holds one player alone to a budget. Met is nil if the budget does not cover them, or leaves them nothing to measure.
func OnPlayer(p *plan.Plan, v plan.Variant, b plan.Budget, players []result.Subject, player int) result.Verdict {
	c := newCheck(p, v, b, players)
	if _, measured := c.figures[player].Get(b.Figure); !slices.Contains(c.covered, player) || !measured && c.idle(player) {
		return result.Verdict{Budget: b.Text}
	}
	c.covered = []int{player}
	return c.judge(c.spoiled())
}

// WorstPlayer returns the highest of the players' figures, or the lowest. If some player lacks one, it says why instead.
func WorstPlayer(p *plan.Plan, v plan.Variant, figure string, lowest bool, players []result.Subject) (value float64, whyNone string) {
	b := plan.Budget{Figure: figure, Limit: math.Inf(1)}
	if lowest {
		b.AtLeast, b.Limit = true, math.Inf(-1)
	}
	switch verdict := newCheck(p, v, b, players).judge(""); {
	case verdict.Met == nil || !*verdict.Met:
		return math.NaN(), verdict.Why
	case verdict.Value == nil: // guesses were checked, and none was wrong
		return 0, ""
	default:
		return *verdict.Value, ""
	}
}

// Missed reports whether a verdict is on a budget that applies, and does not hold.
func Missed(v result.Verdict) bool { return v.Met != nil && !*v.Met }

// MissedBudgets returns the budgets that a variant misses.
func MissedBudgets(v result.Variant) (budgets []string) {
	for _, verdict := range v.Budgets {
		if Missed(verdict) {
			budgets = append(budgets, verdict.Budget)
		}
	}
	return budgets
}

// judge finds the worst player. If spoiled gives a reason, the budget is missed whatever their figure is.
func (c check) judge(spoiled string) result.Verdict {
	if c.lacks != "" {
		return result.Verdict{Budget: c.Text, Why: "the measure needs " + c.lacks}
	}
	verdict := result.Verdict{Budget: c.Text, Met: new(false)}
	spared := false
	for _, i := range c.covered {
		switch value, ok := c.figures[i].Get(c.Figure); {
		case ok:
			if verdict.Value == nil || c.worse(value, *verdict.Value) {
				verdict.Value, verdict.Player = &value, c.players[i].Name
			}
		case !c.AtLeast && c.spared(i):
			spared = true
		case !c.idle(i):
			verdict.Value, verdict.Player, verdict.Why = nil, c.players[i].Name, c.whyNoSamples(i)
			return verdict
		}
	}
	switch {
	case spoiled != "":
		verdict.Why = spoiled
	case verdict.Value != nil:
		*verdict.Met = !c.worse(*verdict.Value, c.Limit)
	case spared:
		*verdict.Met, verdict.Why = true, "it never happened"
	case c.measure == metric.RTT:
		verdict.Why = "no samples: a host has no round trip"
	case c.measure == metric.LongestSilence:
		verdict.Why = "no samples: a host has no link to the server"
	case c.measure == metric.BehindCover:
		verdict.Why = "no samples: no player that it covers was hit"
	default:
		verdict.Why = "no samples: no script does what it measures"
	}
	return verdict
}

func (c check) worse(value, than float64) bool {
	if c.AtLeast {
		return value < than
	}
	return value > than
}

// figure returns a player's number or statistic, or zero if it is absent.
func (c check) figure(player int, id metric.ID, statistic string) float64 {
	value, _ := c.figures[player].Get(metric.All[id].Name + statistic)
	return value
}

// spared reports whether a spread is empty because nothing went wrong, and not because nothing was checked.
func (c check) spared(player int) bool {
	switch c.measure {
	case metric.Correction, metric.PredictionError, metric.RollbackDepth:
		if c.model.Traits().Outside { // its lines said that no frame rolled back
			_, told := c.figures[player][metric.All[c.measure].Name]
			return told
		}
		if c.model.Traits().RollsBack {
			return c.figure(player, metric.GameSpeed, "") > 0
		}
		return c.figure(player, metric.PredictionError, ".n") > 0
	case metric.Join:
		absent, known := c.figures[player].Get(metric.All[metric.Absent].Name)
		return known && absent == 0
	}
	return false
}

// idle reports whether the scripts, or the others' aim, leave a player with nothing to measure.
func (c check) idle(player int) bool {
	presses := func(s script.Step) bool { return s.Verb != "wait" && s.Verb != "stop" }
	never := func(p plan.Player, does func(script.Step) bool) bool {
		return len(p.Script) > 0 && !slices.ContainsFunc(p.Script, does)
	}
	switch c.measure {
	case metric.InputDelay, metric.PressesUnseen:
		return never(c.players[player], presses)
	case metric.RemoteDelay, metric.RemoteUnseen, metric.PeekerAdvantage: // counted on the screen that shows the press
		for i, other := range c.players {
			if i != player && !never(other, presses) {
				return false
			}
		}
		return true
	case metric.BehindCover: // a screen that shows the others' presses would have shown a hit
		return c.model.Has(c.measure) && c.figure(player, metric.RemoteUnseen, "") < 100
	case metric.RTT, metric.LongestSilence:
		return c.hosted && player == c.host
	case metric.HitAgreement, metric.Rewind:
		return never(c.players[player], func(s script.Step) bool { return s.Verb == "attack" })
	}
	return false
}

func (c check) whyNoSamples(player int) string {
	switch {
	case !c.model.Has(c.measure):
		return "no figure: a program's lines cannot show it"
	case c.model.Traits().Outside && c.measure == metric.RollbackDepth:
		return `no figure: this player's lines have no "rolled_back" above 0`
	case c.model.Traits().Outside:
		return "no figure: this player's lines did not show it, and the notes say what to add"
	case c.measure == metric.Join:
		return "no samples: this player was out of the game, and never got in"
	case c.measure == metric.ObjectError:
		return "no samples: no object was in range and drawn, or a link is dead"
	case c.measure == metric.HitAgreement:
		return "no samples: no shot hit on this player's screen"
	case c.measure == metric.InputDelay && c.figure(player, metric.PressesUnseen, "") > 0:
		return "no samples: none of this player's presses showed"
	}
	return "no samples: a link is dead, no other player is in range, or the match is too short"
}
