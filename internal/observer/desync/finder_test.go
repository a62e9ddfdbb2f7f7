package desync

import (
	"math"
	"strconv"
	"testing"

	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/lab/link"
)

const lastTick = 600

// A machine says what it prints of one player after a tick, given a sound line that it may change or repeat.
type machine func(tick int64, sound Truth) []Truth

func sound(_ int64, t Truth) []Truth { return []Truth{t} }

// changing prints the sound line with one change.
func changing(change func(tick int64, t *Truth)) machine {
	return func(tick int64, t Truth) []Truth {
		change(tick, &t)
		return []Truth{t}
	}
}

func driftingFrom(first int64, by float64) machine {
	return changing(func(tick int64, t *Truth) { t.Place.X += by * float64(max(0, tick-first+1)) })
}

// printing rounds as a verb of strconv does.
func printing(verb byte, precision, bits int) machine {
	return changing(func(_ int64, t *Truth) {
		t.Place.X, _ = strconv.ParseFloat(strconv.FormatFloat(t.Place.X, verb, precision, bits), 64)
	})
}

// both makes one change and then another.
func both(first, second machine) machine {
	return func(tick int64, t Truth) (lines []Truth) {
		for _, line := range first(tick, t) {
			lines = append(lines, second(tick, line)...)
		}
		return lines
	}
}

// every prints only some of the ticks, as a machine with few frames does.
func every(period, phase int64) machine {
	return func(tick int64, t Truth) []Truth {
		if tick%period != phase {
			return nil
		}
		return []Truth{t}
	}
}

var (
	onAGrid      = changing(func(tick int64, t *Truth) { t.Place.X = float64(3 * tick) })
	longInputs   = changing(func(tick int64, t *Truth) { t.Input = new(1 + tick/4) })
	twoTickInput = changing(func(tick int64, t *Truth) { t.Input = new(1 + tick/2) })
	withTicks    = changing(func(tick int64, t *Truth) { t.Tick = &tick })
	whileDrawing = changing(func(tick int64, t *Truth) { t.Tick, t.Draws = new(tick+tick%7), true })
)

// play returns the input of the desync that some machines have, or 0. Each prints a tick some ticks after the one before it.
// They are a host and its guests, who may print differently.
func play(machines ...machine) (input int64, peers [2]int, why Unchecked) {
	return playWith(NewFinder(len(machines), true, lastTick-50), machines...)
}

func playWith(f *Finder, machines ...machine) (input int64, peers [2]int, why Unchecked) {
	for now := int64(1); now <= lastTick; now++ {
		for i, prints := range machines {
			tick := now - 5*int64(i)
			if tick < 1 {
				continue
			}
			for _, t := range prints(tick, Truth{At: link.Time(now), Input: &tick, Place: judge.Vector{X: float64(tick) * 11 / 3, Y: 100}}) {
				f.Take(i, 0, t)
			}
		}
	}
	found, why := f.Finish()
	if found == nil {
		return 0, peers, why
	}
	return found.Truths.Input, found.Peers, why
}

func TestADesyncIsFoundAtItsFirstInput(t *testing.T) {
	once := changing(func(tick int64, t *Truth) {
		if tick == 300 {
			t.Place.Z = 1
		}
	})
	for name, machines := range map[string][2]machine{
		"a drift":                         {sound, driftingFrom(300, 0.5)},
		"a drift on the earlier machine":  {driftingFrom(300, 0.5), sound},
		"a drift under a 32-bit float's":  {sound, driftingFrom(300, 1e-6)},
		"one input that differs":          {sound, once},
		"a whole cell on a grid":          {onAGrid, both(onAGrid, once)},
		"a slow drift off a grid":         {onAGrid, both(onAGrid, driftingFrom(300, 0.01))},
		"machines that round alike":       {printing('f', 2, 64), both(driftingFrom(300, 0.01), printing('f', 2, 64))},
		"machines that round differently": {sound, both(driftingFrom(300, 0.5), printing('f', 1, 64))},
		"machines that skip inputs":       {every(2, 0), both(driftingFrom(299, 1), every(3, 0))},
		"newest ticks that differ":        {withTicks, both(driftingFrom(300, 1), whileDrawing)},
		"a repeated line":                 {func(_ int64, t Truth) []Truth { return []Truth{t, t} }, driftingFrom(300, 1)},
	} {
		if input, peers, _ := play(machines[:]...); input != 300 || peers != [2]int{0, 1} {
			t.Errorf("%s: machines %v differ at input %d, want 0 and 1 at 300", name, peers, input)
		}
	}
	if input, peers, _ := play(sound, sound, driftingFrom(300, 1)); input != 300 || peers != [2]int{0, 2} {
		t.Errorf("of three, machines %v differ at input %d, want 0 and 2 at 300", peers, input)
	}
	if input, _, _ := play(both(longInputs, withTicks), both(driftingFrom(300, 1), both(longInputs, withTicks))); input != 1+300/4 {
		t.Errorf("with four ticks for each input they differ at input %d, want that of tick 300", input)
	}
}

