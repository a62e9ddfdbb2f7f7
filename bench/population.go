//go:build linux

package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
)

func populationRows() []row {
	few, many := playSessions("bin/netlab", 50_000), playSessions("bin/netlab", 500_000)
	return []row{
		{"population with its ping limits, against " + release, "CPU s", few.cpu, playSessions(buildRelease(), 50_000).cpu, atMost(0.6)},
		{"population of 500,000 sessions, against 50,000", "CPU s", many.cpu, few.cpu, atMost(1.5)},
	}
}

const release = "6311689"

// buildRelease returns the path of the release's program, which it builds from the repository's history.
func buildRelease() string {
	const dir = "bin/" + release + "-source"
	defer os.RemoveAll(dir)
	runWords("sh", "-c", "mkdir -p "+dir+" && git archive "+release+" | tar -x -C "+dir+" && go build -C "+dir+" -o ../netlab-"+release+" ./cmd/netlab")
	return "bin/netlab-" + release
}

// playSessions makes up a sessions file, and has a program play it to ± 2 points.
func playSessions(netlab string, n int) usage {
	random := rand.New(rand.NewPCG(1, 2))
	text := []byte("rtt_ms,jitter_ms,loss_pct\n")
	for range n {
		rtt := 60 * math.Exp(0.6*random.NormFloat64())
		text = fmt.Appendf(text, "%.1f,%.1f,%.2f\n", rtt, rtt*0.1*random.Float64(), 0.5*random.ExpFloat64())
	}
	path := filepath.Join("bin", "sessions.csv")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		log.Fatal(err)
	}
	defer os.Remove(path)
	return run(netlab + " population compare " + path + " --variants naive --duration 10s --budget input_delay_ms.p95<=150 --no-report")
}
