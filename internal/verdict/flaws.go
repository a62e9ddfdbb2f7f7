// Package verdict says what a variant's figures are worth, and which variant is better. Every command asks it, so they all agree.
//
//   - [Flaws] are what makes figures flatter a game.
//   - [IntervalOf] gives a figure's sampling error.
//   - [OnBudget] holds players to a budget.
//   - [Compare] calls one variant better than another, worse, or alike. [Rank] does so by their worst players, and gives the advice.
//
// All of it is data, which package view words and draws.
package verdict

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// A rule says when a figure is a flaw. What stands still or is not drawn has no error and no delay, and sends little.
type rule struct {
	figure string
	// The figure must be at most the limit, or else at least. A figure that a program does not show is no flaw.
	atLeast bool
	limit   float64
	// byAll is a rule that only all the players together can break.
	byAll bool
	// words describes the flaw, from the value times scale and from the player's name.
	words string
	scale float64
}

// Desync is the Measure of the flaw that peers' states differed. It has no figure, and no budget can accept it.
const Desync = "desync"

// rules is the one table of flaws, the gravest first.
var rules = []rule{
	{figure: "absent_pct", limit: 50, scale: 1, words: "for %s%% of their time %s is out of the game"},
	{figure: "drops", limit: 0, scale: 1, words: "%[2]s's connection is given up (%[1]s times a match)"},
	{figure: "game_speed", atLeast: true, limit: 0.95, scale: 100, words: "it runs at %s%% of full speed for %s"},
	{figure: "frozen_pct", limit: 5, scale: 1, words: "%s%% of %s's frames are frozen"},
	{figure: "missing_pct", limit: 1, scale: 1, words: "%s%% of what %s's screen should draw is missing"},
	{figure: "presses_unseen_pct", limit: 5, scale: 1, words: "%s%% of %s's own presses never show"},
	{figure: "remote_unseen_pct", limit: 5, scale: 1, words: "%s%% of the others' presses never show on %s's screen"},
	{figure: "remote_jump.n", atLeast: true, limit: 1, byAll: true, words: "no screen drew another player"},
	{figure: "presses_timed_pct", atLeast: true, limit: 1, byAll: true, words: "next to no press could be timed: nobody moves, or the lines show too little"},
}

// Flaws returns a variant's flaws, each for its worst player. A budget on a rule's figure replaces its limit, for the players whom it covers.
func Flaws(v *result.Variant, players []plan.Player, budgets []plan.Budget) []result.Flaw {
	flaws := []result.Flaw{}
	if i := slices.IndexFunc(v.Matches, func(m result.Outcome) bool { return m.Desync != nil }); i >= 0 {
		peers := append(slices.Clip(v.Matches[i].Desync.Peers), "") // a stored file may name none
		flaws = append(flaws, result.Flaw{Measure: Desync, Player: peers[0], Value: 1})
	}
	for _, r := range rules {
		broken := r.brokenBy(v, players, budgets)
		if len(broken) > 0 {
			flaws = append(flaws, slices.MaxFunc(broken, func(a, b result.Flaw) int { return cmp.Compare(Excess(a), Excess(b)) }))
		}
	}
	return flaws
}

// FlawedPlayers returns, by name, the measure of each player's gravest flaw, whether or not they are the worst. A desync is everyone's.
func FlawedPlayers(v *result.Variant, players []plan.Player, budgets []plan.Budget) map[string]string {
	flawed := map[string]string{}
	for _, r := range rules {
		for _, f := range r.brokenBy(v, players, budgets) {
			flawed[f.Player] = cmp.Or(flawed[f.Player], f.Measure)
		}
	}
	for _, p := range v.Players {
		if Desynced(v.Flaws) {
			flawed[p.Name] = Desync
		}
	}
	return flawed
}

// Flattering returns those of some flaws that make other figures look better than they are: those past netlab's own
// limit, and not only past a stricter budget.
func Flattering(flaws []result.Flaw) []result.Flaw {
	return slices.DeleteFunc(slices.Clone(flaws), func(f result.Flaw) bool {
		r, found := ruleOf(f)
		return found && !r.past(f.Value, r.limit)
	})
}

// FlawedByChance reports whether a variant has flaws, and sampling error could explain each of them.
func FlawedByChance(v *result.Variant) bool {
	return isFlawed(v) && !slices.ContainsFunc(v.Flaws, func(f result.Flaw) bool {
		r, found := ruleOf(f)
		player := slices.IndexFunc(v.Players, func(p result.Subject) bool { return p.Name == f.Player })
		if !found || r.byAll || player < 0 || isAnEventsDoing(v, f) {
			return true
		}
		i, known := intervalOfPlayer(v, v.Players[player], f.Measure)
		return !known || r.past(i.Low, f.Limit) && r.past(i.High, f.Limit)
	})
}

// isAnEventsDoing reports whether one freeze in an event that always comes is enough to make a flaw.
func isAnEventsDoing(v *result.Variant, f result.Flaw) bool {
	matchMS := 1000 * v.MeasuredSeconds / float64(max(1, len(v.Matches)))
	return f.Measure == "frozen_pct" && slices.ContainsFunc(v.Events, func(e result.Event) bool {
		return slices.ContainsFunc(e.Hits, func(h result.Hit) bool { return h.Player == f.Player && 100*h.Worst["freeze_ms"] > f.Limit*matchMS })
	})
}

