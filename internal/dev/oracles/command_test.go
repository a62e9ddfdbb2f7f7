package oracles

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/cmd/netlab/cli"
)

const (
	inputDelay  = "input_delay_ms"
	remoteDelay = "remote_delay_ms"
)

var meanDelays = []string{inputDelay + ".mean", remoteDelay + ".mean"}

// TestMain lets the test binary be netlab, and a program for netlab to judge.
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) > 1 && os.Args[1] == "netlab":
		os.Args = os.Args[1:]
		cli.Main()
	case len(os.Args) > 1 && os.Args[1] == "tiny":
		playTiny()
	case len(os.Args) > 1 && os.Args[1] == "rollback":
		playRollback()
	case len(os.Args) > 1 && os.Args[1] == "loner":
		playLoner()
	default:
		m.Run()
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// netlab runs a command that must succeed, or at worst miss a budget, and returns its standard output.
func netlab(t *testing.T, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), must(os.Executable()), append([]string{"netlab"}, args...)...)
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil && (command.ProcessState.ExitCode() != 1 || !slices.Contains(args, "--budget")) {
		t.Fatalf("netlab %q: %v\n%s", args, err, &stderr)
	}
	return output
}

// variant is the part of a variant's results that the oracles read.
type variant struct {
	Name    string
	Metrics metrics
	Players []struct {
		Name    string
		Metrics metrics
	}
	Stages map[string][]struct {
		Stage string
		Mean  float64 `json:"mean_ms"`
	}
	Events []struct {
		Recovery *float64 `json:"recovery_ms"`
	}
	Notes []string
}

func variants(t *testing.T, args ...string) []variant {
	t.Helper()
	var results struct{ Variants []variant }
	if err := json.Unmarshal(netlab(t, append(args, "--json")...), &results); err != nil {
		t.Fatal(err)
	}
	return results.Variants
}

func measure(t *testing.T, logs []string) variant {
	t.Helper()
	return variants(t, slices.Concat([]string{"measure", "--no-report"}, logs)...)[0]
}

// save writes a file in a folder of its own, and returns its path.
func save(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

type metrics map[string]any

// get returns a figure such as frozen_pct or input_delay_ms.mean, if netlab gave it.
func (m metrics) get(name string) (float64, bool) {
	measure, statistic, isSpread := strings.Cut(name, ".")
	value := m[measure]
	if spread, ok := value.(map[string]any); ok && isSpread {
		value = spread[statistic]
	}
	figure, given := value.(float64)
	return figure, given
}

// say words a figure for a failure.
func (m metrics) say(name string) string {
	if figure, given := m.get(name); given {
		return fmt.Sprintf("%s is %g", name, figure)
	}
	return name + " is absent"
}

func (m metrics) wantNear(t *testing.T, name string, right, within float64) {
	t.Helper()
	if figure, given := m.get(name); !given || !(math.Abs(figure-right) <= within) {
		t.Errorf("%s, want %.3f ± %.3g", m.say(name), right, within)
	}
}

func (m metrics) wantAtLeast(t *testing.T, name string, least float64) {
	t.Helper()
	if figure, given := m.get(name); !given || figure < least {
		t.Errorf("%s, want at least %.4g", m.say(name), least)
	}
}

func (m metrics) wantAbsent(t *testing.T, name string) {
	t.Helper()
	if _, given := m.get(name); given {
		t.Errorf("%s, want no figure", m.say(name))
	}
}

// share counts the cases in which something holds, for a rule that allows some exceptions.
type share struct {
	cases      int
	exceptions []string
}

func (s *share) count(holds bool, otherwise string) {
	s.cases++
	if !holds {
		s.exceptions = append(s.exceptions, otherwise)
	}
}

func (s *share) held() int { return s.cases - len(s.exceptions) }

// want fails unless enough cases held. It lists the exceptions either way.
func (s *share) want(t *testing.T, enough bool, rule string) {
	t.Helper()
	report, verdict := t.Logf, "holds"
	if !enough || s.cases == 0 {
		report, verdict = t.Errorf, "fails"
	}
	report("%s: %s, with %d of %d\n%s", rule, verdict, s.held(), s.cases, strings.Join(s.exceptions, "\n"))
}

func (s *share) wantPct(t *testing.T, least int, what string) {
	t.Helper()
	s.want(t, 100*s.held() >= least*s.cases, fmt.Sprintf("%s, want %d%%", what, least))
}
