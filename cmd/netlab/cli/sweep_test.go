package cli

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/tool/sweep"
)

// needProgram skips a test on a machine that lacks a program, except in CI.
func needProgram(t *testing.T, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

func TestShardsUnderGNUParallelMergeToTheBytesOfOneRun(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a sweep twice")
	}
	needProgram(t, "parallel")
	dir := t.TempDir()
	whole, parts, merged := filepath.Join(dir, "whole"), filepath.Join(dir, "parts"), filepath.Join(dir, "merged")
	sweep := []string{"sweep", "--duration=1s", "--seeds=2", "--loss=5%", "--vary=link.rtt=0ms..80ms:20ms", "--budget=down_kbps<=20"}
	table := stdoutOf(t, append(sweep, "--out", whole)...)

	parallel := exec.Command("parallel", append(append([]string{"--quote", "--jobs=3", "netlab"}, sweep...), "--out", parts, "--shard={}/3", ":::", "3", "1", "2")...)
	parallel.Env = append(os.Environ(), "PARALLEL_HOME="+dir)
	if output, err := parallel.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if stdoutOf(t, "merge", parts, "--out", merged) != table {
		t.Error("the tables differ")
	}
	checkSameFiles(t, whole, merged)
}

func checkSameFiles(t *testing.T, whole, other string) {
	t.Helper()
	files, _ := os.ReadDir(whole)
	if others, _ := os.ReadDir(other); len(files) < 4 || len(others) != len(files) {
		t.Fatalf("one run wrote %v, and the others %v", files, others)
	}
	for _, file := range files {
		want, _ := os.ReadFile(filepath.Join(whole, file.Name()))
		if got, err := os.ReadFile(filepath.Join(other, file.Name())); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs: %v", file.Name(), err)
		}
	}
}

func TestEqualSweepsAtOnceInOneDirectoryAllSucceed(t *testing.T) {
	alone, shared := t.TempDir(), t.TempDir()
	sweep := []string{"sweep", "--variants=naive", "--vary=link.rtt=20ms,80ms", "--out"}
	table := stdoutOf(t, append(sweep, alone)...)
	var sweeps sync.WaitGroup
	for range 2 {
		sweeps.Go(func() {
			var stdout strings.Builder
			status, stderr := netlab(t.Context(), &stdout, append(sweep, shared)...)
			if status != 0 || stdout.String() != table {
				t.Errorf("exited with %d: %s%s", status, &stdout, stderr)
			}
		})
	}
	sweeps.Wait()
	checkSameFiles(t, alone, shared)
}

func TestShardsMergeWhereverTheirTraceWasAndWithoutIt(t *testing.T) {
	whole, parts, other, merged := t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir()
	// Each call stands for a machine, which has the trace in a folder of its own.
	sweep := func(trace string, args ...string) string {
		path := filepath.Join(t.TempDir(), "trace.csv")
		if err := os.WriteFile(path, []byte("time_s,rtt_ms\n"+trace), 0o600); err != nil {
			t.Fatal(err)
		}
		defer os.Remove(path)
		return stdoutOf(t, append([]string{"sweep", "--variants=naive", "--duration=1s", "--set=link.trace=" + path, "--vary=snapshot_rate=10,20"}, args...)...)
	}
	const trace = "0,40\n0.1,60\n0.2,50\n"
	table := sweep(trace, "--out", whole)
	sweep(trace, "--shard=1/2", "--out", parts)
	sweep("0,60\n0.1,40\n0.2,50\n", "--shard=2/2", "--out", other)
	if status, stderr := netlab(t.Context(), io.Discard, "merge", parts, other, "--no-report"); status != 2 || !strings.Contains(stderr, "different sweeps") {
		t.Errorf("shards of two traces exit with %d: %s", status, stderr)
	}
	sweep(trace, "--shard=2/2", "--out", other)
	if got := stdoutOf(t, "merge", parts, other, "--out", merged); got != table || !strings.Contains(got, "50 ms mean round trip, from a trace") {
		t.Errorf("got %s, want %s", got, table)
	}
	checkSameFiles(t, whole, merged)
}

func TestFiguresInDoubtAreAFailureAndNoMiss(t *testing.T) {
	desynced := &sweep.Results{Points: []sweep.Point{{Variants: []sweep.Variant{{Desync: "desynced"}}}}}
	busy := []string{"The machine was too busy."}
	for _, c := range []struct {
		results *sweep.Results
		doubts  []string
		want    int
	}{{new(sweep.Results), nil, exitDone}, {new(sweep.Results), busy, exitFailure}, {desynced, nil, exitMissed}, {desynced, busy, exitMissed}} {
		cmd := &cobra.Command{RunE: func(*cobra.Command, []string) error { return faults(c.results, c.doubts) }}
		cmd.SetArgs([]string{})
		cmd.SetOut(io.Discard)
		cmd.SetErr(io.Discard)
		if got := execute(t.Context(), cmd); got != c.want {
			t.Errorf("with the doubts %q the status is %d, want %d", c.doubts, got, c.want)
		}
	}
}
