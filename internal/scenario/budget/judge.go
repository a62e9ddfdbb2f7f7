package budget

import (
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/scenario/script"
	"github.com/netlab/netlab/lab/game"
)

// Verdict has the fields of match.Verdict, which says what they mean.
type Verdict struct {
	Budget    string
	Value     *float64
	Player    string
	Met       *bool
	Why       string
	Close     bool
	Samples   int64
	Low, High *float64
}

// Figures looks up a figure of the plan's i-th player, as match.Metrics.Get does.
type Figures func(player int, name string) (float64, bool)

var conditions = map[metric.ID]plan.Condition{
	metric.InterpDelay: plan.Interpolating, metric.InterpStarved: plan.Interpolating,
	metric.ServerBuffer: plan.Buffering, metric.InputsLate: plan.Buffering, metric.Missing: plan.Selecting,
}

// Lacks returns what a variant would need to have a budget's measure, or "" if it has it.
func Lacks(p *plan.Plan, v plan.Variant, b plan.Budget) string {
	id := measureOf(b.Figure)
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
	case metric.ObjectError:
		if tracker, ok := p.Game.New(p.Setup(v)).(game.Tracker); !ok || len(tracker.Objects()) == 0 {
			return "a game that tracks an object (a game.Tracker), such as soccer"
		}
	}
	return ""
}

// SuitsAnyProgram reports whether a budget is on missing players, which every program has and a built-in netcode seldom does.
func SuitsAnyProgram(b plan.Budget) bool { return measureOf(b.Figure) == metric.Missing }

// A trial is one budget and one variant's figures.
type trial struct {
	plan.Budget
	measure metric.ID
	players []plan.Player
	model   plan.Model
	figures Figures
}

// Judge holds every player whom a budget covers to it, and reports the worst.
// A figure that should be there and is not misses the budget.
func Judge(p *plan.Plan, v plan.Variant, b plan.Budget, figures Figures) Verdict {
	if need := Lacks(p, v, b); need != "" {
		return Verdict{Budget: b.Text, Why: "the measure needs " + need}
	}
	t := trial{b, measureOf(b.Figure), p.Players, v.Model, figures}
	verdict := Verdict{Budget: b.Text, Met: new(false)}
	spared := false
	for i, player := range p.Players {
		if !b.Covers(player) {
			continue
		}
		switch value, ok := figures(i, b.Figure); {
		case ok:
			if verdict.Value == nil || t.worse(value, *verdict.Value) {
				verdict.Value, verdict.Player = &value, player.Name
			}
		case !b.AtLeast && t.spared(i):
			spared = true
		case !t.idle(i):
			verdict.Value, verdict.Player, verdict.Why = nil, player.Name, t.whyNoSamples(i)
			return verdict
		}
	}
	viewer, hidden := t.mostHidden()
	blind, missing := t.mostMissing()
	switch presser, share := t.mostUnseen(); {
	case missing > 0:
		verdict.Why = fmt.Sprintf("%.3g%% of the players that %s's screen should have were not drawn", missing, p.Players[blind].Name)
	case share == 0 && hidden > 0:
		verdict.Why = fmt.Sprintf("%.3g%% of the others' presses never showed on %s's screen", hidden, p.Players[viewer].Name)
	case share > 0:
		verdict.Why = fmt.Sprintf("%.3g%% of %s's presses never showed", share, p.Players[presser].Name)
	case verdict.Value != nil:
		*verdict.Met = !t.worse(*verdict.Value, b.Limit)
	case spared:
		*verdict.Met, verdict.Why = true, "it never happened"
	case t.measure == metric.BehindCover:
		verdict.Why = "no samples: no player that it covers was hit"
	default:
		verdict.Why = "no samples: no script does what it measures"
	}
	return verdict
}

func (t trial) worse(value, than float64) bool {
	if t.AtLeast {
		return value < than
	}
	return value > than
}

// figure returns a player's number or statistic, or zero if it is absent.
func (t trial) figure(player int, id metric.ID, statistic string) float64 {
	value, _ := t.figures(player, metric.All[id].Name+statistic)
	return value
}

// spared reports whether a spread is empty because no guess was wrong, and not because none was checked.
func (t trial) spared(player int) bool {
	switch t.measure {
	case metric.Correction, metric.PredictionError, metric.RollbackDepth:
		if t.model.Traits().RollsBack {
			return t.figure(player, metric.GameSpeed, "") > 0
		}
		return t.figure(player, metric.PredictionError, ".n") > 0
	}
	return false
}

// idle reports whether the scripts, or the others' aim, leave a player with nothing to measure.
func (t trial) idle(player int) bool {
	presses := func(s script.Step) bool { return s.Verb != "wait" && s.Verb != "stop" }
	never := func(p plan.Player, does func(script.Step) bool) bool {
		return len(p.Script) > 0 && !slices.ContainsFunc(p.Script, does)
	}
	switch t.measure {
	case metric.InputDelay, metric.PressesUnseen:
		return never(t.players[player], presses)
	case metric.RemoteDelay, metric.RemoteUnseen, metric.PeekerAdvantage: // counted on the screen that shows the press
		for i, other := range t.players {
			if i != player && !never(other, presses) {
				return false
			}
		}
		return true
	case metric.BehindCover: // a screen that shows the others' presses would have shown a hit
		return t.model.Has(t.measure) && t.figure(player, metric.RemoteUnseen, "") < 100
	case metric.HitAgreement, metric.Rewind:
		return never(t.players[player], func(s script.Step) bool { return s.Verb == "attack" })
	}
	return false
}

func (t trial) whyNoSamples(player int) string {
	switch {
	case !t.model.Has(t.measure):
		return "no figure: a program's lines cannot show it"
	case t.model.Traits().Outside:
		return "no figure: this player's lines did not show it, and the notes say what to add"
	case t.measure == metric.ObjectError:
		return "no samples: no object was in range and drawn, or a link is dead"
	case t.measure == metric.HitAgreement:
		return "no samples: no shot hit on this player's screen"
	case t.measure == metric.InputDelay && t.figure(player, metric.PressesUnseen, "") > 0:
		return "no samples: none of this player's presses showed"
	}
	return "no samples: a link is dead, no other player is in range, or the match is too short"
}

// mostUnseen returns, of the players whose presses a delay budget times, the one with the most that never showed.
func (t trial) mostUnseen() (player int, share float64) {
	for i, p := range t.players {
		timed := t.measure == metric.RemoteDelay || t.measure == metric.InputDelay && t.Covers(p)
		unseen := t.figure(i, metric.PressesUnseen, "")
		if timed && unseen > share {
			player, share = i, unseen
		}
	}
	return player, share
}

// mostHidden returns, for a budget on remote delay or peeks, the covered player whose screen missed the most of the others' presses.
func (t trial) mostHidden() (player int, share float64) {
	timed := t.measure == metric.RemoteDelay || t.measure == metric.PeekerAdvantage
	for i, p := range t.players {
		if unseen := t.figure(i, metric.RemoteUnseen, ""); timed && t.Covers(p) && unseen > share {
			player, share = i, unseen
		}
	}
	return player, share
}

// mostMissing returns, for a budget on errors or jumps, the covered player whose screen left out the most that it should have drawn.
func (t trial) mostMissing() (player int, share float64) {
	judged := t.measure == metric.OwnError || t.measure == metric.RemoteError || t.measure == metric.RemoteJump || t.measure == metric.Staleness || t.measure == metric.ObjectError
	for i, p := range t.players {
		if missing := t.figure(i, metric.Missing, ""); judged && t.Covers(p) && missing > share {
			player, share = i, missing
		}
	}
	return player, share
}