func (r rule) past(value, limit float64) bool {
	return r.atLeast && value < limit || !r.atLeast && value > limit
}

// Desynced reports whether one of some flaws is a desync.
func Desynced(flaws []result.Flaw) bool {
	return slices.ContainsFunc(flaws, func(f result.Flaw) bool { return f.Measure == Desync })
}

// brokenBy returns a flaw for each player who is past the limit.
func (r rule) brokenBy(v *result.Variant, players []plan.Player, budgets []plan.Budget) (flaws []result.Flaw) {
	shown := 0
	for i, player := range v.Players {
		value, ok := player.Metrics.Get(r.figure)
		if !ok {
			continue
		}
		shown++
		if limit := r.limitFor(players[i], budgets); r.past(value, limit) {
			flaws = append(flaws, result.Flaw{Measure: r.figure, Player: player.Name, Value: value, Limit: limit})
		}
	}
	if r.byAll && (len(flaws) < shown || len(v.Players) < 2) {
		return nil
	}
	return flaws
}

// limitFor returns the strictest of a player's own budgets on the figure, or else the rule's limit.
func (r rule) limitFor(player plan.Player, budgets []plan.Budget) float64 {
	var own []float64
	for _, b := range budgets {
		if b.Figure == r.figure && b.AtLeast == r.atLeast && b.Covers(player) {
			own = append(own, b.Limit)
		}
	}
	switch {
	case own == nil:
		return r.limit
	case r.atLeast:
		return slices.Max(own)
	}
	return slices.Min(own)
}

// Excess returns how far a flaw is past its limit, as a share of the limit if that is not zero.
func Excess(f result.Flaw) float64 {
	if f.Measure == Desync {
		return math.Inf(1)
	}
	return math.Abs(f.Value-f.Limit) / cmp.Or(math.Abs(f.Limit), 1)
}

func ruleOf(f result.Flaw) (r rule, found bool) {
	i := slices.IndexFunc(rules, func(r rule) bool { return r.figure == f.Measure })
	if i < 0 {
		return r, false
	}
	return rules[i], true
}

// leastFlawed returns those of some flawed variants whose gravest flaw is the mildest, or alike to it.
// It leaves out a game that desynced, or is broken half of the time: its figures say nothing of how it plays.
func leastFlawed(variants []*result.Variant) []*result.Variant {
	playable := slices.DeleteFunc(slices.Clone(variants), func(v *result.Variant) bool {
		return slices.ContainsFunc(v.Flaws, func(f result.Flaw) bool {
			r, found := ruleOf(f)
			return !found || r.byAll || r.atLeast && f.Value*r.scale <= 50 || !r.atLeast && f.Value*r.scale >= 50
		})
	})
	if len(playable) == 0 {
		return nil
	}
	mildness := func(f result.Flaw) int {
		return slices.IndexFunc(rules, func(r rule) bool { return r.figure == f.Measure })
	}
	mildest := slices.MaxFunc(playable, func(a, b *result.Variant) int {
		f, g := a.Flaws[0], b.Flaws[0]
		return cmp.Or(cmp.Compare(mildness(f), mildness(g)), cmp.Compare(Excess(g), Excess(f)))
	}).Flaws[0]
	return slices.DeleteFunc(playable, func(v *result.Variant) bool {
		f := v.Flaws[0]
		return f.Measure != mildest.Measure || gapsBetween(f.Measure, mildest.Value, f.Value) >= 1
	})
}

// Describe words a flaw as a clause, such as "12.5% of p2's frames are frozen".
func Describe(f result.Flaw) string {
	switch r, found := ruleOf(f); {
	case f.Measure == Desync:
		return "its peers desynced"
	case !found, r.byAll && f.Limit != r.limit: // its words would not hold
		return fmt.Sprintf("%s is %g for %s", f.Measure, f.Value, f.Player)
	case r.byAll:
		return r.words
	default:
		return fmt.Sprintf(r.words, units.FormatBeside(f.Value*r.scale, f.Limit*r.scale, 1), f.Player)
	}
}

// Accepting returns a budget under which a flaw would be none, with room for other seeds. It is empty for a desync.
func Accepting(f result.Flaw) string {
	switch r, found := ruleOf(f); {
	case !found:
		return ""
	case r.atLeast:
		return fmt.Sprintf("%s >= %g", f.Measure, math.Floor(90*f.Value)/100)
	}
	return fmt.Sprintf("%s <= %g", f.Measure, min(math.Ceil(2*f.Value), 100))
}

// FillFlaws gives flaws to a variant that was stored without them. The budgets may be of any variant.
func FillFlaws(v *result.Variant, budgets []plan.Budget) {
	if v.Flaws != nil {
		return
	}
	players := make([]plan.Player, len(v.Players))
	for i, player := range v.Players {
		players[i].Group = groupOf(v, player.Name).Name
	}
	v.Flaws = Flaws(v, players, slices.DeleteFunc(slices.Clone(budgets), func(b plan.Budget) bool { return !b.Binds(v.Name) }))
}
