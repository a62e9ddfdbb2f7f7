package align

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// rollingBack is a peer that guesses that the runner holds what they last held. Input n runs in tick n, which is drawn at once.
type rollingBack struct {
	// An input takes lag ticks to come, and now and then up to late more.
	lag, late int
	// grip is the share of the way to the held velocity that a tick goes.
	grip float64
	// cruise is a speed that the runner keeps whatever they hold, beside which a turn is slight.
	cruise float64
	// rounds is a picture with fewer digits than the truth.
	rounds bool
	// A silent viewer prints no truth, and one that blends draws partway between two ticks.
	silent, blends bool
	// If it shows, it states the newest tick that it has heard, and lie more. noTicks leaves them off the truth.
	shows, noTicks bool
	lie            int
}

// play returns the remote delay that was found and the true one, in ticks, and the notes on "shows".
func (g rollingBack) play(seed uint64) (found metric.Stat, right float64, notes string) {
	const ticks, measured = 2300, 2000
	type body struct{ place, velocity Vector }
	step := func(b body, held Vector) body {
		b.velocity = between(b.velocity, held, g.grip)
		return body{b.place.Plus(b.velocity).Plus(Vector{X: g.cruise}), b.velocity}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	r := tally.NewRecorder(2, 0, measured*tick, 1)
	c := New(Config{Recorder: r, Names: names, Roles: Peers})
	held, states := []Vector{{}}, []body{{}}
	var presses, heardBy []int
	var heading float64
	heard, told, waitsUntil := 0, 0, 0
	for n, next := 1, 50; n <= ticks; n++ {
		at := link.Time(n) * link.Time(tick)
		if n == next {
			heading, next, presses = heading+0.5+random.Float64(), n+15+random.IntN(45), append(presses, n)
			c.Pressed(runner, at-4*ms)
		}
		held = append(held, Vector{X: math.Cos(heading), Y: math.Sin(heading)})
		states = append(states, step(states[n-1], held[n]))
		if n >= waitsUntil {
			if heard = max(0, n-g.lag); random.IntN(8) == 0 {
				waitsUntil = n + 1 + random.IntN(g.late+1)
			}
		}
		heardBy = append(heardBy, heard)
		c.Sampled(runner, at, int64(n))
		c.Sampled(viewer, at, int64(n))
		authority, confirmed := viewer, heard
		if g.silent {
			authority, confirmed = runner, n-g.lag
		}
		for ; told < confirmed; told++ {
			for player, place := range []Vector{viewer: {}, runner: states[told+1].place} {
				c.Confirms(authority, player, int64(told+1))
				c.Moved(authority, player, at, place)
				c.Ran(player, int64(told+1))
			}
			if g.noTicks {
				c.Stamped(at, seconds(at), false)
			} else {
				c.Stamped(at, float64(told+1), true)
			}
		}
		guess := states[heard]
		for range n - heard {
			guess = step(guess, held[heard])
		}
		if g.blends {
			guess.place = guess.place.Minus(guess.velocity.Times(0.3))
		}
		if g.rounds {
			guess.place = Vector{X: math.Round(1e4*guess.place.X) / 1e4, Y: math.Round(1e4*guess.place.Y) / 1e4}
		}
		var shows []float64
		if g.shows {
			shows = []float64{math.NaN(), float64(heard + g.lie)}
		}
		c.Drew(viewer, at, []Point{{Life: 1}, {Vector: guess.place, Life: 1}}, shows, false)
		c.Drew(runner, at, []Point{{Life: 1}, {Vector: states[n].place, Life: 1}}, nil, false)
	}
	c.Finish(ticks * link.Time(tick))
	presses = slices.DeleteFunc(presses, func(n int) bool { return n >= measured })
	for _, n := range presses {
		frame, _ := slices.BinarySearch(heardBy, n)
		right += (float64(frame+1-n) + 0.4) / float64(len(presses))
	}
	about := slices.DeleteFunc(r.Notes, func(note string) bool { return !strings.HasPrefix(note, `The "shows"`) })
	return r.Players[viewer][metric.RemoteDelay], right, strings.Join(about, "\n")
}

// want checks the delay to a quarter of a tick, and that the note on "shows" has some words, or that there is none.
func (g rollingBack) want(t *testing.T, words string) {
	t.Helper()
	found, right, notes := g.play(uint64(g.lag))
	if got := found.Mean() / float64(tick.Microseconds()); !(math.Abs(got-right) <= 0.25) || !found.Sound(metric.RemoteDelay) {
		t.Errorf("%+v: %d presses took %.2f ticks and %d are untimed, want %.2f", g, found.N, got, found.Unknown.N, right)
	}
	if !strings.Contains(notes, words) || words == "" && notes != "" {
		t.Errorf("%+v: the note is %q, want %q", g, notes, words)
	}
}

func TestAPeersRightShowsIsBelievedOnRoughAndLongLinks(t *testing.T) {
	for _, g := range []rollingBack{
		{lag: 12, late: 20, grip: 1}, {lag: 45, late: 10, grip: 1}, {lag: 6, grip: 0.05},
		{lag: 12, late: 20, grip: 1, silent: true},
		{lag: 12, late: 20, grip: 1, blends: true}, {lag: 45, late: 10, grip: 1, blends: true}, {lag: 6, grip: 0.05, blends: true},
	} {
		g.shows = true
		g.want(t, "")
	}
}

func TestAPeersWrongShowsIsCaught(t *testing.T) {
	for _, g := range []rollingBack{
		{lag: 12, late: 20, grip: 1, lie: 12}, {lag: 12, late: 20, grip: 1, lie: -5}, {lag: 45, late: 10, grip: 1, lie: 3},
		{lag: 6, grip: 0.05, lie: 6}, {lag: 6, grip: 1, lie: 3, silent: true}, {lag: 6, grip: 1, lie: -3, silent: true},
	} {
		g.shows = true
		g.want(t, "disagrees")
	}
}

func TestAShowsInTicksAsksForTheTicksOfTheTruth(t *testing.T) {
	rollingBack{lag: 6, grip: 1, shows: true, noTicks: true}.want(t, `print "tick"`)
}

func TestAPeerWhoseGuessesAreMostlyWrongIsTimedByWhatItConfirms(t *testing.T) {
	rollingBack{lag: 35, late: 25, grip: 1}.want(t, "")
	rollingBack{lag: 35, late: 25, grip: 1, shows: true, lie: -5}.want(t, "disagrees")
}

func TestAPeerThatPrintsNoTruthIsTimedThoughTurnsAreGentle(t *testing.T) {
	for _, g := range []rollingBack{
		{lag: 0}, {lag: 1}, {lag: 3}, {lag: 6}, {lag: 4, late: 4}, {lag: 4, rounds: true}, {lag: 6, rounds: true},
	} {
		g.silent, g.grip, g.cruise = true, 0.05, 20
		g.want(t, "")
	}
}
