//go:build linux

package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

const (
	eightPlayers = "bin/netlab run --variants reconciled --players 8 --rtt 100ms --jitter 10ms --loss 2% --set snapshot_rate=60 --no-report"
	warmup       = 2 // seconds that each match plays before its duration
)

func star() (rows []row) {
	for _, size := range [][2]int{{8, 600}, {256, 20}} {
		var ours, theirs float64
		for range 5 {
			benchmark := fmt.Sprintf("go test -run=^$ -bench=Star/clients=%d$ -benchtime=0.5s -cpu=1 ./internal/engine/sim", size[0])
			ours = max(ours, run(benchmark).number(`(\S+) packets/s`))
			theirs = max(theirs, run(fmt.Sprintf("bin/ns3-star %d %d", size[0], size[1])).number(`packets_per_cpu_s=(\S+)`))
		}
		rows = append(rows, row{fmt.Sprintf("star of %d clients, against ns-3", size[0]), "million packets/s", ours / 1e6, theirs / 1e6, atLeast(20)})
	}
	return rows
}

func longMatch() []row {
	u := quickest(5, eightPlayers+" --duration 600s", "bin/ns3-star 8 600", eightPlayers+" --duration 6000s")
	match, ns3, longer := u[0], u[1], u[2]
	return []row{
		{"8 players for 600 s, against ns-3's packets alone", "CPU s", match.cpu, ns3.cpu, atMost(0.9)},
		{"the same for 6,000 s, against 600 s", "CPU s", longer.cpu, match.cpu, atMost(11)},
		{"the same for 6,000 s, against 600 s", "MiB", longer.mebibytes, match.mebibytes, atMost(1.2)},
		{"the same for 6,000 s, against a limit", "MiB", longer.mebibytes, 64, atMost(1)},
	}
}

func longReport() (rows []row) {
	dir, err := os.MkdirTemp("bin", "report")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	report := " --out " + filepath.Join(dir, "report")
	for _, r := range [][2]string{
		{"five variants for 600 s", "bin/netlab run --duration 10m"},
		{"8 players for 6,000 s", strings.TrimSuffix(eightPlayers, " --no-report") + " --duration 6000s"},
	} {
		u := quickest(3, r[1]+report, r[1]+" --no-report")
		rows = append(rows,
			row{r[0] + " with a report, against none", "CPU s", u[0].cpu, u[1].cpu, atMost(2.2)},
			row{"the same, against a limit", "MiB", u[0].mebibytes, 160, atMost(1)})
	}
	return rows
}

func royale() []row {
	const (
		withRadius = "bin/netlab run royale --variants radius --no-report"
		simulated  = 10 + warmup
		twice      = withRadius + " --players 200 --set game.size="
	)
	// Twice the area has a side of 8,000 × √2. But players start on a square grid, and 200 do not fill its 15 rows, so
	// 2.37 times as many pairs are then in range. A side of 12,000 keeps them 800 apart, and gives 2.09 times as many.
	u := quickest(5, withRadius, twice+"11314", twice+"12000")
	return []row{
		{"royale with a radius, against real time", "simulated s per CPU s", simulated / u[0].cpu, 1, atLeast(15)},
		{"200 players at the same density, against 100", "CPU s", u[1].cpu, u[0].cpu, atMost(2.5)},
		{"200 players as far apart, against 100", "CPU s", u[2].cpu, u[0].cpu, atMost(2.5)},
	}
}

func manySeeds() []row {
	const thousand = eightPlayers + " --duration 30s --seeds 1000 --jobs "
	// The long match is as much work as the thousand, so that a busy moment weighs alike on both.
	long, one, two := run(eightPlayers+" --duration 32000s"), run(thousand+"1"), run(thousand+"2")
	simulated := 1000.0 * (30 + warmup)
	return []row{
		{"1,000 matches of 30 s, against one as long", "simulated s/s", simulated / one.wall, (32000 + warmup) / long.wall, atLeast(0.75)},
		{"the same on two cores, against one", "simulated s/s", simulated / two.wall, simulated / one.wall, atLeast(1.7)},
	}
}

func largeMatches() (rows []row) {
	for _, m := range [][2]string{
		{"256 reconciled players", "--variants reconciled --players 256"},
		{"rts, 5,000 units, snapshots", "--variants reconciled --players 8 --game rts --set game.units=5000"},
		{"rts, 5,000 units, rollback", "--variants rollback --players 8 --game rts --set game.units=5000"},
	} {
		u := run("bin/netlab run --no-report --duration 30s " + m[1])
		rows = append(rows,
			row{m[0] + ", against real time", "s", u.wall, 30 + warmup, atMost(1)},
			row{m[0] + ", against a limit", "MiB", u.mebibytes, 1024, atMost(1)})
	}
	return rows
}
