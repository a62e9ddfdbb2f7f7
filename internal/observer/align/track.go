package align

import (
	"math"
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
)

// grain is the time from one place of a curve to the next, and so from one age to the next.
const grain = 0.004

// track is a player's path along one axis of time.
type track struct {
	knots []knot
	// step is the usual time from one knot to the next. tick is the game's own step, which is shorter if the knots are few.
	step, tick float64
	// perInput is how long one input lasts, if they have numbers.
	perInput float64
	// The curves cover the grains from first on, and places is the path itself.
	first  int
	places curve
	// nextKnots has the index of the first knot after each of those grains.
	nextKnots []int32
	// curves has the path as each style draws it, and even the path without the network's stutter. Both are made on demand.
	curves map[shape]curve
	even   []judge.Vector    // for each knot
	rates  map[float64]rates // by window
	// surprises has the moments after which a replay goes wrong, in order.
	surprises []float64
}

// knot is one true position.
type knot struct {
	// at is its place on the track's axis, which is ran or sampled.
	at, ran, sampled float64
	judge.Vector
	// played is how much of the player's own time has passed since the knot before.
	played float64
	// rests is a knot that ends a silence of the authority in which the player stood.
	rests bool
	// counted is whether played was worked out from how far the player moved, for want of input numbers.
	counted bool
	// warped is a knot that no line joins to the one before.
	warped bool
}

// curve has a place for each grain of a track.
type curve []judge.Vector

// newTrack covers a stretch of time, from its first knot on. The player stays at the last.
func newTrack(knots []knot, step, from, to float64) *track {
	t := &track{knots: knots, step: max(step, 1e-4), tick: max(step, 1e-4), curves: map[shape]curve{}, rates: map[float64]rates{}}
	t.first = grainOf(max(from, knots[0].at))
	t.nextKnots = make([]int32, max(2, grainOf(to)-t.first+1))
	next := 0
	for i := range t.nextKnots {
		for next < len(knots) && knots[next].at <= t.timeOf(i) {
			next++
		}
		t.nextKnots[i] = int32(next)
	}
	t.places = t.resample(func(i int) judge.Vector { return knots[i].Vector })
	return t
}

func grainOf(at float64) int { return int(math.Round(at / grain)) }

func (t *track) timeOf(index int) float64 { return float64(float64(t.first+index) * grain) }

// resample joins a value at each knot with straight lines.
func (t *track) resample(value func(knot int) judge.Vector) curve {
	c := make(curve, len(t.nextKnots))
	var from, to judge.Vector
	for i := range c {
		at, next := t.timeOf(i), int(t.nextKnots[i])
		if i == 0 || t.nextKnots[i] != t.nextKnots[i-1] {
			from, to = value(max(0, next-1)), value(min(next, len(t.knots)-1))
		}
		c[i] = from
		if next > 0 && next < len(t.knots) && !t.knots[next].warped {
			c[i] = between(from, to, (at-t.knots[next-1].at)/(t.knots[next].at-t.knots[next-1].at))
		}
	}
	return c
}

// place returns where a curve is at a moment, or at its nearest end.
func (t *track) place(c curve, moment float64) judge.Vector {
	at := max(0, min(moment/grain-float64(t.first), float64(len(c)-1)))
	i := min(int(at), len(c)-2)
	return between(c[i], c[i+1], at-float64(i))
}

// after returns the index of the first knot after a moment.
func (t *track) after(moment float64) int {
	low, high := 0, len(t.knots)
	if at := moment/grain - float64(t.first); at >= 1 && at < float64(len(t.nextKnots)-2) {
		low, high = int(t.nextKnots[int(at)-1]), int(t.nextKnots[int(at)+2]) // a grain to spare each way, for rounding
	}
	return low + sort.Search(high-low, func(i int) bool { return t.knots[low+i].at > moment })
}

// times returns when the authority ran a moment, and when the player sampled it.
func (t *track) times(moment float64) (ran, sampled float64) {
	i := t.after(moment)
	if i == 0 || i == len(t.knots) {
		k := &t.knots[max(0, i-1)]
		return k.ran + moment - k.at, k.sampled + moment - k.at
	}
	a, b := &t.knots[i-1], &t.knots[i]
	share := (moment - a.at) / (b.at - a.at)
	return a.ran + float64(share*(b.ran-a.ran)), a.sampled + float64(share*(b.sampled-a.sampled))
}

