//go:build !linux || !amd64

package cli

import (
	"io"
	"strings"
	"testing"
)

func leaveTheClock(string) bool { return false }

func TestVirtualTimeSaysWhatItNeeds(t *testing.T) {
	status, stderr := netlab(t.Context(), io.Discard, "playtest", "--virtual", "--no-report", "--peer", "circler peer")
	if status != exitBadInput || !strings.Contains(stderr, "needs Linux on amd64") {
		t.Errorf("exited with %d, and said %q", status, stderr)
	}
}
