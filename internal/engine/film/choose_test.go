package film_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func planOf(t *testing.T, source string) *plan.Plan {
	t.Helper()
	s, err := scenario.Parse("test", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	p, err := s.Plan()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTheFirstMomentsAreFilmedAndALongerMatchAddsNothing(t *testing.T) {
	for _, players := range []int{4, 32, 256} {
		for _, duration := range []time.Duration{time.Minute, time.Hour} {
			p := planOf(t, fmt.Sprintf("players = %d\nduration = \"%.0fs\"\n[[variant]]\nmodel = \"reconciled\"", players, duration.Seconds()))
			var moments []film.Moment
			for i := range 200 {
				moments = append(moments, film.Moment{Seed: 1, At: duration - time.Duration(i+1)*duration/201, Viewer: (players - 1 + i) % players})
			}
			clips, screenTime := film.Choose(p, moments), time.Duration(0)
			for _, c := range clips {
				screenTime += (c.To - c.From) * time.Duration(len(c.Viewers))
			}
			if numbers := screenTime.Seconds() * 60 * 3 * float64(players); numbers > film.Budget || screenTime > film.MaxFilmed*time.Duration(min(players, film.MaxViewers)) {
				t.Errorf("%d players for %v: %v of screens, with %.0f numbers", players, duration, screenTime, numbers)
			}
			if clips[0].From != 0 || clips[0].To < film.Opening {
				t.Errorf("%d players for %v: the opening is %+v", players, duration, clips[0])
			}
			for i, m := range moments[:15] {
				if !slices.ContainsFunc(clips, func(c film.Clip) bool { return c.Shows(m) }) {
					t.Errorf("%d players for %v: moment %d is not on film", players, duration, i)
				}
			}
		}
	}
}

func TestEachGroupHasAViewerBeforeAnyHasTwo(t *testing.T) {
	p := planOf(t, "[[player]]\nname = \"near\"\ncount = 20\n[[player]]\nname = \"far\"")
	if viewers := film.Choose(p, nil)[0].Viewers; !slices.Contains(viewers, 0) || !slices.Contains(viewers, 20) {
		t.Errorf("viewers are %v", viewers)
	}
}
