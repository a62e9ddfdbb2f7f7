package align

import (
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

type (
	Vector = judge.Vector
	Point  = judge.Point
)

const (
	viewer, runner, server = 0, 1, 3
	tick                   = 10 * time.Millisecond
	ms                     = link.Time(time.Millisecond)
)

var names = []string{"viewer", "runner", "third"}

func wantSamples(t *testing.T, got metric.Stat, n, least, most int64) {
	t.Helper()
	if got.N != n || got.Min != least || got.Max != most {
		t.Errorf("%d samples from %d to %d, want %d from %d to %d", got.N, got.Min, got.Max, n, least, most)
	}
}

// walk is where a player is who stands for 100 ticks and walks for 100, a unit a tick, out and back in turn.
func walk(n int) Vector {
	n = max(0, n) % 400
	return Vector{X: float64(max(0, min(100, n-100)) - max(0, n-300))}
}

// walkers is 12 s at 100 ticks and frames a second. The authority runs each input 3 ticks after it is sampled.
type walkers struct {
	// own and remote are where frame n draws the runner on their own screen and on the viewer's.
	own, remote  func(n int) Vector
	truth        func(n int) Vector
	counters     bool
	silentAtRest bool
	during       func(c *Aligner, n int, at link.Time)
}

func lagging(ticks int) func(int) Vector { return func(n int) Vector { return walk(n - ticks) } }

func (s walkers) play() (own, remote *metric.Set, r *tally.Recorder) {
	r = tally.NewRecorder(2, 2*time.Second, 8*time.Second, 1)
	c := New(Config{Recorder: r, Names: names})
	if s.truth == nil {
		s.truth = lagging(3)
	}
	var at link.Time
	for n := 1; n <= 1200; n++ {
		at = link.Time(n) * link.Time(tick)
		if n%100 == 1 {
			c.Pressed(runner, at-4*ms)
		}
		if s.during != nil {
			s.during(c, n, at)
		}
		c.Moved(server, viewer, at, Vector{})
		told := !s.silentAtRest || n == 1 || s.truth(n) != s.truth(n-1)
		if told {
			c.Moved(server, runner, at, s.truth(n))
		}
		if s.counters {
			c.Sampled(runner, at, int64(n))
		}
		if s.counters && told {
			c.Ran(runner, int64(n-3))
		}
		c.Drew(runner, at, []Point{{Life: 1}, {Vector: s.own(n), Life: 1}}, nil, false)
		drawn := []Point{{Life: 1}, {}}
		if s.remote != nil {
			drawn[runner] = Point{Vector: s.remote(n), Life: 1}
		}
		c.Drew(viewer, at, drawn, nil, false)
	}
	c.Finish(at)
	return &r.Players[runner], &r.Players[viewer], r
}

func TestStartsAndStopsAreTimedAndErrorsFoundByTheCounters(t *testing.T) {
	for _, lag := range []int{4, 17, 90, 140} { // the longer ones outlast the rest before a press
		own, remote, r := walkers{own: lagging(0), remote: lagging(lag), counters: true}.play()
		wantSamples(t, own[metric.InputDelay], 8, 4000, 4000)
		wantSamples(t, remote[metric.RemoteDelay], 8, int64(4+10*lag)*1000, int64(4+10*lag)*1000)
		wantSamples(t, own[metric.OwnError], 800, 0, 0)
		wantSamples(t, remote[metric.RemoteJump], 799, 0, 0)
		if got := remote[metric.RemoteError].Max; got != int64(min(lag, 100))*1000 || r.Presses != 8 || remote[metric.Frozen].Sum != 0 {
			t.Errorf("lag %d: remote error %d, %d presses, %d frozen frames", lag, got, r.Presses, remote[metric.Frozen].Sum)
		}
	}
}

// A game that prints a release on its next frame has taken its last step a frame or two before.
func TestAHopThatWaitsForTheAuthorityIsNotTakenForAPrediction(t *testing.T) {
	hops := func(ticks int) func(int) Vector {
		return func(n int) Vector { return Vector{X: float64(max(0, n-ticks+99) / 100)} }
	}
	for _, lag := range []int{0, 8, 25} {
		own, _, _ := walkers{truth: hops(3), own: hops(lag), remote: hops(30), counters: true}.play()
		wantSamples(t, own[metric.InputDelay], 8, int64(4+10*lag)*1000, int64(4+10*lag)*1000)
	}
}

func TestAStopJustBeforeItsReleaseIsNoSignOfALateScreen(t *testing.T) {
	early := func(n int) Vector {
		leg := func(start int) float64 { return max(0, min(100, 1.04*float64(n%400-start))) }
		return Vector{X: leg(100) - leg(300)}
	}
	own, _, _ := walkers{own: early}.play()
	wantSamples(t, own[metric.InputDelay], 4, 4000, 4000)
}

func TestPressesInQuickSuccessionShareOneChangeOfCourse(t *testing.T) {
	ramp := func(c *Aligner, n int, at link.Time) {
		if n%200 > 101 && n%200 <= 115 {
			c.Pressed(runner, at-4*ms)
		}
	}
	for _, counters := range []bool{false, true} {
		own, remote, _ := walkers{own: lagging(9), remote: lagging(9), during: ramp, counters: counters}.play()
		// Each start has 14 more presses, a frame apart.
		wantSamples(t, own[metric.InputDelay], 8+4*14, 94_000, 94_000)
		wantSamples(t, remote[metric.RemoteDelay], 8+4*14, 94_000, 94_000)
	}
}

func TestAPlayerAtRestFreezesNoScreen(t *testing.T) {
	// gliding slows by a tenth each tick, and so never quite stops.
	gliding := []Vector{{}}
	for n := 1; n <= 1200; n++ {
		gliding = append(gliding, gliding[n-1].Plus(walk(n).Minus(gliding[n-1]).Times(0.1)))
	}
	for name, s := range map[string]walkers{
		"silent authority": {remote: lagging(9), silentAtRest: true},
		"rounded glide": {
			truth:  func(n int) Vector { return gliding[n] },
			remote: func(n int) Vector { return Vector{X: math.Round(100*gliding[max(0, n-6)].X) / 100} },
		},
	} {
		s.own = lagging(0)
		if _, remote, _ := s.play(); remote[metric.Frozen].Sum != 0 || remote[metric.Frozen].N != 800 {
			t.Errorf("%s: %d of %d frames are frozen", name, remote[metric.Frozen].Sum, remote[metric.Frozen].N)
		}
	}
}

func TestAnAuthorityThatIsSilentWhileAPlayerStandsChangesNoFigure(t *testing.T) {
	for _, counters := range []bool{false, true} {
		own, remote, _ := walkers{own: lagging(0), remote: lagging(9), silentAtRest: true, counters: counters}.play()
		wantSamples(t, own[metric.InputDelay], 8, 4000, 4000)
		wantSamples(t, remote[metric.RemoteDelay], 8, 94_000, 94_000)
		wantSamples(t, remote[metric.RemoteJump], 799, 0, 0)
		if counters {
			wantSamples(t, remote[metric.RemoteError], 800, 0, 9000)
		}
		if age := remote[metric.ViewAge]; age.N < 400 || age.Min < 55_000 || age.Max > 65_000 {
			t.Errorf("%d view ages from %d to %d, want 60 ms", age.N, age.Min, age.Max)
		}
	}
}

// warpAt returns a walk that leaps far aside at a tick, as it is so many ticks later, and the authority's word of that.
func warpAt(leap int) (warped func(ticks int) func(int) Vector, warp func(*Aligner, int, link.Time)) {
	warped = func(ticks int) func(int) Vector {
		return func(n int) Vector {
			return walk(n - ticks).Plus(Vector{Y: float64(min(1, max(0, n-ticks-leap+1)) * 5000)})
		}
	}
	return warped, func(c *Aligner, n int, at link.Time) {
		if n == leap+3 {
			c.Warped(runner, at)
		}
	}
}

func TestAPredictedWarpIsNotTakenForAStart(t *testing.T) {
	warped, warp := warpAt(850)
	own, _, _ := walkers{own: warped(0), truth: warped(3), during: warp}.play()
	wantSamples(t, own[metric.InputDelay], 8, 4000, 4000)
}

func TestAStartIsTimedAlongAnyAxis(t *testing.T) {
	for _, axis := range []Vector{{Y: 1}, {Z: 1}} {
		along := func(ticks int) func(int) Vector {
			return func(n int) Vector { return axis.Times(walk(n - ticks).X) }
		}
		own, remote, _ := walkers{own: along(0), truth: along(3), remote: along(9)}.play()
		wantSamples(t, own[metric.InputDelay], 8, 4000, 4000)
		wantSamples(t, remote[metric.RemoteDelay], 8, 94_000, 94_000)
	}
}

func TestAFrameWaitsForAnInputThatIsSecondsOnItsWay(t *testing.T) {
	const late = 150
	count := func(c *Aligner, n int, at link.Time) {
		c.Sampled(runner, at, int64(n))
		c.Moved(server, runner, at, walk(n-late))
		c.Ran(runner, int64(n-late))
	}
	own, _, r := walkers{own: lagging(0), truth: lagging(late), during: count}.play()
	wantSamples(t, own[metric.OwnError], 800, 0, 0)
	if r.Unjudged.Sum != 0 {
		t.Errorf("%d positions are not judged", r.Unjudged.Sum)
	}
}

func TestABobIsNoMovementAndAnEasingIsADelay(t *testing.T) {
	var smoothed Vector
	own, _, _ := walkers{remote: lagging(9), own: func(n int) Vector {
		smoothed.X += (walk(n-6).X - smoothed.X) / 8
		smoothed.Z = 2 * math.Sin(float64(n)/20)
		return smoothed
	}}.play()
	// An eighth of the way each frame lags a steady run by seven frames.
	if delay := own[metric.InputDelay]; delay.N != 8 || math.Abs(delay.Mean()-134_000) > 10_000 {
		t.Errorf("%d delays of %.0f µs on average, want 8 within a frame of 134 ms", delay.N, delay.Mean())
	}
	wantSamples(t, own[metric.OwnError], 0, 0, 0)
}

func TestAScreenThatStepsJumpsAndOneThatHaltsFreezes(t *testing.T) {
	_, stepping, _ := walkers{own: lagging(0), remote: func(n int) Vector { return walk(n - 10 - n%4) }}.play()
	if got := stepping[metric.RemoteJump].Max; got != 3000 {
		t.Errorf("a step of four ticks jumps by %d, want 3 units", got)
	}
	_, halting, r := walkers{own: lagging(0), remote: func(n int) Vector {
		if n > 540 && n <= 560 {
			return walk(530)
		}
		return walk(n - 10)
	}}.play()
	// It draws whole ticks, and so is frozen from its tenth frame in one place.
	if jump, frozen := halting[metric.RemoteJump].Max, halting[metric.Frozen].Sum; jump != 20_000 || frozen != 11 || r.Spikes[tally.FreezeSpike][0].Value != 110_000 {
		t.Errorf("a halt of 20 frames gave a jump of %d, %d frozen frames and %+v", jump, frozen, r.Spikes[tally.FreezeSpike])
	}
}

func TestAScreenIsNotFrozenWhileItDrawsAnyOtherPlayerMoving(t *testing.T) {
	// Players 1 and 2 both run, and the viewer's screen has one of them stuck.
	for _, stuck := range []int{1, 2} {
		r := tally.NewRecorder(3, 2*time.Second, time.Second, 1)
		c := New(Config{Recorder: r, Names: names})
		for n := range 500 {
			at, place := link.Time(n)*link.Time(tick), Vector{X: float64(n)}
			c.Moved(server, 1, at, place)
			c.Moved(server, 2, at, place)
			drawn := []Point{{Life: 1}, {Vector: place, Life: 1}, {Vector: place, Life: 1}}
			drawn[stuck].X = min(place.X, 250)
			c.Drew(viewer, at, drawn, nil, false)
		}
		c.Finish(5000 * ms)
		if frozen := r.Players[viewer][metric.Frozen]; frozen.N != 100 || frozen.Sum != 0 {
			t.Errorf("with player %d stuck, %d of %d frames are frozen, want 0 of 100", stuck, frozen.Sum, frozen.N)
		}
	}
}

func TestAPlayerWhoIsNotDrawnIsMissingAndNothingElse(t *testing.T) {
	_, remote, _ := walkers{own: lagging(0)}.play()
	if missing, unseen := remote[metric.Missing], remote[metric.RemoteUnseen]; missing.Sum != 800 || missing.N != 800 || unseen.N != 0 || remote[metric.Frozen].Sum != 0 {
		t.Errorf("missing %+v, unseen %+v", missing, unseen)
	}
}

func TestMovingOnlyOnOnesOwnScreenIsAnErrorAndGivesNoRemoteDelay(t *testing.T) {
	still := func(int) Vector { return Vector{} }
	own, remote, _ := walkers{own: lagging(0), remote: still, truth: still, counters: true}.play()
	if delay := &remote[metric.RemoteDelay]; own[metric.OwnError].Max != 100_000 || delay.N != 0 {
		t.Errorf("own error %d, and %d remote delays", own[metric.OwnError].Max, delay.N)
	}
}

func TestAPressIntoAWallIsNotTakenForTheStartAfterIt(t *testing.T) {
	wall := func(c *Aligner, n int, at link.Time) {
		if n == 460 {
			c.Pressed(runner, at-4*ms)
		}
	}
	for counters, timed := range map[bool]int64{true: 9, false: 8} {
		_, remote, _ := walkers{own: lagging(0), remote: lagging(9), during: wall, counters: counters}.play()
		wantSamples(t, remote[metric.RemoteDelay], timed, 94_000, 94_000)
	}
}

func TestNothingIsComparedAcrossAWarp(t *testing.T) {
	warped, warp := warpAt(550)
	_, remote, _ := walkers{own: warped(3), truth: warped(3), remote: warped(20), during: warp, counters: true}.play()
	if remote[metric.RemoteJump].Max != 0 || remote[metric.RemoteError].Max != 20_000 || remote[metric.RemoteDelay].Max != 204_000 {
		t.Errorf("jump %d, error %d, delay %d", remote[metric.RemoteJump].Max, remote[metric.RemoteError].Max, remote[metric.RemoteDelay].Max)
	}
}

func TestAScreenThatDrawsAnotherPointOfTheBodyIsTimedAllTheSame(t *testing.T) {
	hop := func(n int) Vector { return walk(n).Plus(Vector{Z: walk(n+50).X / 2}) }
	eyes := func(ticks int) func(int) Vector {
		return func(n int) Vector { return hop(n - ticks).Plus(Vector{Z: 60}) }
	}
	own, remote, r := walkers{own: eyes(0), truth: func(n int) Vector { return hop(n - 3) }, remote: eyes(12), counters: true}.play()
	wantSamples(t, own[metric.InputDelay], 8, 4000, 4000)
	wantSamples(t, remote[metric.RemoteDelay], 8, 124_000, 124_000)
	wantSamples(t, own[metric.OwnError], 800, 60_000, 60_000)
	if len(r.Notes) != 1 {
		t.Errorf("the notes are %q, want one on the distance", r.Notes)
	}
}
