package cli

import (
	"regexp"
	"strings"
	"testing"
)

func TestABuiltInScenarioOpensWithWhatItTeaches(t *testing.T) {
	if testing.Short() {
		t.Skip("plays the scenarios at full length")
	}
	for name, lesson := range map[string]string{
		"bad-wifi":        `Take reconciled.*could be chance.*lockstep has a flaw`,
		"bugs":            `Take correct. Each of the others has a bug.*variable-dt is worse in corrections`,
		"duel":            `rollback-4 is better in remote jump[^-]*worse in input delay`,
		"one-slow-player": `With lockstep, everyone waits along with far: even near has 2\d\d ms.*waiting is for far`,
		"lan":             `It is a close choice over.*input delay \(`,
		"royale":          `byte-budget is radius with relevancy_radius = 3000 \(not 1500\)`,
		"outage":          `freezes only p1.*lockstep and rollback it freezes every screen`,
		"rts":             `Take lockstep.*With snapshots, input delay is \d\d ms for wired \(7 of 8.*even wired has`,
		"shooter":         `Take compensated.*behind cover \([^)]*with no-rewind\)`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			opening, _, _ := strings.Cut(stdoutOf(t, "run", name, "--no-report"), "\nFor the worst player\n")
			if !regexp.MustCompile(lesson).MatchString(strings.Join(strings.Fields(opening), " ")) {
				t.Errorf("want %s in\n%s", lesson, opening)
			}
		})
	}
}
