package player

import (
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/link"
)

func TestAClipIsMarkedWithTheHitchesOfItsOwnSeed(t *testing.T) {
	const text = `seeds = 3
event = [{ name = "stutter", at = "1s", for = "100ms", every = "2s", random = true, hitch = true }]`
	s, err := scenario.Parse("random.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	p, err := s.Plan()
	if err != nil {
		t.Fatal(err)
	}
	if shared := eventMarks(p); len(shared) != 1 || shared[0].From != time.Second {
		t.Errorf("the marks of all seeds are %v, want only the first start", shared)
	}
	clip, warm := film.Clip{Seed: 3, From: 10 * time.Second, To: 20 * time.Second}, link.Time(p.Warmup)
	var want []eventMark
	for _, hitch := range p.ForSeed(3).Players[0].Hitches {
		if from, to := hitch.From.Sub(warm), hitch.To.Sub(warm); to > clip.From && from < clip.To {
			want = append(want, eventMark{Name: "stutter, seed 3", From: from, To: to})
		}
	}
	if got := drawnMarks(p, []film.Clip{clip}); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