// usualSpeed returns a speed that the player seldom passes for long, or 0 if they never move.
func (t *track) usualSpeed() float64 {
	const grains = 25
	var speeds []float64
	for i := grains; i < len(t.places); i += grains / 2 {
		if moved := distance(t.places[i], t.places[i-grains]); moved > 0 {
			speeds = append(speeds, moved/(grains*grain))
		}
	}
	if len(speeds) == 0 {
		return 0
	}
	// The tail of a glide, or a sway at rest, may last longer than the running.
	least := quantile(speeds, 0.95) / 10
	return quantile(speeds[sort.SearchFloat64s(speeds, least):], 0.8)
}

// ran returns how far the player ran between two moments, had each step of the game run one of their inputs.
func (t *track) ran(from, to float64) judge.Vector {
	if t.even == nil {
		t.even = t.evenOut()
	}
	place := func(moment float64) judge.Vector {
		i := t.after(moment)
		if i == 0 || i == len(t.knots) {
			return t.even[max(0, i-1)]
		}
		return between(t.even[i-1], t.even[i], (moment-t.knots[i-1].at)/(t.knots[i].at-t.knots[i-1].at))
	}
	return place(to).Minus(place(from))
}

// evenOut takes the smoother of two readings of the player's velocity: a step is as long as its inputs, or as its
// time. The first is right for an authority that runs every input, and the second for one that steps with the newest.
func (t *track) evenOut() []judge.Vector {
	knots := t.knots
	byInputs, byTime := make([]judge.Vector, len(knots)), make([]judge.Vector, len(knots))
	for i := 1; i < len(knots); i++ {
		k, moved := &knots[i], knots[i].Minus(knots[i-1].Vector)
		byInputs[i], byTime[i] = byInputs[i-1], byTime[i-1]
		if gap := k.at - knots[i-1].at; gap > 0 && !k.warped {
			byTime[i] = moved.Times(1 / gap)
		}
		if k.played > 0 && !k.warped {
			byInputs[i] = moved.Times(1 / k.played)
			if knots[i-1].played == 0 && k.played > 1.5*t.step { // it ran the input of the tick before too
				byInputs[i-1] = byInputs[i]
			}
		}
	}
	velocities := byInputs
	if byTime = withoutStutter(byTime); roughness(byTime) < 0.7*roughness(byInputs) {
		velocities = byTime
	}
	places := make([]judge.Vector, len(knots))
	for i := 1; i < len(knots); i++ {
		places[i] = places[i-1]
		if !knots[i].rests {
			places[i] = places[i].Plus(velocities[i].Times(knots[i].at - knots[i-1].at))
		}
	}
	return places
}

// withoutStutter gives each step the median of five, which keeps a start or a turn where it is, and drops a missed or doubled step.
func withoutStutter(steps []judge.Vector) []judge.Vector {
	median := func(a, b, c, d, e float64) float64 {
		low, high := max(min(a, b), min(c, d)), min(max(a, b), max(c, d))
		return max(min(low, high), min(max(low, high), e))
	}
	even := slices.Clone(steps)
	for i := 2; i+2 < len(steps); i++ {
		a, b, c, d, e := steps[i-2], steps[i-1], steps[i], steps[i+1], steps[i+2]
		even[i] = judge.Vector{X: median(a.X, b.X, c.X, d.X, e.X), Y: median(a.Y, b.Y, c.Y, d.Y, e.Y), Z: median(a.Z, b.Z, c.Z, d.Z, e.Z)}
	}
	return even
}

func roughness(velocities []judge.Vector) (sum float64) {
	for i := 1; i < len(velocities); i++ {
		sum += distance(velocities[i], velocities[i-1])
	}
	return sum
}

// pauseAt returns how long the path pauses at a moment, if that is brief, and how much later than the moment the middle of the pause is.
// An authority that runs inputs as they come pauses whenever none has, and nothing tells from which of those ticks a picture is.
func (t *track) pauseAt(moment float64) (length, toMiddle float64) {
	const longest = 0.06
	knots, first := t.knots, max(0, t.after(moment+grain)-1)
	last, place := first, knots[first].Vector
	for first > 0 && knots[first-1].Vector == place && knots[last].ran-knots[first].ran <= longest {
		first--
	}
	for last+1 < len(knots) && knots[last+1].Vector == place && knots[last].ran-knots[first].ran <= longest {
		last++
	}
	if length = knots[last].ran - knots[first].ran; length == 0 || length > longest || moment > knots[last].at+grain {
		return 0, 0
	}
	ran, _ := t.times(moment)
	return length, knots[first].ran + float64(length/2) - ran
}
