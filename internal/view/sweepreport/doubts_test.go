package sweepreport

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/tool/tune"
	"github.com/netlab/netlab/internal/view/junit"
)

const shortMatches = "seeds = 3\nduration = '1s'"

// busyGame stands for a real game on a machine that is busy at the longer round trip, and on every seed from 4.
func busyGame(ctx context.Context, job *engine.Job) (_ *engine.Played, doubts []string, _ error) {
	if job.Plan.Players[0].Link.RoundTrip().Milliseconds() == 90 && job.Seed > 1 || job.Seed >= 4 {
		doubts = []string{fmt.Sprintf("Packets were %d.5 ms late.", job.Seed)}
	}
	standIn := *job
	standIn.Plan = must(must(scenario.Parse("test", []byte(shortMatches))).Plan())
	played, err := engine.Play(ctx, &standIn, nil)
	return played, doubts, err
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestDoubtsOnARealGameReachTheReportFromPointsAndChecks(t *testing.T) {
	s := must(scenario.Parse("test", []byte(shortMatches)))
	if err := s.Override("seeds", "3"); err != nil { // which the check must be able to replace
		t.Fatal(err)
	}
	must(s.ForRealGame("game", plan.RealGame{Server: []string{"go"}, Client: []string{"go"}, Virtual: true}))
	g := must(grid.New(t.Context(), s, grid.Axes{must(grid.ParseAxis("link.rtt=10ms,90ms"))}, ""))
	options := runner.Options{Pool: jobs.NewPool(0), RealGames: busyGame}
	work := must(sweep.Jobs(g, options).Open(t.TempDir(), jobs.Shard{}))
	defer work.Close()
	played := must(grid.Read(must(work.Do(t.Context(), options.Pool, nil))))
	tuning := must(tune.NewRace(g, tune.Search{Objective: tune.Objective{Figure: "up_kbps"}, Options: options}).Tune(t.Context(), played))
	setup := must(SetupOf(g.First, g.Axes))

	const (
		ofPoint = "At link.rtt=90ms: Packets were 2.5 ms late. That was seed 2; this doubt is on 2 of the 3 matches."
		ofCheck = "When link.rtt=10ms was played again: Packets were 4.5 ms late. That was seed 4; this doubt is on 3 of the 3 matches."
	)
	var swept, tuned, json strings.Builder
	if Print(&swept, setup, tuning.Results) != nil || PrintTuning(&tuned, setup, tuning) != nil || tuning.JSON(&json) != nil {
		t.Fatal("cannot print")
	}
	files := writtenSweep(t, t.TempDir(), setup, tuning.Results)
	for _, c := range [][2]string{
		{swept.String(), ofPoint}, {files["report.html"], ofPoint}, {files["sweep.csv"], "2.5 ms late"}, {files["sweep.json"], `"doubts":["Packets`},
		{tuned.String(), ofPoint}, {tuned.String(), ofCheck}, {json.String(), ofCheck},
	} {
		if !strings.Contains(oneLine(c[0]), c[1]) {
			t.Errorf("%.2000s\nlacks %q", c[0], c[1])
		}
	}
	if cases := Cases(setup, tuning); cases[len(cases)-1].Outcome != junit.Broken {
		t.Errorf("no test case is broken: %v", cases)
	}
	if marks := strings.Count(swept.String(), inDoubt); marks != 1 {
		t.Errorf("%d rows are marked as in doubt, want 1", marks)
	}
}
