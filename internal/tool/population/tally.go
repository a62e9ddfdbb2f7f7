package population

import (
	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
)

// tally is one variant's verdicts so far.
type tally struct {
	Name, Model string
	All         count
	Groups      map[int32]count
	Budgets     []Budget
	// Desynced counts the players of matches whose peers disagreed. Variant describes the others.
	Desynced, Flawed, Stalled int
	// ByFlaw splits Flawed by each player's gravest flaw. A shard of an earlier netlab has none.
	ByFlaw map[string]int `json:",omitempty"`
}

// Budget is how one variant's players did against one budget.
type Budget struct {
	Budget string `json:"budget"`
	Judged int    `json:"players"`
	Missed int    `json:"missed"`
	// Unmeasured counts those of Missed who had no figure to go by, or unseen presses or missing players.
	Unmeasured int `json:"missed_unmeasured"`
	// Needs is what the variant lacks to have the measure, if anything.
	Needs string `json:"needs,omitempty"`
}

func newTally(p *plan.Plan, v plan.Variant) tally {
	t := tally{Name: v.Name, Model: string(v.Model), Groups: map[int32]count{}, Budgets: []Budget{}, ByFlaw: map[string]int{}}
	for _, b := range p.BudgetsOf(v.Name) {
		text := b.Text
		if b.Group != "" {
			text += " (" + b.Group + ")"
		}
		t.Budgets = append(t.Budgets, Budget{Budget: text, Needs: budget.Lacks(p, v, b)})
	}
	return t
}

// verdicts is how the players of one match fared with one variant.
type verdicts struct {
	desynced bool
	players  []playerVerdict
}

type playerVerdict struct {
	// flaw is the measure of their gravest, if they have any.
	flaw    string
	budgets []budgetVerdict
}

type budgetVerdict struct{ judged, missed, unmeasured bool }

func verdictsOf(p *plan.Plan, v plan.Variant, played result.Variant) verdicts {
	budgets := p.BudgetsOf(v.Name)
	all, flawed := verdicts{desynced: verdict.Desynced(played.Flaws)}, verdict.FlawedPlayers(&played, p.Players, budgets)
	for i, player := range p.Players {
		own := playerVerdict{flaw: flawed[player.Name]}
		for _, b := range budgets {
			held := verdict.OnPlayer(p, v, b, played.Players, i)
			own.budgets = append(own.budgets, budgetVerdict{held.Met != nil, verdict.Missed(held), verdict.Missed(held) && held.Why != ""})
		}
		all.players = append(all.players, own)
	}
	return all
}

// add takes in one match. A player whom no budget judges is not counted.
func (t *tally) add(match verdicts, players []session) {
	var all count
	groups := map[int32]count{}
	for i, player := range players {
		judged, content := t.addBudgets(match.players[i].budgets)
		if !judged {
			continue
		}
		flaw := match.players[i].flaw
		if match.desynced {
			t.Desynced++
		} else if content && flaw != "" {
			t.Flawed++
			t.ByFlaw[flaw]++
		}
		content = content && flaw == ""
		group := groups[player.group]
		all.Judged++
		group.Judged++
		if content {
			all.Content++
			group.Content++
		}
		groups[player.group] = group
	}
	t.All.add(all.Judged, all.Content)
	for id, here := range groups {
		sum := t.Groups[id]
		sum.add(here.Judged, here.Content)
		t.Groups[id] = sum
	}
}

// addBudgets takes in one player's.
func (t *tally) addBudgets(budgets []budgetVerdict) (judged, content bool) {
	content = true
	for i, b := range budgets {
		if b.judged {
			judged = true
			t.Budgets[i].Judged++
		}
		if b.missed {
			content = false
			t.Budgets[i].Missed++
		}
		if b.unmeasured {
			t.Budgets[i].Unmeasured++
		}
	}
	return judged, content
}
