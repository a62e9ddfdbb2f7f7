//go:build linux

package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
)

const fewMatches, manyMatches = 1_000, 10_000

// memoryOfManyMatches plays very short matches, so that what is kept of each outweighs the playing.
func memoryOfManyMatches() []row {
	dir, err := os.MkdirTemp("bin", "memory")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	sessions := filepath.Join(dir, "sessions.csv")
	if err := os.WriteFile(sessions, []byte("rtt_ms\n20\n60\n120\n"), 0o600); err != nil {
		log.Fatal(err)
	}
	sweep := peaks("sweep --vary link.rtt=50ms --seeds")
	population := peaks("population compare " + sessions + " --ping-limits 60ms --matches")
	listed := peaks("run --seeds")
	return []row{
		{"a sweep point of 10,000 matches, against 1,000", "MiB", sweep.many, sweep.few, atMost(1.25)},
		{"a population of 10,000 matches, against 1,000", "MiB", population.many, population.few, atMost(1.25)},
		// The limit keeps the 100,000 matches that a run may have within 2 GB.
		{"each match that a run lists, against a limit", "KiB", (listed.many - listed.few) * 1024 / (manyMatches - fewMatches), 20, atMost(1)},
	}
}

// peaks returns the memory of a command that ends in a flag for the number of matches.
func peaks(command string) (mebibytes struct{ few, many float64 }) {
	// The JSON is dropped, since a child's peak counts what its parent holds. A report's pictures would hide the rest.
	const flags = "--variants reconciled --players 1 --duration 1s --set warmup=0s --budget 'down_kbps <= 1000' --no-report --json >/dev/null"
	peak := func(matches int) float64 {
		return runWords("sh", "-c", fmt.Sprintln("exec bin/netlab", command, matches, flags)).mebibytes
	}
	mebibytes.few, mebibytes.many = peak(fewMatches), peak(manyMatches)
	return mebibytes
}
