//go:build linux && amd64

package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/result"
)

// playWalkers plays p1 and p2 in virtual time, with more lines for p2's table and after it.
func playWalkers(t *testing.T, more string) (_ result.Variant, logs []string) {
	dir := t.TempDir()
	file := filepath.Join(dir, "walkers.toml")
	text := "warmup = \"500ms\"\nduration = \"8s\"\nlink.rtt = \"80ms\"\n[[player]]\nname = \"p1\"\n[[player]]\nname = \"p2\"\n" + more
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	played := onlyVariant(t, "playtest", file, "--virtual", "--out", dir, "--server", "walker server udp {port}", "--client", "walker client udp {port} {player}")
	logs, _ = filepath.Glob(filepath.Join(dir, "logs", "*"))
	return played, logs
}

func wantBetween(t *testing.T, p result.Subject, name string, low, high float64) {
	t.Helper()
	if got, ok := p.Metrics.Get(name); !ok || got < low || got > high {
		t.Errorf("%s's %s is %v (known: %v), want %v to %v", p.Name, name, got, ok, low, high)
	}
}

// A walker sends and draws every 13 ms, and the server answers at once.
func TestALateClientIsJudgedFromItsFirstFrame(t *testing.T) {
	t.Parallel()
	played, logs := playWalkers(t, `join_at = "4s"`)
	measured := onlyVariant(t, append([]string{"measure", "--no-report"}, logs...)...)
	for _, v := range []result.Variant{played, measured} {
		wantBetween(t, v.Players[1], "join_ms.mean", 80, 80+3*13+10)
		wantBetween(t, v.Players[1], "remote_delay_ms.max", 80, 80+3*13)
		wantBetween(t, v.Players[1], "presses_timed_pct", 100, 100)
		for _, p := range v.Players {
			wantBetween(t, p, "missing_pct", 0, 0)
			wantBetween(t, p, "remote_unseen_pct", 0, 0)
		}
	}
	wantBetween(t, played.Players[1], "up_pps", 1000.0/13-1, 1000.0/13+1)
	wantBetween(t, played.Players[1], "longest_silence_ms", 12, 14)
	if sent := played.Links[2].Sent; sent < (4000-120)/13 || sent > 4000/13 {
		t.Errorf("the late client sent %d packets, want those of the last 4 s", sent)
	}
}

func TestARebindChangesThePortAndHeldPacketsAllArrive(t *testing.T) {
	t.Parallel()
	played, logs := playWalkers(t, "[[event]]\nat = \"2s\"\nevery = \"4s\"\nplayer = \"p2\"\nrebind = true\n"+
		"[[event]]\nat = \"4s\"\nfor = \"300ms\"\nplayer = \"p1\"\nhold = true")
	text, _ := os.ReadFile(logs[2])
	if ports := strings.Count(string(text), "new address"); ports != 4 {
		t.Errorf("the server saw %d addresses, want one of p1 and three of p2", ports)
	}
	wantBetween(t, played.Players[0], "longest_silence_ms", 300, 300+13)
	// The answers to what was on its way go to the old port, for as long as a packet takes to the server.
	wantBetween(t, played.Players[1], "longest_silence_ms", 40, 40+2*13)
	for _, l := range played.Links {
		if l.Lost+l.Overflowed+l.Reordered > 0 {
			t.Errorf("%s to %s: %+v", l.From, l.To, l)
		}
	}
}
