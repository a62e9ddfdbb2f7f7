package match_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestASlowLinkIsNotDead(t *testing.T) {
	v := play(t, "naive", "", "duration", "2s", "link.rtt", "10s", "players", 1)
	wantNear(t, v.Metrics, "rtt_ms", 10_000, 0)
	if notes := fmt.Sprint(v.Notes); strings.Contains(notes, "Dead link") || !strings.Contains(notes, "still on their way") {
		t.Errorf("notes: %s", notes)
	}
}

// rampTrace writes 100 s of pings whose round trip starts at 20 ms and rises by 2 ms a second.
func rampTrace(t *testing.T) (path string) {
	var ping strings.Builder
	for i := range 1000 {
		rtt := 20 + float64(i)/5
		fmt.Fprintf(&ping, "[%.6f] 64 bytes from 192.0.2.1: icmp_seq=%d ttl=57 time=%.1f ms\n", 1.7e9+float64(i)/10+rtt/1000, i+1, rtt)
	}
	path = filepath.Join(t.TempDir(), "ping.txt")
	if err := os.WriteFile(path, []byte(ping.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSeedsStartAtPlacesSpreadOverATrace(t *testing.T) {
	// The event changes the link's config, which must keep its place in the trace.
	const text = "players = 1\nduration = \"2s\"\n[[event]]\nat = \"1s\"\nfor = \"1s\"\nlink.duplicate = \"1%\"\n"
	trace := rampTrace(t)
	v := play(t, "naive", text, "link.trace", trace, "seeds", 5)
	for i, start := range []float64{0, 61.8, 23.6, 85.4, 47.2} {
		// The measured time is centred 3 s after the start. Both directions must be there to give this round trip.
		wantNear(t, v.Matches[i].Metrics, "rtt_ms", 20+2*(start+3), 0.5)
	}
	alone := play(t, "naive", text, "link.trace", trace, "seed", 4)
	if alone.Matches[0].Hash != v.Matches[3].Hash {
		t.Error("seed 4 plays otherwise alone than among five")
	}
}

func TestANoteGivesTheShareOfATraceThatWasPlayed(t *testing.T) {
	trace := rampTrace(t)
	event := fmt.Sprintf("[[event]]\nat = \"1s\"\nfor = \"3s\"\nlink.trace = %q\n", trace)
	base := fmt.Sprintf("[link]\ntrace = %q\n", trace)
	for _, c := range []struct {
		text, duration string
		seeds          int
		share          string
	}{
		{base, "2s", 5, "10%"},
		{base, "50s", 2, "88.2%"}, // 2 to 52 s, and 63.8 s round to 13.8 s
		{base, "70s", 2, ""},
		{event, "10s", 2, "6%"},
		{"", "2s", 1, ""},
	} {
		v := play(t, "naive", c.text, "players", 1, "duration", c.duration, "seeds", c.seeds)
		_, rest, _ := strings.Cut(fmt.Sprint(v.Notes), "The figures cover ")
		if share, _, _ := strings.Cut(rest, " of a trace"); share != c.share {
			t.Errorf("%d seeds of %s: %q, want a share of %q", c.seeds, c.duration, v.Notes, c.share)
		}
	}
}
