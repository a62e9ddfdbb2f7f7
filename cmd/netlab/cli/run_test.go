package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

func TestABusyMachineIsNoRegressionButADesyncIs(t *testing.T) {
	busy := []string{"The machine was too busy."}
	for _, c := range []struct {
		doubts []string
		met    bool
		desync *result.Desync
		want   int
	}{
		{nil, true, nil, 0}, {nil, false, nil, 1}, {busy, false, nil, 3}, {busy, true, nil, 3}, {busy, true, &result.Desync{}, 1},
	} {
		p, r := reporttest.Sample(2, plan.Program)
		p.Budgets = []plan.Budget{{Text: "rtt_ms <= 5", Figure: "rtt_ms", Limit: 5}}
		v := &r.Variants[0]
		v.Clock, v.Doubts, v.Budgets, v.Matches = "real", c.doubts, []result.Verdict{{Met: &c.met}}, []result.Outcome{{Desync: c.desync}}

		cmd, file := &cobra.Command{SilenceUsage: true}, filepath.Join(t.TempDir(), "junit.xml")
		junit := addJUnitFlag(cmd, "budget")
		cmd.RunE = func(*cobra.Command, []string) error {
			return reporter{cmd: cmd, plan: p, json: true, junit: junit}.report(r, nil)
		}
		var stdout strings.Builder
		cmd.SetArgs([]string{"--junit", file})
		cmd.SetOut(&stdout)
		cmd.SetErr(io.Discard)
		status := execute(t.Context(), cmd)
		cases, err := os.ReadFile(file)
		passes := strings.Contains(string(cases), `failures="0" errors="0"`)
		if status != c.want || err != nil || passes != (c.want == 0) || !strings.Contains(stdout.String(), `"variants"`) {
			t.Errorf("%+v: exited with %d, and wrote %s (%v)", c, status, cases, err)
		}
	}
}
