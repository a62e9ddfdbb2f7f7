package scenario

import (
	"testing"

	"github.com/netlab/netlab/internal/scenario/plan"
)

func TestBudgetsCoverTheTableThatTheyStandIn(t *testing.T) {
	s := must(build(`budgets = ["up_kbps <= 1", "stall_pct <= 2%"]
[[player]] | name = "eu" | count = 2 | budgets = ["game_speed >= 3"]
[[variant]] | model = "naive" | [[variant]] | model = "lockstep"`, "variant.naive.budgets=rtt_ms <= 4, up_pps <= 5"))
	equal(t, "error", s.AddBudget("own_error.max<=6"), nil)
	equal(t, "error of a repeat", s.AddBudget("up_kbps<=1.0"), nil)
	equal(t, "error of a clone", s.Clone().AddBudget("up_pps <= 7"), nil)
	p := must(s.Plan())
	showsTheSame(t, s, p)
	equal(t, "budgets", p.Budgets, []plan.Budget{
		{Text: "up_kbps <= 1", Figure: "up_kbps", Limit: 1},
		{Text: "stall_pct <= 2%", Figure: "stall_pct", Limit: 2},
		{Text: "own_error.max<=6", Figure: "own_error.max", Limit: 6},
		{Text: "game_speed >= 3", Figure: "game_speed", AtLeast: true, Limit: 3, Group: "eu"},
		{Text: "rtt_ms <= 4", Figure: "rtt_ms", Limit: 4, Variant: "naive"},
		{Text: "up_pps <= 5", Figure: "up_pps", Limit: 5, Variant: "naive"},
	})
	equal(t, "lockstep's", p.BudgetsOf("lockstep"), p.Budgets[:4])
}
