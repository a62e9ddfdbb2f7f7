package lessons

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/observer/tap"
)

// place returns where a row of frames or truths has its nth body, in units.
func (f footage) place(row []int32, n int) complex128 {
	cells := row[1+n*scene.Stride:]
	return complex(float64(cells[1])*f.Scene.Step, float64(cells[2])*f.Scene.Step)
}

// placeAt returns where a player is drawn at a time in the film.
func (f footage) placeAt(player int, at time.Duration) (place complex128) {
	for i := 0; i < f.track.Frames.Rows() && f.track.Frames.Row(i)[0] <= film.Micros(at); i++ {
		place = f.place(f.track.Frames.Row(i), player)
	}
	return place
}

func distance(a, b complex128) float64 { return math.Hypot(real(a-b), imag(a-b)) }

// longestStep returns the furthest that a player moves from one frame to the next.
func (f footage) longestStep(player int) (longest float64) {
	frames := &f.track.Frames
	for i := 1; i < frames.Rows(); i++ {
		longest = max(longest, distance(f.place(frames.Row(i-1), player), f.place(frames.Row(i), player)))
	}
	return longest
}

// longestLag returns the furthest that a player is drawn from their ring, before a time in the film.
func (f footage) longestLag(player int, before time.Duration) (longest float64) {
	truths, ring := map[int32]complex128{}, slices.Index(f.track.Ghosts.Cells, int32(player))
	for i := range f.track.Truths.Rows() {
		truths[f.track.Truths.Row(i)[0]] = f.place(f.track.Truths.Row(i), ring)
	}
	for i := range f.track.Frames.Rows() {
		frame := f.track.Frames.Row(i)
		if truth, ok := truths[frame[0]]; ok && frame[0] < film.Micros(before) {
			longest = max(longest, distance(f.place(frame, player), truth))
		}
	}
	return longest
}

// marks counts those of a kind since the film's start.
func (f footage) marks(kind tap.MarkKind) (count int) {
	for i := range f.track.Marks.Rows() {
		if row := f.track.Marks.Row(i); row[0] >= 0 && row[1] == int32(kind) {
			count++
		}
	}
	return count
}

// playersShown counts those in the last frame.
func (f footage) playersShown() (count int) {
	last := f.track.Frames.Row(f.track.Frames.Rows() - 1)
	for player := range f.Scene.Players {
		if last[1+player*scene.Stride] != 0 {
			count++
		}
	}
	return count
}

func TestEachFilmShowsWhatItsCaptionSays(t *testing.T) {
	// An avatar of the arena has a radius of 20 units, and runs 3.7 in a frame.
	const radius, frameStep, throughout = 20, 3.7, time.Hour
	captions := map[string]func(screens []footage) bool{
		"latency": func(s []footage) bool { return s[0].longestLag(0, throughout) > radius },
		"prediction": func(s []footage) bool {
			return s[0].track.Corrections.Rows() == 0 && s[1].track.Corrections.Rows() > 4
		},
		"reconciliation": func(s []footage) bool {
			const pushed = 2200 * time.Millisecond // when the pusher sets off
			corrections := &s[1].track.Corrections
			return s[0].longestLag(0, pushed) > radius && s[1].longestLag(0, pushed) < 2*frameStep &&
				corrections.Rows() > 0 && corrections.Row(0)[0] > film.Micros(pushed)
		},
		"interpolation": func(s []footage) bool {
			lag := func(screen int) float64 { return s[screen].longestLag(1, throughout) }
			return s[0].longestStep(1) > 4*frameStep && s[2].longestStep(1) < 2*frameStep && lag(2) > lag(1)+radius
		},
		"lag-compensation": func(s []footage) bool {
			verdicts := func(f footage) [2]int { return [2]int{f.marks(tap.Counted), f.marks(tap.Denied)} }
			return verdicts(s[0]) == [2]int{0, 1} && verdicts(s[1]) == [2]int{1, 0}
		},
		"peekers-advantage": func(s []footage) bool {
			// At the still, the peeker is clear of the corner on their own screen, and behind it on the holder's.
			corner, still := peeking.playback.wall.Bottom, peeking.playback.still
			return imag(s[0].placeAt(0, still)) > corner+radius && imag(s[1].placeAt(0, still)) < corner-radius/2 &&
				imag(s[1].placeAt(1, still)) == corner
		},
		"lockstep": func(s []footage) bool { return s[0].marks(tap.Obeyed) > 1 && s[1].Scene.Omitted > 0 },
		"rollback": func(s []footage) bool {
			return s[0].marks(tap.RolledBack) > 1 && s[0].longestStep(1) > 2*s[1].longestStep(1)
		},
		"relevancy": func(s []footage) bool { return s[1].playersShown() > 3*s[0].playersShown() },
		"reliability": func(s []footage) bool {
			// Both have run the same script, so the distance between them is the stream's further lag.
			still := reliability.playback.still
			return s[1].longestStep(0) > 2*s[0].longestStep(0) && distance(s[0].placeAt(0, still), s[1].placeAt(0, still)) > radius
		},
	}
	for _, l := range allLessons {
		if len(l.playback.screens) > 0 && !captions[l.id](benchOf(t, l.id).footage) {
			t.Errorf("%s: the film does not show this: %s", l.id, l.playback.watch)
		}
	}
}