func TestPeersMustAgreeExactlyAndAServerNeedNot(t *testing.T) {
	for _, by := range []float64{0.9, 0.02, 1e-10} {
		off := both(onAGrid, changing(func(tick int64, t *Truth) {
			if tick >= 300 {
				t.Place.X += by
			}
		}))
		if input, _, _ := playWith(NewFinder(2, false, lastTick-50), onAGrid, off); input != 300 {
			t.Errorf("peers that are %g apart from input 300 differ at %d", by, input)
		}
	}
	if input, _, why := playWith(NewFinder(1, false, lastTick-50), printing('f', 0, 64), sound); input != 0 || why != Checked {
		t.Errorf("a client that rounds differs from its server at input %d, with the reason %d", input, why)
	}
}

func TestWhatDiffersBetweenMachinesThatAgreeIsNoDesync(t *testing.T) {
	at300 := func(change func(t Truth) []Truth) machine {
		return func(tick int64, t Truth) []Truth {
			if tick != 300 {
				return []Truth{t}
			}
			return change(t)
		}
	}
	elsewhere := func(t Truth) Truth { t.Place.Y++; return t }
	noInputs := changing(func(tick int64, t *Truth) { t.Input, t.Tick = nil, &tick })
	for name, c := range map[string]struct {
		a, b machine
		want Unchecked
	}{
		"nothing":            {sound, sound, Checked},
		"two decimals":       {sound, printing('f', 2, 64), Checked},
		"whole numbers":      {printing('f', 0, 64), printing('f', 3, 64), Checked},
		"six digits":         {printing('g', 6, 64), sound, Checked},
		"fifteen digits":     {printing('g', 15, 64), sound, Checked},
		"a 32-bit float":     {sound, printing('g', -1, 32), Checked},
		"one made wide":      {sound, changing(func(_ int64, t *Truth) { t.Place.X = float64(float32(t.Place.X)) }), Checked},
		"a number cut short": {sound, changing(func(_ int64, t *Truth) { t.Place.X = math.Trunc(t.Place.X) }), Checked},
		"a warp":             {sound, at300(func(t Truth) []Truth { t.Warped = true; return []Truth{elsewhere(t)} }), Checked},
		"leaving":            {sound, at300(func(t Truth) []Truth { return []Truth{{At: t.At, Input: t.Input, Left: true}} }), Checked},
		"two truths":         {sound, at300(func(t Truth) []Truth { return []Truth{elsewhere(t), t} }), Checked},
		"the end":            {sound, driftingFrom(lastTick-40, 1), Checked},
		"before the first input": {
			changing(func(tick int64, t *Truth) { t.Input = new(tick - 1) }),
			changing(func(tick int64, t *Truth) { t.Input, t.Place.Y = new(tick-1), 50*float64(min(2, tick)) }), Checked,
		},
		"ticks and no inputs":    {noInputs, both(noInputs, driftingFrom(1, 1)), NoInputs},
		"one machine":            {sound, every(2, -1), OneMachine},
		"other ticks of a turn":  {both(longInputs, every(3, 0)), both(longInputs, every(3, 1)), SeveralTicks},
		"an input for a frame":   {both(both(twoTickInput, whileDrawing), every(2, 0)), both(both(twoTickInput, whileDrawing), every(2, 1)), SeveralTicks},
		"a turn's ticks, stated": {both(both(longInputs, withTicks), every(3, 0)), both(both(longInputs, withTicks), every(2, 0)), Checked},
	} {
		if input, _, why := play(c.a, c.b); input != 0 || why != c.want {
			t.Errorf("%s: got a desync at input %d and the reason %d, want none and %d", name, input, why, c.want)
		}
	}
}
