package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

const workshop = checkout + "/examples/workshop/"

// exercises are in order. Each has the budget that the step before its solution must miss.
var exercises = []struct{ name, teaches string }{
	{"1-predict", "input_delay_ms.p95"},
	{"2-reconcile", "own_error.mean"},
	{"3-interpolate", "remote_jump.mean"},
	{"4-survive-loss", "own_error.max"},
}

type workshopResult struct {
	Budgets []struct {
		Budget string
		Value  *float64
		Met    bool
	}
}

// playWorkshop runs an exercise's scenario with the netcode after some number of steps.
func playWorkshop(t *testing.T, exercise string, steps int, flags ...string) (status int, result workshopResult, output string) {
	t.Helper()
	netcode := "naive.js"
	if steps > 0 {
		netcode = "solutions/" + exercises[steps-1].name + ".js"
	}
	args := []string{"run", workshop + "exercises/" + exercise + ".toml", "--json", "--no-report", "--duration=5s", "--variants=mine",
		"--netcode=mine=node " + workshop + "play.js " + workshop + netcode}
	var stdout strings.Builder
	status, stderr := netlab(t.Context(), &stdout, append(args, flags...)...)
	var results struct{ Variants []workshopResult }
	if err := json.Unmarshal([]byte(stdout.String()), &results); err != nil {
		t.Fatalf("%q exited with %d: %v\n%s", args, status, err, stderr)
	}
	return status, results.Variants[0], stdout.String()
}

func TestEachExerciseFailsBeforeItsSolutionAndPassesFromThenOn(t *testing.T) {
	if testing.Short() {
		t.Skip("plays the workshop twenty times")
	}
	needProgram(t, "node")
	for i, exercise := range exercises {
		for steps := range len(exercises) + 1 {
			t.Run(fmt.Sprintf("%s after %d steps", exercise.name, steps), func(t *testing.T) {
				t.Parallel()
				status, result, _ := playWorkshop(t, exercise.name, steps, fmt.Sprint("--seed=", 1+steps))
				var missed []string
				for _, verdict := range result.Budgets {
					if !verdict.Met && verdict.Value != nil {
						missed = append(missed, strings.Fields(verdict.Budget)[0])
					}
				}
				switch {
				case steps > i && status != 0, steps <= i && status != 1:
					t.Errorf("exited with %d, and missed %q", status, missed)
				case steps == i && !slices.Equal(missed, []string{exercise.teaches}):
					t.Errorf("missed %q, want %s alone", missed, exercise.teaches)
				}
			})
		}
	}
}

// An own error of 0 would say little if the frames with lost inputs were left out of it.
func TestTheLastSolutionIsExactInEveryFrame(t *testing.T) {
	needProgram(t, "node")
	t.Parallel()
	const everyFrame = "--budget=own_error.n >= 300" // 5 s at 60 a second
	if status, _, output := playWorkshop(t, "4-survive-loss", 4, everyFrame); status != 0 {
		t.Errorf("exited with %d: %s", status, output)
	}
}

func TestTheWorkshopsBufferDelaysTheOthersByItsLength(t *testing.T) {
	needProgram(t, "node")
	t.Parallel()
	delay := func(buffer string) float64 {
		_, result, _ := playWorkshop(t, "3-interpolate", 4, "--set=param.buffer="+buffer, "--set=budgets=remote_delay_ms.mean <= 1000")
		return *result.Budgets[0].Value
	}
	// The difference is six whole frames.
	if added := delay("0.2") - delay("0.1"); added < 99 || added > 101 {
		t.Errorf("100 ms more of buffer added %g ms", added)
	}
}
