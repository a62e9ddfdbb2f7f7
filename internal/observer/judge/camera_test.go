package judge

import (
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// walk is where a player is who stands for 100 ticks and walks for 100, a unit a tick, out and back in turn.
func walk(n int) Vector {
	n = max(0, n) % 400
	return Vector{X: float64(max(0, min(100, n-100)) - max(0, n-300))}
}

// shoot is 12 s at 100 ticks and frames a second. The authority runs each input 3 ticks after it is sampled.
type shoot struct {
	// own and remote are where frame n draws the runner on their own screen and on the viewer's.
	own, remote  func(n int) Vector
	truth        func(n int) Vector
	counters     bool
	silentAtRest bool
	during       func(c *Camera, n int, at link.Time)
}

func lagging(ticks int) func(int) Vector { return func(n int) Vector { return walk(n - ticks) } }

func (s shoot) film() (own, remote *metric.Set, r *tally.Recorder) {
	r = tally.NewRecorder(2, 2*time.Second, 8*time.Second, 1)
	c := NewCamera(CameraConfig{Recorder: r})
	if s.truth == nil {
		s.truth = lagging(3)
	}
	var at link.Time
	for n := 1; n <= 1200; n++ {
		at = link.Time(n) * link.Time(tick)
		if n%100 == 1 {
			c.Pressed(runner, at-4*ms, false)
		}
		if s.during != nil {
			s.during(c, n, at)
		}
		c.Moved(viewer, at, Vector{})
		if !s.silentAtRest || n == 1 || s.truth(n) != s.truth(n-1) {
			c.Moved(runner, at, s.truth(n))
		}
		if s.counters {
			c.Sampled(runner, Input(n))
			c.Ran(runner, Input(n-3))
		}
		c.Drew(runner, at, []Point{{Life: 1}, {s.own(n), 1}}, false)
		drawn := []Point{{Life: 1}, {}}
		if s.remote != nil {
			drawn[runner] = Point{s.remote(n), 1}
		}
		c.Drew(viewer, at, drawn, false)
	}
	c.Finish(at)
	return &r.Players[runner], &r.Players[viewer], r
}

func TestACameraTimesStartsFromRestAndFindsErrorsByTheCounters(t *testing.T) {
	for _, lag := range []int{4, 17, 90, 140} { // the longer ones outlast the rest before a press
		own, remote, r := shoot{own: lagging(0), remote: lagging(lag), counters: true}.film()
		wantSamples(t, own[metric.InputDelay], 4, 4000, 4000)
		wantSamples(t, remote[metric.RemoteDelay], 4, int64(4+10*lag)*1000, int64(4+10*lag)*1000)
		wantSamples(t, own[metric.OwnError], 800, 0, 0)
		wantSamples(t, remote[metric.RemoteJump], 800, 0, 0)
		if got := remote[metric.RemoteError].Max; got != int64(min(lag, 100))*1000 || r.PressesTimed.N != 8 || remote[metric.Frozen].Sum != 0 {
			t.Errorf("lag %d: remote error %d, %d presses, %d frozen frames", lag, got, r.PressesTimed.N, remote[metric.Frozen].Sum)
		}
	}
}

// A game that prints a release on its next frame has taken its last step a frame or two before.
func TestAStopJustBeforeItsReleaseIsNoSignOfALateScreen(t *testing.T) {
	early := func(n int) Vector {
		leg := func(start int) float64 { return max(0, min(100, 1.04*float64(n%400-start))) }
		return Vector{X: leg(100) - leg(300)}
	}
	own, _, _ := shoot{own: early}.film()
	wantSamples(t, own[metric.InputDelay], 4, 4000, 4000)
}

func TestPressesInQuickSuccessionAreOneStart(t *testing.T) {
	ramp := func(c *Camera, n int, at link.Time) {
		if n%200 >= 101 && n%200 < 115 {
			c.Pressed(runner, at, false)
		}
	}
	for _, counters := range []bool{false, true} {
		own, remote, _ := shoot{own: lagging(9), remote: lagging(9), during: ramp, counters: counters}.film()
		wantSamples(t, own[metric.InputDelay], 4, 94_000, 94_000)
		wantSamples(t, remote[metric.RemoteDelay], 4, 94_000, 94_000)
	}
}

func TestAPlayerAtRestFreezesNoScreen(t *testing.T) {
	// gliding slows by a tenth each tick, and so never quite stops.
	gliding := []Vector{{}}
	for n := 1; n <= 1200; n++ {
		gliding = append(gliding, gliding[n-1].plus(walk(n).minus(gliding[n-1]).times(0.1)))
	}
	for name, s := range map[string]shoot{
		"silent authority": {remote: lagging(9), silentAtRest: true},
		"rounded glide": {
			truth:  func(n int) Vector { return gliding[n] },
			remote: func(n int) Vector { return Vector{X: math.Round(100*gliding[max(0, n-6)].X) / 100} },
		},
	} {
		s.own = lagging(0)
		if _, remote, _ := s.film(); remote[metric.Frozen].Sum != 0 || remote[metric.Frozen].N != 800 {
			t.Errorf("%s: %d of %d frames are frozen", name, remote[metric.Frozen].Sum, remote[metric.Frozen].N)
		}
	}
}

// warpAt returns a walk that leaps far aside at a tick, as it is so many ticks later, and the authority's word of that.
func warpAt(leap int) (warped func(ticks int) func(int) Vector, warp func(*Camera, int, link.Time)) {
	warped = func(ticks int) func(int) Vector {
		return func(n int) Vector {
			return walk(n - ticks).plus(Vector{Y: float64(min(1, max(0, n-ticks-leap+1)) * 5000)})
		}
	}
	return warped, func(c *Camera, n int, at link.Time) {
		if n == leap+3 {
			c.Warped(runner, at)
		}
	}
}

func TestAPredictedWarpIsNotTakenForAStart(t *testing.T) {
	warped, warp := warpAt(850)
	own, _, _ := shoot{own: warped(0), truth: warped(3), during: warp}.film()
	wantSamples(t, own[metric.InputDelay], 3, 4000, 4000) // the fourth start is in the warp's shadow
}

func TestAStartIsTimedAlongAnyAxis(t *testing.T) {
	for _, axis := range []Vector{{Y: 1}, {Z: 1}} {
		along := func(ticks int) func(int) Vector {
			return func(n int) Vector { return axis.times(walk(n - ticks).X) }
		}
		own, remote, _ := shoot{own: along(0), truth: along(3), remote: along(9)}.film()
		wantSamples(t, own[metric.InputDelay], 4, 4000, 4000)
		wantSamples(t, remote[metric.RemoteDelay], 4, 94_000, 94_000)
	}
}

func TestAFrameWaitsForAnInputThatIsSecondsOnItsWay(t *testing.T) {
	const late = 150
	count := func(c *Camera, n int, at link.Time) {
		c.Sampled(runner, Input(n))
		c.Moved(runner, at, walk(n-late))
		c.Ran(runner, Input(n-late))
	}
	own, _, r := shoot{own: lagging(0), truth: lagging(late), during: count}.film()
	wantSamples(t, own[metric.OwnError], 800, 0, 0)
	if r.Unjudged.Sum != 0 {
		t.Errorf("%d positions are not judged", r.Unjudged.Sum)
	}
}

func TestBobbingAndSettlingAreNoStart(t *testing.T) {
	var smoothed Vector
	own, _, _ := shoot{remote: lagging(9), own: func(n int) Vector {
		smoothed.X += (walk(n-6).X - smoothed.X) / 8
		smoothed.Z = 2 * math.Sin(float64(n)/20)
		return smoothed
	}}.film()
	wantSamples(t, own[metric.InputDelay], 4, 64_000, 64_000)
	wantSamples(t, own[metric.OwnError], 0, 0, 0)
}

func TestAScreenThatStepsJumpsAndOneThatHaltsFreezes(t *testing.T) {
	_, stepping, _ := shoot{own: lagging(0), remote: func(n int) Vector { return walk(n - 10 - n%4) }}.film()
	if got := stepping[metric.RemoteJump].Max; got != 3000 {
		t.Errorf("a step of four ticks jumps by %d, want 3 units", got)
	}
	_, halting, r := shoot{own: lagging(0), remote: func(n int) Vector {
		if n > 540 && n <= 560 {
			return walk(530)
		}
		return walk(n - 10)
	}}.film()
	if jump, frozen := halting[metric.RemoteJump].Max, halting[metric.Frozen].Sum; jump != 20_000 || frozen != 20 || r.Spikes[tally.FreezeSpike][0].Value != 200_000 {
		t.Errorf("a halt of 20 frames gave a jump of %d, %d frozen frames and %+v", jump, frozen, r.Spikes[tally.FreezeSpike])
	}
}

func TestAScreenIsNotFrozenWhileItDrawsAnyOtherPlayerMoving(t *testing.T) {
	// Players 1 and 2 both run, and the viewer's screen has one of them stuck.
	for _, stuck := range []int{1, 2} {
		r := tally.NewRecorder(3, 2*time.Second, time.Second, 1)
		c := NewCamera(CameraConfig{Recorder: r})
		for n := range 500 {
			at, place := link.Time(n)*link.Time(tick), Vector{X: float64(n)}
			c.Moved(1, at, place)
			c.Moved(2, at, place)
			drawn := []Point{{Life: 1}, {place, 1}, {place, 1}}
			drawn[stuck].X = min(place.X, 250)
			c.Drew(viewer, at, drawn, false)
		}
		c.Finish(5000 * ms)
		if frozen := r.Players[viewer][metric.Frozen]; frozen.N != 100 || frozen.Sum != 0 {
			t.Errorf("with player %d stuck, %d of %d frames are frozen, want 0 of 100", stuck, frozen.Sum, frozen.N)
		}
	}
}

func TestAPlayerWhoIsNotDrawnIsMissingAndUnseen(t *testing.T) {
	_, remote, _ := shoot{own: lagging(0)}.film()
	if missing, unseen := remote[metric.Missing], remote[metric.RemoteUnseen]; missing.Sum != 800 || missing.N != 800 || unseen.Sum != 4 || unseen.N != 4 {
		t.Errorf("missing %+v, unseen %+v", missing, unseen)
	}
}

func TestMovingOnlyOnOnesOwnScreenIsAnErrorAndUnseen(t *testing.T) {
	still := func(int) Vector { return Vector{} }
	own, remote, _ := shoot{own: lagging(0), remote: still, truth: still, counters: true}.film()
	if own[metric.OwnError].Max != 100_000 || remote[metric.RemoteUnseen].Sum != 2 { // the two starts from where the authority has the runner
		t.Errorf("own error %d, and %d unseen", own[metric.OwnError].Max, remote[metric.RemoteUnseen].Sum)
	}
}

func TestAPressIntoAWallIsNotTakenForTheStartAfterIt(t *testing.T) {
	wall := func(c *Camera, n int, at link.Time) {
		if n == 460 {
			c.Pressed(runner, at, false)
		}
	}
	for counters, timed := range map[bool]int64{true: 4, false: 3} {
		_, remote, _ := shoot{own: lagging(0), remote: lagging(9), during: wall, counters: counters}.film()
		wantSamples(t, remote[metric.RemoteDelay], timed, 94_000, 94_000)
	}
}

func TestNothingIsComparedAcrossAWarp(t *testing.T) {
	warped, warp := warpAt(550)
	_, remote, _ := shoot{own: warped(3), truth: warped(3), remote: warped(20), during: warp, counters: true}.film()
	if remote[metric.RemoteJump].Max != 0 || remote[metric.RemoteError].Max != 20_000 || remote[metric.RemoteDelay].Max != 204_000 {
		t.Errorf("jump %d, error %d, delay %d", remote[metric.RemoteJump].Max, remote[metric.RemoteError].Max, remote[metric.RemoteDelay].Max)
	}
}
