package compare

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
)

// Pair is a variant of later results beside the baseline's.
type Pair struct {
	Results         string `json:"results"`
	Variant         string `json:"variant"`
	BaselineVariant string `json:"baseline_variant"`
	// Settings describes each of the netcode's keys that differs.
	Settings []string `json:"settings"`
	Changes  []Change `json:"changes"`
	// Stages is empty where the two variants' stages do not mean the same.
	Stages []StageChange `json:"stages"`
	// Players has the player who lost most in a measure, where the figure over all players hides that.
	Players    []PlayerChange `json:"players"`
	Budgets    []BudgetTurn   `json:"budgets"`
	Flaws      []FlawChange   `json:"flaws"`
	Recoveries []Recovery     `json:"recoveries"`

	Before *result.Variant `json:"-"`
	After  *result.Variant `json:"-"`
}

// PlayerChange is a figure of one player.
type PlayerChange struct {
	Player string `json:"player"`
	Change
}

// BudgetTurn is a budget that one side meets and the other misses. It is alike and Unsure if luck could explain that.
type BudgetTurn struct {
	Budget  string           `json:"budget"`
	Before  result.Verdict   `json:"before"`
	After   result.Verdict   `json:"after"`
	Verdict verdict.Standing `json:"verdict"`
	Unsure  bool             `json:"unsure,omitempty"`
}

// FlawChange is a flaw that is new, and so worse; gone, and so better; or on both sides.
type FlawChange struct {
	result.Flaw
	Verdict verdict.Standing `json:"verdict"`
	// Unsure marks a flaw of only one side, which is alike because sampling error could explain that.
	Unsure bool `json:"unsure,omitempty"`
	// Gone says that only the baseline has it.
	Gone bool `json:"-"`
}

// Recovery is the time to recover from an event that both sides had, in ms. It is nil if the match ended first.
type Recovery struct {
	Event     string           `json:"event"`
	AtSeconds float64          `json:"at_s"`
	Before    *float64         `json:"before"`
	After     *float64         `json:"after"`
	Verdict   verdict.Standing `json:"verdict"`
	Unsure    bool             `json:"unsure,omitempty"`
}

func newPair(base, later *Results, before, after *result.Variant) Pair {
	p := Pair{
		Results: later.Name, Variant: after.Name, BaselineVariant: before.Name, Before: before, After: after,
		Settings: []string{}, Changes: []Change{}, Stages: stageChanges(*before, *after),
		Budgets: budgetTurns(before, after), Flaws: flawChanges(before, after), Recoveries: recoveries(before, after),
	}
	from, to := maps.Clone(base.scenario.variants[before.Name]), maps.Clone(later.scenario.variants[after.Name])
	if from["transport"] == "" || to["transport"] == "" { // one that was not recorded has not changed
		delete(from, "transport")
		delete(to, "transport")
	}
	p.Settings = append(p.Settings, changedUnder("model", from, to)...)
	if before.IsProgram() && after.IsProgram() {
		p.Settings = append(p.Settings, changed(base.scenario.param, later.scenario.param)...)
	}
	for _, m := range metric.All {
		for _, figure := range m.Figures() {
			if change := ChangeOf(figure, before, after); change.Before != nil || change.After != nil {
				p.Changes = append(p.Changes, change)
			}
		}
	}
	p.Players = p.hiddenLosses()
	return p
}

// tellingFirst orders a spread's statistics by how much they say of it. A number has none.
var tellingFirst = []string{"", "mean", "p95", "p99", "p50", "max", "min"}

// isTypical reports whether a figure is a number or a mean, and not one part of a spread.
func isTypical(figure string) bool {
	_, statistic := metric.Of(figure)
	return statistic == "" || statistic == "mean"
}

// Moved returns one figure for each measure that got better, or worse, the weightiest first.
func (p Pair) Moved(way verdict.Standing) []Change {
	return p.telling(func(c Change) bool { return c.Verdict == way })
}

// Unsure returns the measures that a player feels, and that are alike only because luck could explain a wide change.
func (p Pair) Unsure() []Change {
	// Luck moves a tail further than a mean, and an extreme by any amount. These are in gaps that matter.
	wide := map[string]float64{"": 2, "mean": 2, "p95": 5, "p99": 5}
	moved := map[metric.ID]bool{}
	for _, c := range p.Changes {
		id, _ := metric.Of(c.Figure)
		moved[id] = moved[id] || c.Verdict != verdict.Alike
	}
	return p.telling(func(c Change) bool {
		id, statistic := metric.Of(c.Figure)
		felt := c.decides() || id == metric.CorrectionsPerMin || id == metric.PeekerAdvantage
		least, told := wide[statistic]
		return c.Unsure && felt && told && c.size >= least && !moved[id]
	})
}

// Lost returns the measures that a player feels, and that the baseline has and the later results lack.
func (p Pair) Lost() []Change {
	return p.telling(func(c Change) bool { return c.After == nil && c.decides() && isTypical(c.Figure) })
}

// telling returns the most telling figure of each measure, among the changes that are wanted.
func (p Pair) telling(wanted func(Change) bool) (changes []Change) {
	taken := map[metric.ID]bool{}
	for _, statistic := range tellingFirst {
		for _, c := range p.Changes {
			if id, own := metric.Of(c.Figure); own == statistic && !taken[id] && wanted(c) {
				changes, taken[id] = append(changes, c), true
			}
		}
	}
	slices.SortStableFunc(changes, ByWeight)
	return changes
}

