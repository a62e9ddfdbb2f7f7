package sweep

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/tool/grid"
)

func around(value, margin float64) Figure {
	return Figure{Value: value, Low: value - margin, High: value + margin}
}

// madeUp returns a sweep of input delay alone. Variant "a" has the delays given, and "b" always 50 ms.
func madeUp(axes []string, delays ...Figure) *Results {
	r := &Results{Figures: []string{Delay}}
	for _, text := range axes {
		axis, _ := grid.ParseAxis(text)
		r.Axes = append(r.Axes, axis)
	}
	for i, delay := range delays {
		variants := []Variant{{Name: "a", Figures: []Figure{delay}}, {Name: "b", Figures: []Figure{around(50, 0)}}}
		r.Points = append(r.Points, Point{At: r.Axes.At(i), Variants: variants})
	}
	return r
}

// A delay matters from 5 ms, or from 5% of itself.
func TestAFigureMovesOnlyByWhatMattersAndIsSureOnlyPastSamplingError(t *testing.T) {
	two, three := []string{"k=1,2"}, []string{"k=1,2,3"}
	for name, c := range map[string]struct {
		r    *Results
		want string
	}{
		"under the least gap": {madeUp(two, around(20, 0), around(24.9, 0)), ""},
		"at the least gap":    {madeUp(two, around(20, 0), around(25, 0)), "k [0 1] true"},
		"under the share":     {madeUp(two, around(191, 0), around(200, 0)), ""},
		"past the share":      {madeUp(two, around(189, 0), around(200, 0)), "k [0 1] true"},
		"intervals touch":     {madeUp(two, around(20, 10), around(40, 10)), "k [0 1] false"},
		"intervals part":      {madeUp(two, around(20, 10), around(40, 9.9)), "k [0 1] true"},
		"a gap":               {madeUp(two, around(20, 0), around(math.NaN(), 0)), ""},
		"a dip":               {madeUp(three, around(40, 1), around(20, 1), around(90, 1)), "k [0 1 2] true"},
		"a peak":              {madeUp(three, around(20, 1), around(90, 1), around(40, 1)), "k [0 1 2] true"},
		"a vague extreme":     {madeUp(three, around(20, 1), around(60, 1), around(90, 80)), "k [0 1] true"},
		"values out of order": {madeUp([]string{"k=3,1,2"}, around(90, 1), around(20, 1), around(40, 1)), "k [1 0] true"},
		"one key of two":      {madeUp([]string{"j=1,2", "k=1,2"}, around(20, 0), around(22, 0), around(60, 0), around(63, 0)), "j [1 3] true"},
	} {
		got := ""
		for _, m := range c.r.Moves([]string{"b", "a"}) {
			got += fmt.Sprint(c.r.Axes[m.Axis].Key, " ", m.Path, m.Sure)
			if m.Variant != "a" || !slices.Equal(m.Steady, []string{"b"}) {
				t.Errorf("%s: %s moves, and %v are steady", name, m.Variant, m.Steady)
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestARuleTurnsAlongTheKeyThatTurnsIt(t *testing.T) {
	r := madeUp([]string{"j=1,2", "k=1,2"}, around(20, 0), around(22, 0), around(60, 0), around(63, 0))
	turns := r.Turns("a", func(v *Variant) *bool { return new(v.Figures[0].Value <= 30) })
	if got, want := fmt.Sprint(turns), "{[0 1] [2 3] 0 [[{true [0]} {false [2]}] [{true [1]} {false [3]}]]}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
