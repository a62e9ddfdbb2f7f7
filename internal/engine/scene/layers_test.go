package scene

import (
	"fmt"
	"testing"

	"github.com/netlab/netlab/internal/scenario"
)

func layersOf(t *testing.T, s *scenario.Scenario, err error) Layers {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	p, err := s.Plan()
	if err != nil {
		t.Fatal(err)
	}
	return LayersOf(p)
}

func TestEachBuiltInScenarioTurnsOnWhatItIsAbout(t *testing.T) {
	const everyModel, predicting = "[truth corrections rollbacks packets]", "[truth corrections packets]"
	want := map[string]string{
		"bad-wifi": everyModel, "compare": everyModel, "mobile": everyModel, "one-slow-player": everyModel, "outage": everyModel,
		"bugs": predicting, "host": predicting, "overload": predicting, "quake3": predicting, "timeout": predicting,
		"duel": "[truth corrections rollbacks]", "lan": "[truth corrections rollbacks]", "soccer": "[truth corrections rollbacks]",
		"royale": "[truth range packets]", "rts": "[orders packets]", "shooter": "[shots packets]", "transports": "[truth packets]",
	}
	for _, name := range scenario.BuiltIn() {
		s, err := scenario.Load(name)
		if got := fmt.Sprint(layersOf(t, s, err).On); got != want[name] {
			t.Errorf("%s turns on %s, want %s", name, got, want[name])
		}
	}
}

func TestAScenarioOfOnesOwnGetsItsLayersFromWhatItHas(t *testing.T) {
	const naive, duel = "variant = [{model='naive'}]\n", "game.name = 'duel'\nplayers = 2\nvariant = [{model='rollback'}]\n"
	for source, want := range map[string]string{
		naive: "{[truth shots packets] [truth packets]}",
		naive + "budgets = ['hit_agreement_pct >= 90']": "{[truth shots packets] [shots packets]}",
		duel + "link.loss = '0.9%'":                     "{[truth corrections rollbacks packets] [truth corrections rollbacks]}",
		duel + "link.loss = '1%'":                       "{[truth corrections rollbacks packets] [truth corrections rollbacks packets]}",
	} {
		s, err := scenario.Parse("mine", []byte(source))
		if got := fmt.Sprint(layersOf(t, s, err)); got != want {
			t.Errorf("%q offers and turns on %s, want %s", source, got, want)
		}
	}
}
