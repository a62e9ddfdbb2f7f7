//go:build linux

package main

import (
	"log"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// usage is what one run of a command took and printed.
type usage struct {
	cpu, wall float64 // seconds
	mebibytes float64 // resident, at the peak
	output    []byte
}

func run(command string) usage {
	return runWords(strings.Fields(command)...)
}

func runWords(words ...string) usage {
	cmd, start := exec.Command(words[0], words[1:]...), time.Now()
	output, err := cmd.CombinedOutput()
	if err != nil {
		log.Fatalf("%s: %v\n%s", strings.Join(words, " "), err, output)
	}
	state := cmd.ProcessState
	kibibytes := state.SysUsage().(*syscall.Rusage).Maxrss
	return usage{(state.UserTime() + state.SystemTime()).Seconds(), time.Since(start).Seconds(), float64(kibibytes) / 1024, output}
}

// quickest lets commands take turns, so that all meet the same load, and returns
// each one's run with the least CPU, since other work only ever slows one down.
func quickest(rounds int, commands ...string) []usage {
	best := make([]usage, len(commands))
	for round := range rounds {
		for i, command := range commands {
			if u := run(command); round == 0 || u.cpu < best[i].cpu {
				best[i] = u
			}
		}
	}
	return best
}

// number returns what the run printed at a pattern's first group.
func (u usage) number(pattern string) float64 {
	found := regexp.MustCompile(pattern).FindSubmatch(u.output)
	if found == nil {
		log.Fatalf("nothing like %s in:\n%s", pattern, u.output)
	}
	n, err := strconv.ParseFloat(string(found[1]), 64)
	if err != nil {
		log.Fatal(err)
	}
	return n
}
