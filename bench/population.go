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
	few, many := playSessions(50_000), playSessions(500_000)
	return []row{{"population of 500,000 sessions, against 50,000", "CPU s", many.cpu, few.cpu, atMost(1.5)}}
}

// playSessions makes up a sessions file, and plays it to ± 2 points.
func playSessions(n int) usage {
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
	return run("bin/netlab population compare " + path + " --variants naive --duration 10s --budget input_delay_ms.p95<=150 --no-report")
}
