package judge

import (
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

const (
	viewer, runner = 0, 1
	tick           = 10 * time.Millisecond
	ms             = link.Time(time.Millisecond)
)

// stride is the runner's movement for each input. It is 7 units long.
var stride = Vector{2, 3, 6}

func after(strides float64) Point { return Point{stride.Times(strides), 1} }

// track is a match of a second at 100 ticks a second, written by hand. The viewer stands at the origin.
type track struct {
	*History
	now link.Time
	// ran is the runner's newest input that the authority has run.
	ran Input
}

func newTrack() *track {
	j := New(Config{Recorder: tally.NewRecorder(2, 0, time.Second, 1), Paces: slices.Repeat([]Pace{{Tick: float64(tick), Step: float64(tick)}}, 2)})
	return &track{History: NewHistory(j, HistoryConfig{TickRate: 100, Start: []Point{after(0), after(0)}, InputGaps: []time.Duration{tick, tick}})}
}

// step lets a tick pass, in which the runner samples an input and the authority runs all theirs up to one.
func (t *track) step(upTo Input) {
	t.now = t.now.Add(tick)
	t.Sampled(runner, Input(t.now/link.Time(tick)), 0)
	for t.ran < upTo {
		t.ran++
		t.Ran(&Move{Player: runner, Input: t.ran, Source: t.ran, After: after(float64(t.ran))})
	}
	t.Ticked(t.now, []Point{after(0), after(float64(t.ran))})
}

// draw shows the viewer the runner, in a frame that stands for a moment and has data for another.
func (t *track) draw(at link.Time, drawn Point, clock, shown float64) {
	t.Drew(viewer, &StatedFrame{Frame: Frame{At: at, Drawn: []Sighting{{Point: after(0)}, {Player: runner, Point: drawn, Tick: Tick(shown)}}, Shown: shown}, Clock: clock})
}

func (t *track) figure(id metric.ID) metric.Stat { return t.Recorder.Players[viewer][id] }

func wantSamples(t *testing.T, got metric.Stat, n, least, most int64) {
	t.Helper()
	if got.N != n || got.Min != least || got.Max != most {
		t.Errorf("%d samples from %d to %d, want %d from %d to %d", got.N, got.Min, got.Max, n, least, most)
	}
}

func TestErrorIsTheDistanceInThreeDimensionsToTheNewestInput(t *testing.T) {
	k := newTrack()
	for n := 1; n <= 50; n++ {
		k.step(Input(n - 3)) // the authority is three inputs behind the hands, and the screen two more
		k.draw(k.now, after(float64(n-5)), 0, float64(n))
	}
	k.Finish(k.now)
	wantSamples(t, k.figure(metric.RemoteError), 47, 5*7000, 5*7000) // the last three inputs never ran
	wantSamples(t, k.figure(metric.OwnError), 50, 0, 0)
}

func TestSteadyRunningHasNoJumpAtUnevenFrames(t *testing.T) {
	k := newTrack()
	for _, at := range []link.Time{31 * ms, 34 * ms, 59 * ms, 60 * ms, 112 * ms, 127 * ms} {
		for k.now.Add(tick) <= at {
			k.step(k.ran + 1)
		}
		moment := float64(at)/float64(tick) - 2
		k.draw(at, after(moment), moment, moment)
	}
	k.Finish(k.now)
	wantSamples(t, k.figure(metric.RemoteJump), 5, 0, 0)
	if frozen := k.figure(metric.Frozen); frozen.N != 6 || frozen.Sum != 0 {
		t.Errorf("%d of %d frames are frozen", frozen.Sum, frozen.N)
	}
}

func TestAHaltAndALeapOfTheAuthorityAreJumps(t *testing.T) {
	k := newTrack()
	for n, ran := range []Input{1, 2, 2, 2, 2, 6, 7} {
		k.step(ran)
		k.draw(k.now, after(float64(ran)), float64(n+1), float64(n+1))
	}
	k.Finish(k.now)
	jumps := k.figure(metric.RemoteJump)
	wantSamples(t, jumps, 6, 0, 3*7000)
	if jumps.Sum != (1+1+1+3)*7000 {
		t.Errorf("the jumps add up to %d, want three halts of a stride and a leap of three", jumps.Sum)
	}
}

func TestARespawnIsNeitherAnErrorNorAJump(t *testing.T) {
	k := newTrack()
	k.step(1)
	k.draw(k.now, after(1), 1, 1)
	k.step(2)
	k.draw(k.now, Point{Vector{X: 900}, 3}, 2, 2)
	k.Finish(k.now)
	wantSamples(t, k.figure(metric.RemoteError), 1, 0, 0)
	wantSamples(t, k.figure(metric.RemoteJump), 0, 0, 0)
}

func TestAFreezeLastsFromItsFirstFrozenFrameToTheNextPicture(t *testing.T) {
	k := newTrack()
	for _, frame := range []struct{ at, shown link.Time }{{10, 1}, {14, 1}, {23, 1}, {50, 1}, {95, 9}} {
		k.draw(frame.at*ms, after(0), 0, float64(frame.shown))
	}
	k.Finish(k.now)
	spikes := k.Recorder.Spikes[tally.FreezeSpike]
	if k.figure(metric.Frozen).Sum != 2 || len(spikes) != 1 || spikes[0].At != 23*time.Millisecond || spikes[0].Value != 72_000 {
		t.Errorf("%d frozen frames, and spikes %+v", k.figure(metric.Frozen).Sum, spikes)
	}
}

func TestAPressIsShownWithTheTickThatRanIt(t *testing.T) {
	k := newTrack()
	k.Pressed(runner, 3*ms, true) // it is in input 1, which tick 3 runs
	for n := range 6 {
		k.step(Input(n - 1))
		k.draw(k.now+2*ms, after(0), 0, float64(n)) // a tick behind
	}
	k.Finish(k.now)
	wantSamples(t, k.figure(metric.RemoteDelay), 1, 39_000, 39_000)
}

func TestAShotInALostInputIsUnseen(t *testing.T) {
	k := newTrack()
	k.Pressed(runner, 3*ms, false)
	k.step(0)
	k.ran = 1 // lost
	k.step(2)
	k.draw(k.now, after(2), 2, 2)
	k.Finish(k.now)
	if unseen := k.figure(metric.RemoteUnseen); unseen.N != 1 || unseen.Sum != 1 || k.figure(metric.RemoteDelay).N != 0 {
		t.Errorf("got %+v", unseen)
	}
}

func TestAHaltThatTheAuthoritySharesIsAFreeze(t *testing.T) {
	// The authority runs no input of the runner's in ticks 21 to 20 + halt, and the screen is two ticks behind it.
	for halt, frozen := range map[int]int64{1: 0, 30: 29} {
		k := newTrack()
		var ran []Input
		for n := 1; n <= 80; n++ {
			upTo := Input(n)
			if n > 20 && n <= 20+halt {
				upTo = 20
			}
			k.step(upTo)
			if ran = append(ran, upTo); n > 2 {
				k.draw(k.now, after(float64(ran[n-3])), float64(n-2), float64(n-2))
			}
		}
		k.Finish(k.now)
		if got := k.figure(metric.Frozen).Sum; got != frozen {
			t.Errorf("a halt of %d ticks froze %d frames, want %d", halt, got, frozen)
		}
		wantSamples(t, k.figure(metric.ViewAge), 78, 20_000, 20_000)
	}
}
