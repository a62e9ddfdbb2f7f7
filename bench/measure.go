//go:build linux

package main

import (
	"log"
	"os"
	"path/filepath"
	"strings"
)

func measureLogs() []row {
	dir, err := os.MkdirTemp("bin", "logs")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	measure := "bin/netlab measure --out " + dir + "/report "
	logs, objects := writeLogs(dir+"/short", "360s"), dir+"/objects.json"
	runWords("sh", "-c", "grep -ho '{.*' "+logs+" > "+objects) // jq cannot skip the marks
	judged, jq := run("bin/netlab measure --no-report "+logs), runWords("sh", "-c", "jq -c . "+objects+" > /dev/null")
	short, hour := run(measure+logs), run(measure+writeLogs(dir+"/hour", "3600s"))
	return []row{
		{"measure 6 minutes of 8 players' logs with no report, against jq -c .", "CPU s", judged.cpu, jq.cpu, atMost(1)},
		{"measure an hour of them with a report, against a tenth", "CPU s", hour.cpu, short.cpu, atMost(11)},
		{"the same, against a limit", "MiB", hour.mebibytes, 256, atMost(1)},
	}
}

// writeLogs plays a match, and returns the paths of its logs with spaces between them.
func writeLogs(dir, duration string) string {
	run(strings.TrimSuffix(eightPlayers, "--no-report") + "--telemetry --duration " + duration + " --out " + dir)
	logs, err := filepath.Glob(dir + "/telemetry/*.log")
	if err != nil {
		log.Fatal(err)
	}
	return strings.Join(logs, " ")
}
