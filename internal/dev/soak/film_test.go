package soak

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

// filmsTheSameFromCheckpoints films the middle and the end of a match from checkpoints, and again from its start.
func filmsTheSameFromCheckpoints(ctx context.Context, s *scenarios.Scenario, p *plan.Plan, want []byte) error {
	var options match.Options
	extras := engine.ExtrasOf(&options)
	extras.Checkpoints = &engine.Checkpoints{Interval: (p.Warmup + p.Duration) / 5}
	results, err := match.Run(ctx, s, options)
	if err != nil {
		return err
	}
	viewers := slices.Compact([]int{0, len(p.Players) - 1})
	resumed := []film.Clip{
		{Seed: p.Seed, From: p.Duration / 2, To: p.Duration * 3 / 4, Viewers: viewers},
		{Seed: p.Seed, From: p.Duration * 9 / 10, To: p.Duration, Viewers: viewers},
	}
	replayed := slices.Clone(resumed)
	err = errors.Join(
		engine.Film(ctx, (*scenario.Scenario)(s), engine.Options{Extras: *extras}, resumed),
		engine.Film(ctx, (*scenario.Scenario)(s), engine.Options{}, replayed))
	if !reflect.DeepEqual(resumed, replayed) {
		return errors.Join(err, errors.New("the film from checkpoints is not the film from the start"))
	}
	if got, _ := json.Marshal(results); !bytes.Equal(got, want) {
		return errors.Join(err, errors.New("checkpoints, or filming from them, changed the results"))
	}
	return err
}

func TestEveryBuiltInScenarioFilmsTheSameFromCheckpoints(t *testing.T) {
	for _, name := range []string{"bugs", "compare", "duel", "outage", "royale", "rts", "soccer"} {
		t.Run(name, func(t *testing.T) {
			s, err := scenarios.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			err = s.Set("seeds", "1")
			if name != "outage" {
				err = errors.Join(err, s.Set("duration", "4s"))
			}
			if name == "royale" {
				err = errors.Join(err, s.Set("players", "9"), s.Set("game.size", "4000"))
			}
			p, planErr := (*scenario.Scenario)(s).Plan()
			results, runErr := match.Run(t.Context(), s, match.Options{})
			if err := errors.Join(err, planErr, runErr); err != nil {
				t.Fatal(err)
			}
			want, _ := json.Marshal(results)
			if err := filmsTheSameFromCheckpoints(t.Context(), s, p, want); err != nil {
				t.Error(err)
			}
		})
	}
}

// An order that is given in a hitch is reported only when the hitch ends, long after its clip.
func TestAClipDoesNotDependOnThoseAfterIt(t *testing.T) {
	const text = `
duration = "6s"
players = 2
game = { name = "rts", units = 8 }
event = [{ at = "0s", for = "5s", hitch = true }]
variant = [{ model = "naive" }]`
	s, err := scenario.Parse("hitch.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	first := film.Clip{Seed: 1, To: 4 * time.Second, Viewers: []int{0, 1}}
	alone, followed := []film.Clip{first}, []film.Clip{first, {Seed: 1, From: 5 * time.Second, To: 6 * time.Second, Viewers: []int{0}}}
	if err := errors.Join(engine.Film(t.Context(), s, engine.Options{}, alone), engine.Film(t.Context(), s, engine.Options{}, followed)); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(alone[0], followed[0]) {
		t.Error("a later clip changed the first")
	}
}
