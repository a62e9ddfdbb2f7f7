package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
)

// A rate runs a workload once and returns its speed.
type rate func() (float64, error)

// goBenchmark is the metric of this unit that a Go benchmark reports on one core.
func goBenchmark(pkg, name, unit string) rate {
	return printed(`(\S+) `+regexp.QuoteMeta(unit), "go", "test", "-run=^$", "-bench="+name, "-cpu=1", pkg)
}

// printed is the number that a program prints at the pattern's first group.
func printed(pattern, program string, args ...string) rate {
	return func() (float64, error) {
		cmd := exec.Command(program, args...)
		output, err := cmd.CombinedOutput()
		if err != nil {
			return 0, fmt.Errorf("%s: %w\n%s", cmd, err, output)
		}
		found := regexp.MustCompile(pattern).FindSubmatch(output)
		if found == nil {
			return 0, fmt.Errorf("%s printed nothing like %s:\n%s", cmd, pattern, output)
		}
		return strconv.ParseFloat(string(found[1]), 64)
	}
}
