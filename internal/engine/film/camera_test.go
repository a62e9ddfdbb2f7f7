package film_test

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/engine/quic"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/result"
)

func TestMain(m *testing.M) {
	quic.ServeChild()
	os.Exit(m.Run())
}

// track is the rows of the tables of a packed clip's first viewer.
type track struct{ frames, ghosts, truths, corrections, packets, marks [][]int64 }

func unpack(t *testing.T, clip film.PackedClip) (tr track) {
	t.Helper()
	packed, err := zlib.NewReader(bytes.NewReader(clip))
	if err != nil {
		t.Fatal(err)
	}
	in := bufio.NewReader(packed)
	number := func() int64 {
		n, err := binary.ReadVarint(in)
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	for _, table := range []*[][]int64{&tr.frames, &tr.ghosts, &tr.truths, &tr.corrections, &tr.packets, &tr.marks} {
		width := number()
		*table = make([][]int64, number())
		for range width {
			var cell int64
			for row := range *table {
				cell += number()
				(*table)[row] = append((*table)[row], cell)
			}
		}
	}
	return tr
}

// runAndFilm runs a scenario, films clips of it, and returns its results and the size of a step.
func runAndFilm(t *testing.T, source string, clips []film.Clip) (*result.Results, float64) {
	t.Helper()
	s, err := scenario.Parse("test", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	options := runner.Options{Driver: quic.PlayInChild}
	results, err := runner.Run(t.Context(), s, options)
	if err != nil {
		t.Fatal(err)
	}
	if err := runner.Film(t.Context(), s, options, clips); err != nil {
		t.Fatal(err)
	}
	p, _ := s.Plan()
	for i := range clips { // one at a time, so that none is dropped to fit a page
		developed, _, err := film.Develop(p, clips[i:i+1])
		if err != nil {
			t.Fatal(err)
		}
		clips[i] = developed[0]
	}
	return results, film.SceneOf(p, p.Variants[0]).Step
}

const threeWays = `
duration = "4s"
seeds = 2
players = 2
link = { rtt = "100ms", jitter = "20ms", loss = "5%" }
variant = [{ model = "predicted" }, { model = "rollback" }, { name = "quic", model = "predicted", transport = "quic-stream" }]`

func TestTheFilmShowsWhatTheRunMeasured(t *testing.T) {
	clips := []film.Clip{{Seed: 1, To: 4 * time.Second, Viewers: []int{1}}, {Seed: 2, To: 4 * time.Second, Viewers: []int{1}}}
	results, step := runAndFilm(t, threeWays, clips)
	for i, v := range results.Variants {
		var frames, errors, worst float64
		for _, clip := range clips {
			tr := unpack(t, clip.Packed[i])
			for _, truth := range tr.truths {
				drawn := tr.frames[slices.IndexFunc(tr.frames, func(f []int64) bool { return f[0] == truth[0] })]
				if truth[4] == 1 { // p2's numbers follow the time and p1's
					frames, errors = frames+1, errors+step*math.Hypot(float64(drawn[5]-truth[5]), float64(drawn[6]-truth[6]))
				}
			}
			for _, c := range tr.corrections {
				worst = max(worst, step*math.Hypot(float64(c[3]-c[1]), float64(c[4]-c[2])))
			}
		}
		// Rounding both ends to a step moves a distance by at most √2 steps.
		own, correction := v.Players[1].Metrics["own_error"].Spread, v.Players[1].Metrics["correction"].Spread
		if frames != float64(own.N) || math.Abs(errors/frames-own.Mean) > math.Sqrt2*step || math.Abs(worst-correction.Max) > math.Sqrt2*step {
			t.Errorf("%s: the film has %v frames, a mean error of %v and a correction of %v; the run had %d, %v and %v",
				v.Name, frames, errors/frames, worst, own.N, own.Mean, correction.Max)
		}
	}
}

func TestAMatchThatStopsAtItsLastClipHasTheSameFilm(t *testing.T) {
	early := film.Clip{Seed: 2, From: time.Second, To: 2 * time.Second, Viewers: []int{0, 1}}
	alone, followed := []film.Clip{early}, []film.Clip{early, {Seed: 2, From: 3 * time.Second, To: 4 * time.Second, Viewers: []int{0}}}
	runAndFilm(t, threeWays, alone)
	runAndFilm(t, threeWays, followed)
	if len(alone[0].Packed) != 3 || !slices.EqualFunc(alone[0].Packed, followed[0].Packed, slices.Equal) {
		t.Error("the clips differ")
	}
}

func TestAClipIsTheSameThoughTheFramesBeforeItWentUnjudged(t *testing.T) {
	late := film.Clip{Seed: 1, From: 12 * time.Second, To: 16 * time.Second, Viewers: []int{0, 1}}
	for _, game := range []string{
		`game.name = "arena"`,
		`game.name = "rts"`,
		"players = 6\nframe_rate = 47\nvariant = [{ model = 'reconciled', snapshot_budget = '80B', snapshot_rate = 10 }]",
	} {
		source := "duration = '17s'\nlink = { rtt = '300ms', jitter = '20ms', loss = '5%' }\n" + game
		alone, watched := []film.Clip{late}, []film.Clip{late, {Seed: 1, To: late.From, Viewers: late.Viewers}}
		runAndFilm(t, source, alone)
		runAndFilm(t, source, watched)
		if !slices.EqualFunc(alone[0].Packed, watched[0].Packed, slices.Equal) {
			t.Errorf("with %s the clips differ", game)
		}
	}
}

func TestAClipThatStartsInAHitchHasTheFrozenPictureAndThePacketsFates(t *testing.T) {
	clips := []film.Clip{{Seed: 1, From: 2 * time.Second, To: 4 * time.Second, Viewers: []int{0}}}
	runAndFilm(t, `
duration = "5s"
link.delay = "30ms"
variant = [{ model = "naive" }]
event = [
  { name = "hitch", at = "1s", for = "1500ms", hitch = true },
  { name = "outage", at = "3s", for = "200ms", link.loss = "100%" },
  { name = "detour", at = "3500ms", for = "200ms", link.delay = "90ms" },
]`, clips)
	tr := unpack(t, clips[0].Packed[0])
	if first := tr.frames[0][0]; first > -1e6 || first < -1.05e6 {
		t.Errorf("the first frame is at %d µs, want the last before the hitch", first)
	}
	fates := map[int64]int{}
	for _, p := range tr.packets {
		flight, fate := int64(30e3), int64(0)
		if at := p[0]; at >= 1e6 && at < 1.2e6 {
			fate = 2
		} else if at >= 1.5e6 && at < 1.7e6 {
			flight, fate = 90e3, 1
		}
		fates[fate]++
		if p[1] != flight || p[3] != fate {
			t.Errorf("packet %v, want %d µs and fate %d", p, flight, fate)
		}
	}
	// A fifth of a second holds 12 inputs and 4 snapshots.
	if fates[1] != 16 || fates[2] != 16 {
		t.Errorf("%d are late and %d lost", fates[1], fates[2])
	}
}

func TestTheBallOnFilmIsAsFarFromItsGhostAsTheRunMeasured(t *testing.T) {
	clips := []film.Clip{{Seed: 1, To: 2 * time.Second, Viewers: []int{0}}}
	results, step := runAndFilm(t, `
duration = "2s"
seeds = 1
players = 2
game.name = "soccer"
link = { rtt = "100ms", jitter = "10ms" }
variant = [{ model = "reconciled" }, { name = "all", model = "reconciled", predict = "all" }, { model = "rollback" }]`, clips)
	for i, v := range results.Variants {
		var frames, errors float64
		tr := unpack(t, clips[0].Packed[i])
		for _, truth := range tr.truths {
			drawn := tr.frames[slices.IndexFunc(tr.frames, func(f []int64) bool { return f[0] == truth[0] })]
			if truth[7] == 1 { // the ball's numbers follow the time and two cars'
				frames, errors = frames+1, errors+step*math.Hypot(float64(drawn[8]-truth[8]), float64(drawn[9]-truth[9]))
			}
		}
		want := v.Players[0].Metrics["object_error"].Spread
		if frames != float64(want.N) || math.Abs(errors/frames-want.Mean) > math.Sqrt2*step || i == 0 && want.Mean < 1 {
			t.Errorf("%s: the film has %v frames and a mean error of %v; the run had %d and %v", v.Name, frames, errors/frames, want.N, want.Mean)
		}
	}
}
