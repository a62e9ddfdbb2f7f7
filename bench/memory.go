//go:build linux

package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
)

// memoryOfManyMatches plays very short matches, so that what is kept of each outweighs the playing.
func memoryOfManyMatches() (rows []row) {
	dir, err := os.MkdirTemp("bin", "memory")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	sessions := filepath.Join(dir, "sessions.csv")
	if err := os.WriteFile(sessions, []byte("rtt_ms\n20\n60\n120\n"), 0o600); err != nil {
		log.Fatal(err)
	}
	const brief = " --variants reconciled --players 1 --duration 1s --set warmup=0s --budget down_kbps<=1000 --out "
	for _, c := range []struct {
		name, command string
		target        target
	}{
		{"a sweep point", "sweep --vary link.rtt=50ms --seeds", atMost(1.25)},
		{"a population", "population compare " + sessions + " --ping-limits 60ms --matches", atMost(1.25)},
		{"a run", "run --seeds", atMost(2)}, // its results list every match
	} {
		peak := func(matches int) float64 {
			return run(fmt.Sprint("bin/netlab ", c.command, " ", matches, brief, filepath.Join(dir, "report"))).mebibytes
		}
		rows = append(rows, row{c.name + " of 10,000 matches, against 1,000", "MiB", peak(10_000), peak(1_000), c.target})
	}
	return rows
}
