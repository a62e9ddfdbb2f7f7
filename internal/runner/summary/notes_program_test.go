package summary

import (
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/result"
)

func TestAFigureThatOnePlayerLacksHasANoteThatNamesThem(t *testing.T) {
	counts := tally.NewRecorder(2, 0, time.Second, 1).Tally
	counts.Presses = 100
	for _, id := range []metric.ID{metric.RemoteDelay, metric.RemoteError} {
		for range 97 {
			counts.Players[0][id].Add(1000)
		}
		counts.Players[1][id].Add(1000)
		counts.Players[1][id].LeaveOut(1000)
		counts.Players[1][id].LeaveOut(1000)
	}
	v := &result.Variant{Players: []result.Subject{{Name: "ann"}, {Name: "bob"}}}
	notes := strings.Join(append(delayNotes(v, counts), programNotes(v, counts, false)...), "\n")
	for _, want := range []string{"No remote delay for bob: only 1 of 3 presses", "No remote_error for bob:"} {
		if !strings.Contains(notes, want) {
			t.Errorf("the notes lack %q:\n%s", want, notes)
		}
	}
}

func TestAllPlayersTogetherLackAFigureThatOneOfThemLacks(t *testing.T) {
	players := make([]metric.Set, 2)
	for range 97 {
		players[0][metric.RemoteDelay].Add(1000)
	}
	players[1][metric.RemoteDelay].Add(1000)
	for _, want := range []bool{true, true, false} { // half of a player's presses must be timed
		if got := merged(players)[metric.RemoteDelay].Sound(metric.RemoteDelay); got != want {
			t.Errorf("with %d untimed presses, the figure is given: %t", players[1][metric.RemoteDelay].Unknown.N, got)
		}
		players[1][metric.RemoteDelay].LeaveOut(1000)
	}
}

func TestTheNoteOnUnnamedInputsSaysWhichErrorLacksThem(t *testing.T) {
	// Three players have 100 frames in all, and so 200 drawn positions of others.
	for lacking, want := range map[[2]int64]string{
		{10, 0}:  "own_error leaves out 10% of frames",
		{0, 10}:  "remote_error leaves out 5% of frames",
		{20, 10}: "own_error leaves out 20% of frames, and remote_error 5%",
	} {
		figures := tally.Tally{Unjudged: metric.Stat{N: 300, Sum: lacking[0] + lacking[1]}, UnjudgedOwn: metric.Stat{N: 100, Sum: lacking[0]}}
		if got := leftOutOfErrors(&figures); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
