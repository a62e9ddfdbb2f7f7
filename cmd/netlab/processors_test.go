package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/scenarios"
)

var everyScenario = flag.Bool("processors", false, "compare every built-in scenario between processors")

// A processor is a build of netlab, with the command that starts it.
type processor struct {
	name    string
	command []string
}

func build(t *testing.T, arch, level string, emulator ...string) processor {
	name := strings.TrimSpace(arch + " " + level)
	program := filepath.Join(t.TempDir(), "netlab")
	cmd := exec.CommandContext(t.Context(), "go", "build", "-o", program, ".")
	cmd.Env = append(os.Environ(), "GOARCH="+arch, "GOAMD64="+level)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("building for %s: %v\n%s", name, err, out)
	}
	return processor{name, append(emulator, program)}
}

// run returns what netlab prints, and its exit status, which is 1 for a desync or a missed budget.
func (p processor) run(t *testing.T, args ...string) (lines []string, status int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), p.command[0], slices.Concat(p.command[1:], args)...)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() != 1 {
		t.Fatalf("%s: %v\n%s", p.name, err, exit.Stderr)
	} else if len(out) == 0 {
		t.Fatalf("%s printed nothing: %v", p.name, err)
	}
	return strings.Split(string(out), "\n"), cmd.ProcessState.ExitCode()
}

func skipUnlessAsked(t *testing.T) {
	if !*everyScenario && os.Getenv("CI") == "" {
		t.Skip("cross-compiling is slow; run make processors")
	}
}

// A fused operation may change one result in millions, which no comparison of runs would meet.
func TestNothingThatFeedsResultsIsFused(t *testing.T) {
	skipUnlessAsked(t)
	cmd := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-S", "./lab/...", "./internal/engine", "./internal/observer/...",
		"./internal/netcode/...", "./internal/scenario/budget", "./internal/scenario/capture", "./internal/scenario/metric", "./internal/scenario/netem",
		"./internal/scenario/plan", "./internal/scenario/script", "./internal/base/units")
	cmd.Dir, cmd.Env = "../..", append(os.Environ(), "GOARCH=arm64")
	assembly, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(assembly), "\tFMULD\t") {
		t.Fatalf("no assembly for arm64: %v\n%.2000s", err, assembly)
	}
	for _, fused := range regexp.MustCompile(`\((.*)\)\tFN?M(ADD|SUB)[SD]\t`).FindAllSubmatch(assembly, -1) {
		t.Errorf("%s: arm64 fuses a product with a sum; put the product in float64() or float32()", fused[1])
	}
}

func TestOtherProcessorsAgree(t *testing.T) {
	skipUnlessAsked(t)
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Fatal("needs Linux on amd64")
	}
	home := build(t, "amd64", "v1")
	// v3 and arm64 fuse a multiplication with an addition, and 386 has a 32-bit int.
	others := []processor{build(t, "amd64", "v3"), build(t, "386", ""), build(t, "arm64", "", "qemu-aarch64-static")}
	agree := func(t *testing.T, args ...string) (status int) {
		want, status := home.run(t, args...)
		for _, other := range others {
			got, _ := other.run(t, args...)
			if slices.Equal(got, want) {
				continue
			}
			line := 0
			for line < min(len(got), len(want))-1 && got[line] == want[line] {
				line++
			}
			t.Errorf("netlab %s, line %d:\n%s: %s\n%s: %s", strings.Join(args, " "), line+1, home.name, want[line], other.name, got[line])
		}
		return status
	}

	const rough = "testdata/rough.toml"
	runs := map[string][]string{"rough": {rough}}
	if *everyScenario {
		for _, name := range scenario.BuiltIn() {
			runs[name] = []string{name, "--variants", variantsOnUDP(t, name)}
		}
	}
	for name, args := range runs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			agree(t, append([]string{"run", "--json", "--no-report"}, args...)...)
		})
	}
	for _, g := range scenario.Catalog().Games {
		t.Run("logs of "+g.Name, func(t *testing.T) {
			t.Parallel()
			args := []string{"run", "bad-wifi", "--game", g.Name, "--players", "2", "--duration", "15s", "--variants", "reconciled,rollback", "--json"}
			agree(t, append(args, "--no-report")...)
			logs := t.TempDir()
			home.run(t, append(args, "--record", "--out", logs)...)
			if agree(t, "replay", "verify", logs, "--json") != 0 {
				t.Error("the logs do not replay as recorded")
			}
		})
	}
}

// variantsOnUDP leaves out QUIC, which is repeatable only in practice.
func variantsOnUDP(t *testing.T, name string) string {
	s, err := scenarios.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	p, err := (*scenario.Scenario)(s).Plan()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, v := range p.Variants {
		if v.Transport == plan.UDP {
			names = append(names, v.Name)
		}
	}
	return strings.Join(names, ",")
}
