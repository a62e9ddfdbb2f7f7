//go:build linux

// Bench measures netlab against its speed targets. Each figure stands beside a
// baseline from the same machine in the same minute, so the ratio holds on any
// hardware. `make bench` builds what it needs and runs it from the top of the
// repository. Arguments choose workloads by name. It exits with 1 if a target is missed.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"text/tabwriter"
)

// A row compares netlab with a baseline in one unit. The target bounds netlab ÷ baseline.
type row struct {
	name, unit       string
	netlab, baseline float64
	target           target
}

type target struct {
	sign  string
	ratio float64
}

func atLeast(ratio float64) target { return target{"≥", ratio} }
func atMost(ratio float64) target  { return target{"≤", ratio} }

func (t target) metBy(ratio float64) bool {
	return t.sign == "≥" && ratio >= t.ratio || t.sign == "≤" && ratio <= t.ratio
}

var workloads = []struct {
	name    string
	measure func() []row
}{
	{"star", star},
	{"match", longMatch},
	{"report", longReport},
	{"royale", royale},
	{"seeds", manySeeds},
	{"memory", memoryOfManyMatches},
	{"large", largeMatches},
	{"proxy", proxyRows},
	{"quic", quicMatches},
	{"live", liveLab},
	{"measure", measureLogs},
	{"tune", tuneRows},
	{"population", populationRows},
	{"workshop", workshop},
	{"virtual", virtualPlaytests},
}

func main() {
	log.SetFlags(0)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "work\tnetlab\tbaseline\tunit\tratio\ttarget")
	status := 0
	for _, w := range workloads {
		if len(os.Args) > 1 && !slices.Contains(os.Args[1:], w.name) {
			continue
		}
		log.Print("measuring ", w.name)
		for _, r := range w.measure() {
			ratio, verdict := r.netlab/r.baseline, "met"
			if !r.target.metBy(ratio) {
				verdict, status = "MISSED", 1
			}
			fmt.Fprintf(table, "%s\t%.4g\t%.4g\t%s\t%.3g\t%s %g, %s\n", r.name, r.netlab, r.baseline, r.unit, ratio, r.target.sign, r.target.ratio, verdict)
		}
	}
	if err := table.Flush(); err != nil {
		log.Fatal(err)
	}
	os.Exit(status)
}
