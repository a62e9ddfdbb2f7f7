package oracles

import (
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/gamegen"
)

// cases returns the generator's cases, or with -short those that are named.
func cases(short ...string) []gamegen.Case {
	if !testing.Short() {
		return gamegen.Cases()
	}
	var some []gamegen.Case
	for _, name := range short {
		some = append(some, gamegen.Case{Name: name, Game: gamegen.Named(name)})
	}
	return some
}

// seedOf gives each case a seed of its own, so that the cases do not share one player's presses.
func seedOf(name string, round int) uint64 {
	return uint64(1000*round + slices.IndexFunc(gamegen.Cases(), func(c gamegen.Case) bool { return c.Name == name }))
}

// judge plays a game. It returns what netlab makes of the logs, and the truth about the time that netlab judges.
func judge(t *testing.T, g gamegen.Game, seed uint64) (variant, *gamegen.Match) {
	t.Helper()
	match := gamegen.Play(g, seed)
	// The judged time starts 2 s after the last screen's first frame.
	var started float64
	for i, frame := range match.Frames {
		if i == 0 || frame.Screen != match.Frames[i-1].Screen {
			started = max(started, frame.At)
		}
	}
	return measure(t, must(match.Write(t.TempDir()))), match.Between(started+2, started+time.Hour.Seconds())
}

func milliseconds(d time.Duration) float64 { return 1000 * d.Seconds() }
