// Bench measures netlab against its speed targets. Each target is a ratio to a
// baseline that runs on the same machine in the same minute, so it holds on any
// hardware. `make bench` builds the baselines and runs it from the top of the
// repository. It exits with 1 if a target is missed.
package main

import (
	"fmt"
	"log"
	"os"
	"text/tabwriter"
)

// rounds is how often each side is measured. The best counts, since other work only ever slows one down.
const rounds = 3

// A row compares two rates in one unit.
type row struct {
	name, unit       string
	netlab, baseline rate
	target           float64 // the least netlab ÷ baseline
}

var rows = []row{star(8, 600), star(256, 20)}

func star(clients, ns3Seconds int) row {
	return row{
		name:     fmt.Sprintf("star of %d clients, against ns-3", clients),
		unit:     "packets/s",
		netlab:   goBenchmark("./lab/internal/sim", fmt.Sprintf("Star/clients=%d$", clients), "packets/s"),
		baseline: printed(`packets_per_cpu_s=(\S+)`, "bin/ns3-star", fmt.Sprint(clients), fmt.Sprint(ns3Seconds)),
		target:   10,
	}
}

func main() {
	log.SetFlags(0)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "workload, on one core\tnetlab\tbaseline\tunit\tratio\ttarget")
	status := 0
	for _, r := range rows {
		log.Print("measuring ", r.name)
		netlab, baseline, err := r.measure()
		if err != nil {
			log.Fatal(err)
		}
		verdict := "met"
		if netlab < r.target*baseline {
			verdict, status = "MISSED", 1
		}
		fmt.Fprintf(table, "%s\t%.0f\t%.0f\t%s\t%.1f\t%g, %s\n", r.name, netlab, baseline, r.unit, netlab/baseline, r.target, verdict)
	}
	if err := table.Flush(); err != nil {
		log.Fatal(err)
	}
	os.Exit(status)
}

// measure lets the two sides take turns, so that both meet the same load.
func (r row) measure() (netlab, baseline float64, err error) {
	for range rounds {
		ours, err := r.netlab()
		if err != nil {
			return 0, 0, err
		}
		theirs, err := r.baseline()
		if err != nil {
			return 0, 0, err
		}
		netlab, baseline = max(netlab, ours), max(baseline, theirs)
	}
	return netlab, baseline, nil
}
