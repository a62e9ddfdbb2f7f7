package runreport

import (
	"slices"
	"testing"

	"github.com/netlab/netlab/lab/result"
)

func TestATimeoutsSentenceGoesByWhetherThePlayerCameBack(t *testing.T) {
	variant := func(name string, drops, silence, join, absence float64) result.Variant {
		m := result.Metrics{dropsFigure: {Number: drops}, silenceFigure: {Number: silence}}
		if join > 0 {
			m["join_ms"] = result.Value{Spread: &result.Spread{N: 1, Max: join}}
		}
		spikes := []result.Spike{{Kind: "absence_ms", Player: "a", Value: absence}}
		return result.Variant{Name: name, Metrics: m, Players: []result.Subject{{Name: "a", Metrics: m}}, Spikes: spikes}
	}
	got := connectionPoints(&result.Results{Variants: []result.Variant{
		variant("back", 1, 900, 300, 300), variant("gone", 2, 9000, 300, 7000), variant("kept", 0, 800, 0, 0),
	}})
	want := []string{
		"kept drops nobody. The longest silence is a's, of 800 ms, and a timeout has to be above that.",
		"back drops a, back in the game up to 300 ms after the drop.",
		"gone drops a, who is out of the game for 7000 ms.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
