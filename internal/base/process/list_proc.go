//go:build unix && !darwin

package process

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
)

// listProcesses reads Linux's /proc. A system without it lists nothing.
func listProcesses() (all []listed) {
	// These count from the field after the name. See proc_pid_stat(5).
	const parent, group, started = 1, 2, 19
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		// The file reads "id (name) state parent group ...", and the name may hold anything.
		text, _ := os.ReadFile(file)
		fields := bytes.Fields(text[bytes.LastIndexByte(text, ')')+1:])
		if len(fields) <= started { // the process has just ended
			continue
		}
		number := func(field int) int64 {
			n, _ := strconv.ParseInt(string(fields[field]), 10, 64)
			return n
		}
		id, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
		all = append(all, listed{identity{id, number(started)}, int(number(parent)), int(number(group))})
	}
	return all
}
