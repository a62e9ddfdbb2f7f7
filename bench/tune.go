//go:build linux

package main

func tuneRows() []row {
	const search = "bin/netlab tune --variants reconciled --seeds 3 --vary snapshot_rate=10,15,20,30,40,60 --vary interp_delay=30ms,50ms,80ms,120ms " +
		"--vary input_copies=1,2,3,4 --budget down_kbps<=15 --budget remote_delay_ms.p95<=260 --minimize remote_jump.mean --no-report"
	both := quickest(3, search, search+" --exhaustive")
	return []row{{"tune of 96 points and 3 seeds, against playing them all in full", "CPU s", both[0].cpu, both[1].cpu, atMost(0.3)}}
}
