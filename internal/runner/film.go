package runner

import (
	"context"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/scenario"
)

// Film plays the matches of some clips again, as far as those reach, and stores what it films in them.
// The clips are in order of seed.
func Film(ctx context.Context, s *scenario.Scenario, options Options, clips []film.Clip) error {
	options.Record, options.Telemetry = nil, nil
	r, err := newRun(s, options)
	if err != nil {
		return err
	}
	var bySeed [][]film.Clip
	for rest := clips; len(rest) > 0; {
		n := slices.IndexFunc(rest, func(c film.Clip) bool { return c.Seed != rest[0].Seed })
		if n < 0 {
			n = len(rest)
		}
		bySeed, rest = append(bySeed, rest[:n]), rest[n:]
	}
	takes := make([][][]film.Take, len(r.plan.Variants))
	for variant := range takes {
		takes[variant] = make([][]film.Take, len(bySeed))
	}
	reach := func(clips []film.Clip) time.Duration { return r.plan.Warmup + film.Reach(clips) }
	for _, clips := range bySeed {
		r.meter.Total += reach(clips) * time.Duration(len(takes))
	}
	err = r.Pool.Each(ctx, len(takes)*len(bySeed), func(ctx context.Context, n int) error {
		variant, i := n/len(bySeed), n%len(bySeed)
		job := r.newJob(variant, bySeed[i][0].Seed, reach(bySeed[i]))
		job.Clips = bySeed[i]
		played, err := r.play(ctx, job)
		if err == nil {
			takes[variant][i] = played.Takes
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, ofVariant := range takes {
		for i, take := range slices.Concat(ofVariant...) {
			clips[i].Takes = append(clips[i].Takes, take)
		}
	}
	return nil
}
