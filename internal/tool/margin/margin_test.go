package margin

import (
	"math"
	"testing"

	"github.com/netlab/netlab/lab/result"
)

// If none of n cases went wrong, the share may be as high as 1 - 0.025^(1/n).
func TestAllPlayersTogetherRestOnAllTheirCases(t *testing.T) {
	const figure = "inputs_lost_pct"
	none := result.Metrics{figure: {Number: 0}}
	v := result.Variant{Metrics: none, Players: []result.Subject{
		{Metrics: none, Cases: map[string]int64{figure: 70}},
		{Metrics: none, Cases: map[string]int64{figure: 30}},
	}}
	for _, c := range []struct {
		player               int
		seconds, independent float64
		samples              int64
	}{
		{0, 60, 70, 70}, {1, 60, 30, 30}, {All, 60, 100, 100},
		{0, 1, 10, 70}, {All, 1, 20, 100}, // a player's second holds ten independent cases
	} {
		v.MeasuredSeconds = c.seconds
		got, _ := Of(&v, c.player, figure)
		if want := 100 * (1 - math.Pow(0.025, 1/c.independent)); got.Samples != c.samples || math.Abs(got.High-want) > 0.001 {
			t.Errorf("player %d in %g s: %+v, want %d samples and up to %.4f", c.player, c.seconds, got, c.samples, want)
		}
	}
}
