package judge

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

func TestAPressIsTimedOnlyIfTheBracketsAgreeOnItsFrame(t *testing.T) {
	// The press runs in tick 10. Frame n comes at 10n ms, and shows tick n - 5, give or take its bracket.
	for name, c := range map[string]struct {
		older, newer  int64
		guessed       bool
		timed, latest int64
	}{
		"exact":           {timed: 1},
		"may be older":    {older: 3, latest: 180_000},
		"may be newer":    {newer: 1, latest: 150_000},
		"tick is a guess": {guessed: true, latest: 150_000},
	} {
		r := tally.NewRecorder(2, 0, time.Second, 1)
		j := New(Config{Recorder: r, Paces: make([]Pace, 2)})
		j.Pressed(runner, 0, true)
		j.Sampled(runner, 1, 0)
		j.Applied(10, &Move{Player: runner, Input: 1, Source: 1})
		if c.guessed {
			j.Guessed(runner, 0)
		}
		for n := range int64(30) {
			j.Drew(viewer, &Frame{
				At: link.Time(10*n) * ms, Drawn: []Sighting{{Player: runner, Tick: Tick(n - 5)}}, Brackets: []Bracket{{n - 5 - c.older, n - 5 + c.newer}},
			})
		}
		j.Finish(300 * ms)
		stats := &r.Players[viewer]
		delay, share, latest := &stats[metric.RemoteDelay], stats[metric.PressesTimed], r.Untimed[viewer][tally.RemoteDelaySpike]
		if delay.N != c.timed || delay.Sum+delay.Unknown.Sum != 150_000 || share.Sum != c.timed || share.N != 1 || latest.Sum != c.latest || stats[metric.RemoteUnseen].Sum != 0 {
			t.Errorf("%s: the delay is %+v, %d of %d are timed, and the latest is %d", name, delay, share.Sum, share.N, latest.Sum)
		}
	}
}
