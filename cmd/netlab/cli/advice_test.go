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
		"bad-wifi":        `reconciled holds up best.*lockstep has a flaw`,
		"bugs":            `Take correct.*variable-dt is worse in corrections`,
		"duel":            `rollback-4 is better in remote jump[^-]*worse in input delay`,
		"one-slow-player": `waiting is for far.*differs between the groups with naive`,
		"outage":          `freezes only p1.*lockstep and rollback it freezes every screen`,
		"rts":             `Take lockstep.*with snapshots \(\d+ ms for mobile`,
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
