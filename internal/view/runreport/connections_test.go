package runreport

import (
	"slices"
	"strings"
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

func TestADropInTheWarmUpIsToldAsOne(t *testing.T) {
	player := func(name string, drops, absent float64) result.Subject {
		return result.Subject{Name: name, Metrics: result.Metrics{dropsFigure: {Number: drops}, "absent_pct": {Number: absent}}}
	}
	v := result.Variant{
		Metrics: result.Metrics{dropsFigure: {Number: 1}},
		Players: []result.Subject{player("back", 1, 0), player("gone", 1, 100), player("later", 1, 20), player("kept", 0, 0)},
		Spikes:  []result.Spike{{Kind: "absence_ms", Player: "gone"}, {Kind: "absence_ms", Player: "later", AtSeconds: 4}},
	}
	got := connectionPoints(&result.Results{Variants: []result.Variant{v}})[0]
	if want := "For back and gone a drop comes in the warm-up"; !strings.Contains(got, want) {
		t.Errorf("want %q in %q", want, got)
	}
}
