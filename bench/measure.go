//go:build linux

package main

import (
	"log"
	"os"
	"path/filepath"
	"strings"
)

func measureLogs() []row {
	short, hour := measureFor("360s"), measureFor("3600s")
	return []row{
		{"measure an hour of 8 players' logs, against a tenth", "CPU s", hour.cpu, short.cpu, atMost(11)},
		{"the same, against a limit", "MiB", hour.mebibytes, 256, atMost(1)},
	}
}

// measureFor writes the logs of a match, and measures them with a report.
func measureFor(duration string) usage {
	dir, err := os.MkdirTemp("bin", "logs")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	run(strings.TrimSuffix(eightPlayers, "--no-report") + "--telemetry --duration " + duration + " --out " + dir)
	logs, err := filepath.Glob(dir + "/telemetry/*.log")
	if err != nil {
		log.Fatal(err)
	}
	return run("bin/netlab measure --out " + dir + " " + strings.Join(logs, " "))
}