// ByWeight puts what a player feels before its causes, a mean before a percentile, and then the larger shift first.
func ByWeight(a, b Change) int {
	rank := func(c Change) (n int) {
		if !c.decides() {
			n += 2
		}
		if !isTypical(c.Figure) {
			n++
		}
		return n
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(b.size, a.size))
}

func (c Change) decides() bool {
	id, _ := metric.Of(c.Figure)
	return metric.All[id].Decides
}

func (p Pair) hiddenLosses() []PlayerChange {
	losses := []PlayerChange{}
	for _, overall := range p.Changes {
		id, _ := metric.Of(overall.Figure)
		ofFairness := id == metric.PeekerAdvantage || id == metric.BehindCover
		if overall.Verdict == verdict.Worse || !isTypical(overall.Figure) || !overall.decides() && !ofFairness {
			continue
		}
		var worst PlayerChange
		for i, player := range p.After.Players {
			if s := verdict.PlayerShift(overall.Figure, p.Before, p.After, i); s.Standing == verdict.Worse && s.Size > worst.size {
				from, _ := p.Before.Players[i].Metrics.Get(overall.Figure)
				to, _ := player.Metrics.Get(overall.Figure)
				worst = PlayerChange{player.Name, newChange(overall.Figure, &from, &to).judged(s)}
			}
		}
		if worst.Verdict == verdict.Worse {
			losses = append(losses, worst)
		}
	}
	slices.SortStableFunc(losses, func(a, b PlayerChange) int { return ByWeight(a.Change, b.Change) })
	return losses
}

// budgetTurns pairs budgets by their text, and in order where several groups have the same one.
func budgetTurns(before, after *result.Variant) []BudgetTurn {
	turns, left := []BudgetTurn{}, slices.Clone(before.Budgets)
	for _, to := range after.Budgets {
		i := slices.IndexFunc(left, func(v result.Verdict) bool { return v.Budget == to.Budget })
		if i < 0 {
			continue
		}
		from := left[i]
		left = slices.Delete(left, i, i+1)
		if from.Met == nil || to.Met == nil || *from.Met == *to.Met {
			continue
		}
		turn, missing, meeting := BudgetTurn{Budget: to.Budget, Before: from, After: to, Verdict: verdict.Worse}, after, before
		if *to.Met {
			turn.Verdict, missing, meeting = verdict.Better, before, after
		}
		// Luck could have turned it if both verdicts are close, unless the figure itself has clearly moved that way.
		bound, err := budget.Parse(to.Budget)
		if from.Close && to.Close && (err != nil || verdict.ShiftOf(bound.Figure, meeting, missing).Standing != verdict.Worse) {
			turn.Verdict, turn.Unsure = verdict.Alike, true
		}
		turns = append(turns, turn)
	}
	return turns
}

func flawChanges(before, after *result.Variant) []FlawChange {
	has := func(v *result.Variant, flaw result.Flaw) bool {
		return slices.ContainsFunc(v.Flaws, func(f result.Flaw) bool { return f.Measure == flaw.Measure })
	}
	changes := []FlawChange{}
	for _, flaw := range after.Flaws {
		switch {
		case has(before, flaw):
			changes = append(changes, FlawChange{Flaw: flaw, Verdict: verdict.Alike})
		case verdict.FlawIsLuck(flaw, after, before):
			changes = append(changes, FlawChange{Flaw: flaw, Verdict: verdict.Alike, Unsure: true})
		default:
			changes = append(changes, FlawChange{Flaw: flaw, Verdict: verdict.Worse})
		}
	}
	for _, flaw := range before.Flaws {
		switch {
		case has(after, flaw):
		case verdict.FlawIsLuck(flaw, before, after):
			changes = append(changes, FlawChange{Flaw: flaw, Verdict: verdict.Alike, Unsure: true, Gone: true})
		default:
			changes = append(changes, FlawChange{Flaw: flaw, Verdict: verdict.Better, Gone: true})
		}
	}
	return changes
}

// BothFlawed reports whether each side has a flaw, which need not be the same.
func (p Pair) BothFlawed() bool { return len(p.Before.Flaws) > 0 && len(p.After.Flaws) > 0 }

// Flattered reports whether the side that is ahead in the figures that moved some way is the only one with a flaw.
// What stands still has no errors, and sends little.
func (p Pair) Flattered(way verdict.Standing) bool {
	ahead := p.After
	if way == verdict.Worse {
		ahead = p.Before
	}
	return p.Moved(way) != nil && len(verdict.Flattering(ahead.Flaws)) > 0 && !p.BothFlawed()
}

func recoveries(before, after *result.Variant) []Recovery {
	all, left := []Recovery{}, slices.Clone(before.Events)
	for _, to := range after.Events {
		i := slices.IndexFunc(left, func(e result.Event) bool { return e.Name == to.Name && e.AtSeconds == to.AtSeconds })
		if i < 0 {
			continue
		}
		from := left[i]
		left = slices.Delete(left, i, i+1)
		s := verdict.RecoveryShift(from, to, verdict.SameLuck(before, after))
		// Recovery is to a game's usual state, and one that is always frozen is back there at once.
		if s.Standing == verdict.Better && len(after.Flaws) > len(before.Flaws) || s.Standing == verdict.Worse && len(before.Flaws) > len(after.Flaws) {
			s.Standing = verdict.Alike
		}
		if s.Judged {
			took, takes := verdict.RecoveryTimes(from, to)
			all = append(all, Recovery{to.Name, to.AtSeconds, finite(took), finite(takes), s.Standing, s.Unsure})
		}
	}
	return all
}

func finite(v float64) *float64 {
	if math.IsInf(v, 0) {
		return nil
	}
	return &v
}
