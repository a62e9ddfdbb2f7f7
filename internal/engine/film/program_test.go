package film_test

import (
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// filmProgram films from 1 s to 3 s of a player who walks 5 units a second and is drawn 0.5 behind, beside one who is never drawn.
func filmProgram(t *testing.T, frames []time.Duration, place func(walked float64) judge.Vector) (track, film.Footage) {
	t.Helper()
	p := &plan.Plan{Players: []plan.Player{{FrameRate: 60}, {FrameRate: 60}}, Variants: []plan.Variant{{Model: plan.Program}}}
	clips := []film.Clip{{From: time.Second, To: 3 * time.Second, Viewers: []int{0}}}
	camera := film.NewCamera(p, p.Variants[0], clips)
	hooks := camera.Tap()
	for _, at := range frames {
		hooks.DrewPoints(0, link.Time(at), []judge.Point{{Vector: place(5*at.Seconds() - 0.5), Life: 1}, {}})
	}
	for _, at := range frames {
		hooks.Judged(0, link.Time(at), 0, place(5*at.Seconds()))
	}
	clips[0].Takes = camera.Takes()
	clips, footage, err := film.Develop(p, clips)
	if err != nil {
		t.Fatal(err)
	}
	return unpack(t, clips[0].Packed[0]), footage[0]
}

func every(gap, from, to time.Duration) (times []time.Duration) {
	for at := from; at < to; at += gap {
		times = append(times, at)
	}
	return times
}

func TestAProgramsWorldFitsAtAnyScaleOriginAndUpAxis(t *testing.T) {
	for _, c := range []struct {
		axes  string
		scale float64
		place func(float64) judge.Vector
	}{
		{"xy", 1, func(d float64) judge.Vector { return judge.Vector{X: d} }},
		{"xy", 100, func(d float64) judge.Vector { return judge.Vector{X: 60 * d, Y: 80*d - 7e6, Z: 90} }},
		{"xzy", 1, func(d float64) judge.Vector { return judge.Vector{X: 4e8 + 0.6*d, Y: 1.8 + d/1e4, Z: 0.8 * d} }},
		{"yz", 0.001, func(d float64) judge.Vector { return judge.Vector{X: 3, Y: 0.0006 * d, Z: 0.0008 * d} }},
	} {
		filmed, footage := filmProgram(t, every(17*time.Millisecond, 0, 4*time.Second), c.place)
		s := footage.Scene
		if got := s.Plane.Across + s.Plane.Down + s.Plane.Hidden; got != c.axes || !footage.Truths || footage.Packets {
			t.Errorf("%s: axes %s, %+v", c.axes, got, footage)
		}
		if radius := s.Bodies[0].Radius / c.scale; radius < 0.2 || radius > 0.5 {
			t.Errorf("%s: a radius of %v m", c.axes, radius)
		}
		for i, frame := range filmed.frames {
			truth := filmed.truths[i]
			behind := math.Hypot(float64(truth[2]-frame[2]), float64(truth[3]-frame[3])) * s.Step / c.scale
			inside := math.Abs(float64(frame[2]))*s.Step < s.Width/2 && math.Abs(float64(frame[3]))*s.Step < s.Height/2
			if math.Abs(behind-0.5) > 0.005 || !inside || frame[4] != 0 {
				t.Fatalf("%s: %v is %v behind %v in %+v", c.axes, frame, behind, truth, s)
			}
		}
	}
}

func TestAProgramsFramesMayComeAtAnyTime(t *testing.T) {
	frames := append([]time.Duration{0, 100 * time.Millisecond}, every(time.Millisecond, 2*time.Second, 4*time.Second)...)
	filmed, _ := filmProgram(t, frames, func(d float64) judge.Vector { return judge.Vector{X: d} })
	// The frame from before the hitch, and one each 4 ms from 2 s to 3 s.
	if len(filmed.frames) != 1+251 || filmed.frames[0][0] != -900_000 || len(filmed.truths) != len(filmed.frames) {
		t.Errorf("%d frames from %v, and %d truths", len(filmed.frames), filmed.frames[0], len(filmed.truths))
	}
}
