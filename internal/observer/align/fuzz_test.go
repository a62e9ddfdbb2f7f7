package align

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// FuzzOddMatches plays lines that no sound game would print: bursts, silences, leaps and numbers that jump. Figures must stay in their ranges.
func FuzzOddMatches(f *testing.F) {
	for seed := range uint64(12) {
		f.Add(seed)
	}
	f.Add(uint64(74)) // an input number that leaps far ahead
	f.Add(uint64(75))
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 1))
		// Each match has its own rate of each oddity, and lacks about half of them.
		var rates [16]float64
		for i := range rates {
			rates[i] = float64(random.IntN(2)) * math.Pow(10, -3*random.Float64())
		}
		odd := func(kind int) bool { return random.Float64() < rates[kind] }
		r := tally.NewRecorder(2, 0, 20*time.Second, 1)
		a := New(Config{Recorder: r, Names: names, TickRate: 60, Preceded: func(int) {}})
		authority, lag := random.IntN(3), random.IntN(30)
		var now link.Time
		var input int64
		var velocity Vector
		places := []Vector{{}}
		for range 1 + random.IntN(1500) {
			switch {
			case odd(0):
			case odd(1) && random.Float64() < rates[1]:
				now = now.Add(time.Duration(random.Int64N(int64(3 * time.Second))))
			default:
				now = now.Add(tick)
			}
			if random.IntN(20) == 0 || odd(2) {
				velocity = Vector{X: float64(random.IntN(3) - 1), Y: float64(random.IntN(3) - 1)}
				a.Pressed(runner, now)
			}
			if input++; odd(3) {
				input += random.Int64N(1 << 40)
			}
			place := places[len(places)-1].Plus(velocity)
			if odd(4) {
				place = place.Times(random.Float64() * 2).Plus(Vector{Z: 1e6 * random.Float64()})
				place.X, place.Y, place.Z = math.Mod(place.X, 1e9), math.Mod(place.Y, 1e9), math.Mod(place.Z, 1e9)
			}
			places = append(places, place)
			if seed%3 > 0 && !odd(5) {
				a.Sampled(runner, now, input)
			}
			switch {
			case odd(6):
			case odd(7):
				a.Left(runner, now)
			default:
				if odd(8) {
					a.Warped(runner, now)
				}
				a.Moved(authority, runner, now, place)
				if !odd(9) {
					a.Ran(runner, input-int64(lag)*random.Int64N(2)*int64(rates[10]*10))
				}
				a.Stamped(now, float64(input), odd(11))
				a.Ticked(authority, now, input)
			}
			for screen := range 2 {
				drawn := []Point{{}, {Vector: places[max(0, len(places)-1-lag*screen)], Life: 1}}
				var shows []float64
				if odd(12) {
					drawn[runner].Life = 0
				}
				if odd(13) {
					shows = []float64{0, float64(input) * random.NormFloat64()}
				}
				if !odd(14) {
					a.Drew(1-screen, now, drawn, shows, odd(15))
				}
			}
		}
		a.Finish(now)
		for player := range r.Players {
			for id, s := range r.Players[player] {
				m := metric.All[id]
				if s.N < 0 || s.Sum < 0 || m.Unit == "%" && s.Sum > s.N || m.Unit == "ms" && s.Max > time.Hour.Microseconds() {
					t.Errorf("%s is %+v", m.Name, s)
				}
			}
		}
	})
}
