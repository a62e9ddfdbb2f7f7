package metric_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
)

var update = flag.Bool("update", false, "rewrite the tables in docs/reference/measures.md")

func TestTheManualListsEveryMeasure(t *testing.T) {
	table := "| Measure | Kind | Models | Meaning |\n|---|---|---|---|\n"
	for id, m := range metric.All {
		kind, models := "number", "all"
		if m.Kind == metric.Spread {
			kind = "spread"
		}
		having := plan.ModelsWith(metric.ID(id))
		if len(having) < len(plan.Models) {
			if plan.Program.Has(metric.ID(id)) {
				having = append(having, plan.Program)
			}
			models = strings.ReplaceAll(strings.Trim(fmt.Sprint(having), "[]"), " ", ", ")
		}
		if len(having) == 0 {
			t.Errorf("no model has %s", m.Name)
		}
		table += fmt.Sprintf("| `%s` | %s | %s | %s |\n", m.Name, kind, models, m.Doc)
	}
	wantInManual(t, table)
}

func TestTheManualListsEveryStage(t *testing.T) {
	table := "| Stage | Where the time goes |\n|---|---|\n"
	for _, stage := range metric.Stages {
		table += fmt.Sprintf("| `%s` | %s |\n", stage.Name, stage.Doc)
	}
	wantInManual(t, table)
}

// wantInManual checks, or with -update rewrites, the table that has the same heading.
func wantInManual(t *testing.T, table string) {
	t.Helper()
	const path = "../../../docs/reference/measures.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	heading, _, _ := strings.Cut(table, "\n")
	want := regexp.MustCompile(regexp.QuoteMeta(heading)+`\n(\|.*\n)*`).ReplaceAllLiteralString(string(page), table)
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if !strings.Contains(string(page), table) {
		t.Error("docs/reference/measures.md is out of date; run go test ./internal/scenario/metric -update")
	}
}
