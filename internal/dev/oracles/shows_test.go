package oracles

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/gamegen"
)

// showing returns a game that prints `shows`, as a tick or as a time, and names its test.
func showing(c gamegen.Case, ticks bool) (string, gamegen.Game) {
	c.Shows, c.Ticks = gamegen.ShowsMoment, ticks
	if ticks {
		return c.Name + " in ticks", c.Game
	}
	return c.Name + " in seconds", c.Game
}

func TestOracleJ8ShowsTimesEveryPressToItsFrame(t *testing.T) {
	// One press that is a frame late moves the mean by more than this.
	const rounding = 0.005
	for i, c := range cases("outage", "strafe-blind", "extrap-smooth", "rollback-far") {
		if i%8 == 0 {
			c.Players = 3
		}
		name, g := showing(c, i%2 == 1)
		t.Run(fmt.Sprintf("%s for %d", name, g.Players), func(t *testing.T) {
			got, truth := judge(t, g, seedOf(c.Name, 8))
			delays := truth.RemoteDelays()
			got.Metrics.wantNear(t, remoteDelay+".n", float64(len(delays)), 0)
			got.Metrics.wantNear(t, remoteDelay+".mean", delays.Mean(), rounding)
			got.Metrics.wantNear(t, remoteDelay+".min", slices.Min(delays), rounding)
			got.Metrics.wantNear(t, remoteDelay+".max", slices.Max(delays), rounding)
		})
	}
}

func TestOracleJ8AScreenThatLiesAboutShowsIsCaught(t *testing.T) {
	liars := []string{"human", "stopgo", "quake-3d", "car", "strafe-human", "far"}
	if testing.Short() {
		liars = liars[:1]
	}
	for i, liar := range liars {
		name, g := showing(gamegen.Case{Name: liar, Game: gamegen.Named(liar)}, i%2 == 1)
		t.Run(name, func(t *testing.T) {
			honest, _ := judge(t, g, seedOf(liar, 9))
			g.Shows = gamegen.ShowsNewest
			got, truth := judge(t, g, seedOf(liar, 9))
			got.Metrics.wantNear(t, remoteDelay+".mean", truth.RemoteDelays().Mean(), milliseconds(g.Step()))
			got.Metrics.wantNear(t, "view_age_ms.mean", truth.ViewAges().Mean(), 10)
			accuses := func(note string) bool { return strings.Contains(note, "shows") && !slices.Contains(honest.Notes, note) }
			if !slices.ContainsFunc(got.Notes, accuses) {
				t.Errorf("the notes are %q, want one about shows that an honest screen does not get", got.Notes)
			}
		})
	}
}

// Its stated moments come in steps, but its picture does not, so it has none of a snapping screen's allowance.
func TestAGuessingScreenThatStatesItsMomentsFreezesOnceItGivesUp(t *testing.T) {
	g := gamegen.Default()
	g.Duration, g.Body, g.Remote, g.Shows, g.Outage = 15*time.Second, gamegen.Car, gamegen.Bridge, gamegen.ShowsMoment, 600*time.Millisecond
	got, truth := judge(t, g, 1)
	truth.Frames = slices.DeleteFunc(truth.Frames, func(f gamegen.Frame) bool { return f.Screen != "p1" })
	got.Players[0].Metrics.wantNear(t, "frozen_pct", truth.StillPct(), 0.5)
}
