package population

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/lab/result"
)

func TestARealGamesDoubtsAreCountedAndItsFailureNamesTheLinks(t *testing.T) {
	const toml = "players = 1\nduration = '1s'\nbudgets = ['up_kbps <= 100']"
	play := func(failure error) (*Results, error) {
		s, standIn := must(scenario.Parse("test", []byte(toml))), must(must(scenario.Parse("test", []byte(toml))).Plan())
		must(s.ForRealGame("game", plan.RealGame{Server: []string{"go"}, Client: []string{"go"}}))
		options := runner.Options{Pool: jobs.NewPool(0)}
		options.RealGames = func(ctx context.Context, job *engine.Job) (*engine.Played, []string, error) {
			far := job.Plan.Players[0].Link.RoundTrip().Milliseconds() == 200
			job.Plan = standIn
			played, err := engine.Play(ctx, job, nil)
			if far {
				return played, []string{"The machine was busy."}, cmp.Or(err, failure)
			}
			return played, nil, err
		}
		sessions := must(Reading{}.Read(t.Context(), strings.NewReader("rtt_ms\n20\n200\n")))
		work := must(must(sessions.Jobs(must(grid.New(t.Context(), s, nil, "")), 6, nil, options)).Open(t.TempDir(), jobs.Shard{}))
		defer work.Close()
		done, err := work.Do(t.Context(), options.Pool, nil)
		if err != nil {
			return nil, err
		}
		return ResultsOf(must(grid.Read(done)))
	}
	// Half of the first six matches are far, and none of the six under the ping limit.
	if doubts := must(play(nil)).Doubts; len(doubts) != 1 || !strings.Contains(doubts[0], "3 of the 6 matches") || !strings.Contains(doubts[0], "busy") {
		t.Errorf("got the doubts %q", doubts)
	}
	if _, err := play(errors.New("it crashed")); err == nil || err.Error() != "with round trips of 200 ms: it crashed" {
		t.Errorf("got the error %v", err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Half of the sessions are under the limit, so a quarter of the matches of two are too.
func TestAMatchUnderAPingLimitIsPlayedOnce(t *testing.T) {
	var played atomic.Int64
	options := runner.Options{Pool: jobs.NewPool(0), Outcome: func(int, int, result.Outcome) { played.Add(1) }}
	s := must(scenario.Parse("test", []byte("players = 2\nduration = '1s'\nwarmup = '0s'\nbudgets = ['up_kbps <= 100']\n[[variant]]\nname = 'naive'")))
	sessions := must(Reading{}.Read(t.Context(), strings.NewReader("rtt_ms\n20\n200\n")))
	list := must(sessions.Jobs(must(grid.New(t.Context(), s, nil, "")), 200, []time.Duration{100 * time.Millisecond}, options))
	work := must(list.Open(t.TempDir(), jobs.Shard{}))
	defer work.Close()
	limit := must(ResultsOf(must(grid.Read(must(work.Do(t.Context(), options.Pool, nil)))))).Points[0].Variants[0].Limits[0]
	if n := played.Load(); n < 400-65 || n > 400-35 || limit.Players != 400 {
		t.Errorf("%d matches were played, and %d players judged under the limit; want about 350, and 400", n, limit.Players)
	}
}
