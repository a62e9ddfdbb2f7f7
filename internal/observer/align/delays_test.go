package align

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// pureDelays is a game that only waits, for so many ticks: up from the hands to the authority, and down from there to the screens.
type pureDelays struct {
	up, down           int
	predicts, counters bool
}

// film plays a minute of random taps, runs, turns and rests along a corridor with a wall at each end, and checks every delay.
func (g pureDelays) play(t *testing.T, seed uint64) (timed int) {
	const ticks, wall, pressLead = 6000, 60, 4 * time.Millisecond
	random := rand.New(rand.NewPCG(seed, 0))
	r := tally.NewRecorder(2, 0, (ticks-300)*tick, 1)
	c := New(Config{Recorder: r, Names: names})
	r.Watch = func(id metric.ID, _ int, pressed link.Time, micros int64) {
		want := pressLead + time.Duration(g.up+g.down)*tick
		if id == metric.InputDelay && g.predicts {
			want = pressLead
		}
		if id == metric.InputDelay || id == metric.RemoteDelay {
			timed++
			if micros != want.Microseconds() {
				t.Errorf("%+v: %s of the press at %v is %d µs, want %v", g, metric.All[id].Name, time.Duration(pressed), micros, want)
			}
		}
	}
	places := []float64{0}
	ago := func(ticks int) Vector { return Vector{X: places[max(0, len(places)-1-ticks)]} }
	held, next := 0, 100
	for n := 1; n <= ticks; n++ {
		at := link.Time(n) * link.Time(tick)
		if n == next {
			held, next = (held+2+random.IntN(2))%3-1, n+5+random.IntN(100<<random.IntN(2))
			c.Pressed(runner, at.Add(-pressLead))
		}
		places = append(places, max(-wall, min(wall, ago(0).X+float64(held))))
		c.Moved(server, runner, at, ago(g.up))
		if g.counters {
			c.Sampled(runner, at, int64(n))
			c.Ran(runner, int64(n-g.up))
		}
		drawn := []Point{{Life: 1}, {Vector: ago(g.up + g.down), Life: 1}}
		c.Drew(viewer, at, drawn, nil, false)
		if g.predicts {
			drawn[runner].Vector = ago(0)
		}
		c.Drew(runner, at, drawn, nil, false)
	}
	c.Finish(ticks * link.Time(tick))
	return timed
}

func TestOracleX4EveryDelayThatIsTimedIsExact(t *testing.T) {
	for seed, delays := range [][2]int{{0, 1}, {3, 23}, {10, 11}, {20, 21}, {20, 40}, {24, 44}, {30, 50}} {
		for kind := range 4 {
			g := pureDelays{delays[0], delays[1], kind&1 != 0, kind&2 != 0}
			if timed := g.play(t, uint64(8*seed+kind)); timed == 0 {
				t.Errorf("%+v: no press was timed", g)
			}
		}
	}
}
