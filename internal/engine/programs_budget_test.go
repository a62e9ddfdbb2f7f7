package engine_test

import (
	"os"
	"testing"

	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
)

func TestOracleX3OnlyAnHonestProgramMeetsABudgetOnDelayAndError(t *testing.T) {
	const text = `
duration = "3s"
budgets = ["input_delay_ms.p95 <= 50", "own_error.mean <= 1"]
[[player]]
name = "p"
count = 2
script = "wait 613ms; move right 500ms"
`
	for kind, want := range map[string]bool{"reconciles": true, "moves only on its screen": false, "draws no others": false} {
		s, err := scenario.Parse("test", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if err := s.AddProgram("mine", []string{os.Args[0], "be", kind}); err != nil {
			t.Fatal(err)
		}
		results, err := runner.Run(t.Context(), s, runner.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if verdicts := results.Variants[len(results.Variants)-1].Budgets; (*verdicts[0].Met && *verdicts[1].Met) != want {
			t.Errorf("a program that %s has the verdicts %+v", kind, verdicts)
		}
	}
}
