package engine

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/duel"
	"github.com/netlab/netlab/lab/link"
)

type usersGame struct{ game.Game }

// playSaving plays the first match of a scenario, and returns what was saved of it, if anything.
func playSaving(t *testing.T, text string) *savedMatch {
	own := duel.Definition()
	own.Name, own.New = "mine", func(s game.Setup) game.Game { return &usersGame{duel.Definition().New(s)} }
	s, err := scenario.Parse("test", []byte("players = 2\nwarmup = '0s'\nvariant = [{model = 'naive', tick_rate = 10}]\nframe_rate = 10\n"+text), own)
	if err != nil {
		t.Fatal(err)
	}
	checkpoints := new(Checkpoints)
	r, err := NewRun(s, Options{Extras: Extras{Checkpoints: checkpoints}})
	if err == nil {
		_, err = r.playJob(t.Context(), r.newJob(0, 1, 0))
	}
	if err != nil {
		t.Fatal(err)
	}
	found, _ := checkpoints.matches.Load(matchKey{0, 1})
	saved, _ := found.(*savedMatch)
	return saved
}

func TestAClipIsFilmedFromTheLastCheckpointBeforeIt(t *testing.T) {
	saved := playSaving(t, "duration = '130s'")
	if want := []link.Time{30e9, 60e9, 90e9}; !slices.Equal(saved.times, want) {
		t.Fatalf("checkpoints at %v, want %v", saved.times, want)
	}
	var earliest time.Duration
	job := &Job{Seed: 1, Clips: []film.Clip{{Seed: 1, From: 90 * time.Second, To: 91 * time.Second, Viewers: []int{0}}}}
	job.Progress = func(played time.Duration) { earliest = cmp.Or(earliest, played) }
	checkpoints := new(Checkpoints)
	checkpoints.matches.Store(matchKey{0, 1}, saved)
	// The clip shows packets from before its start, so the checkpoint at 90 s is too late.
	packed, err := checkpoints.film(t.Context(), job, nil)
	if err != nil || len(packed) != 1 || earliest.Truncate(time.Second) != 60*time.Second {
		t.Errorf("filmed %d clips from %v, with error %v; want one from 60 s", len(packed), earliest, err)
	}
}

func TestFilmingLeavesTheFiguresOfTheWholeMatch(t *testing.T) {
	saved := playSaving(t, "duration = '70s'")
	frames := &saved.match.recorder.Players[0][metric.OwnError]
	job := &Job{Seed: 1, Clips: []film.Clip{{Seed: 1, From: 40 * time.Second, To: 41 * time.Second, Viewers: []int{0}}}, Progress: func(time.Duration) {}}
	checkpoints := new(Checkpoints)
	checkpoints.matches.Store(matchKey{0, 1}, saved)
	if _, err := checkpoints.film(t.Context(), job, nil); err != nil || frames.N != 700 {
		t.Errorf("%d frames are counted, with error %v; want 10 a second for 70 s", frames.N, err)
	}
}

func TestCheckpointsStayWithinTheirShareOfMemory(t *testing.T) {
	saved := playSaving(t, "duration = '20m'\nseeds = 32")
	bytes := 0
	for _, c := range saved.checkpoints {
		bytes += c.Bytes
	}
	last := time.Duration(saved.times[len(saved.times)-1])
	if bytes > 16<<20 || bytes < 8<<20 || last < 17*time.Minute {
		t.Errorf("%d bytes, the last at %v; want most of 16 MiB, spread to the end", bytes, last)
	}
}

func TestSomeMatchesHaveNoCheckpoints(t *testing.T) {
	for _, text := range []string{"duration = '59s'", "duration = '60s'\nseeds = 33", "duration = '60s'\ngame.name = 'mine'"} {
		if playSaving(t, text) != nil {
			t.Errorf("%q has some", text)
		}
	}
}
