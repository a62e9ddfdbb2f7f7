package align

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// A runner turns round again and again. The server gives their newest input each tick, and the viewer draws the newest
// tick that has come. Where either skips the turning point, two pictures in a row are the same.
func TestATurnThatLeavesThePictureInPlaceIsTimedToItsFrame(t *testing.T) {
	const length, flight = 20_000, 50 // ms, as are the rest
	for _, every := range []struct{ input, tick, frame int }{{20, 17, 20}, {10, 10, 13}, {10, 10, 20}, {13, 17, 17}, {17, 17, 7}, {17, 17, 17}} {
		random := rand.New(rand.NewPCG(uint64(every.frame), 0))
		r := tally.NewRecorder(2, time.Second, (length-4000)*time.Millisecond, 1)
		c := New(Config{Recorder: r, Names: names})
		right, waiting := map[link.Time]int64{}, map[int]link.Time{}
		timed, wrong := 0, 0
		r.Watch = func(id metric.ID, screen int, pressed link.Time, micros int64) {
			if id == metric.RemoteDelay && screen == viewer {
				if timed++; micros != right[pressed] {
					wrong++
				}
			}
		}
		places, ranBy := []Vector{{}}, []int{0}
		way, next := 3.0, 10
		for now := 1; now <= length; now++ {
			at := link.Time(now) * ms
			if now%every.input == 0 {
				if len(places) == next {
					way, next, waiting[len(places)] = -way, next+12+random.IntN(15), at
					c.Pressed(runner, at)
				}
				places = append(places, places[len(places)-1].Plus(Vector{X: way}))
				c.Sampled(runner, at, int64(len(places)-1))
			}
			ranBy = append(ranBy, ranBy[now-1])
			if now%every.tick == 0 {
				ranBy[now] = max(0, now-flight) / every.input
				c.Moved(server, runner, at, places[ranBy[now]])
				c.Ran(runner, int64(ranBy[now]))
			}
			if now%every.frame == 0 {
				shown := ranBy[max(0, now-flight)]
				for input, pressed := range waiting {
					if input <= shown {
						right[pressed] = at.Sub(pressed).Microseconds()
						delete(waiting, input)
					}
				}
				c.Drew(viewer, at, []Point{{}, {Vector: places[shown], Life: 1}}, nil, false)
			}
		}
		c.Finish(length * ms)
		if timed < 35 || wrong > 0 {
			t.Errorf("%+v: %d presses are timed, and %d of them not to their frame", every, timed, wrong)
		}
	}
}
