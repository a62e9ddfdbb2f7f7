package cli

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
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
