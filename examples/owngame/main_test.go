package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/netlab/netlab"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// build compiles the example as a module of its own, outside the checkout and
// offline, after replacing each old text in it with the new one that follows.
func build(t *testing.T, oldNew ...string) (program string) {
	dir, root := t.TempDir(), must(filepath.Abs("../.."))
	read := func(path string) string { return string(must(os.ReadFile(filepath.Join(root, path)))) }
	for name, text := range map[string]string{
		"main.go": strings.NewReplacer(oldNew...).Replace(read("examples/owngame/main.go")),
		"go.sum":  read("go.sum"),
		// netlab's own requirements are what go mod tidy would fetch.
		"go.mod": strings.Replace(read("go.mod"), module, "example.com/hockey", 1) +
			fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, root),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	program = filepath.Join(dir, "hockey.exe")
	cmd := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

// expect runs a command line, and checks its exit status and that its output matches each pattern.
func expect(t *testing.T, program, args string, status int, patterns ...string) {
	t.Helper()
	cmd := exec.Command(program, strings.Fields(args)...)
	cmd.Dir = filepath.Dir(program)
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited || cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%s: %v, want status %d\n%s", args, err, status, out)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).Match(out) {
			t.Errorf("%s: no %s in\n%s", args, pattern, out)
		}
	}
}

func TestAModuleOutsideTheCheckoutGetsTheWholeTool(t *testing.T) {
	program := build(t)
	expect(t, program, "list", 0, `hockey +skaters`)
	expect(t, program, "show --game hockey", 0, `grip = 900`)
	expect(t, program, "run --game hockey --set game.grip=2000 --duration 10s --no-report --json", 0,
		`"model": ?"naive"`, `"model": ?"rollback"`, `"hit_agreement_pct": ?[1-9]`)
}

func TestAMistakeInTheGameIsExplained(t *testing.T) {
	if testing.Short() {
		t.Skip("links another program")
	}
	// Each mistake is planted behind a value of the setting, so that one build has them all.
	program := build(t,
		"	return game.Schema{", "body[speedY].Bits = map[int32]int{900: 20, 101: 40, 102: 4, 103: 20}[h.grip/unit]\nreturn game.Schema{",
		"	slide(puck, h.tick)", `if h.grip == 103*unit && t.Tick == 77 { panic("thin ice") }`)
	const run = "run --game hockey --no-report --seed 5 --variants reconciled --set game.grip="
	expect(t, program, run+"101", 2, `game "hockey".*table "skater", column "speed_y": its Bits is 40`)
	expect(t, program, run+"102", 2, `skater.*speed_y`, `4 .*bits`)
	expect(t, program, run+"103", 3, `reconciled`, `seed 5`, `tick 77`, `thin ice`, `main\.go:\d+`)
}
