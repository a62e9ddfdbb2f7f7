package sweep

import (
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/scenarios"
)

// settingsOf returns a whole scenario that plays one variant of s. The varied
// keys alone would not do: flags and the file's other layers shape the result too.
func settingsOf(s *scenarios.Scenario, variant string, games []game.Definition) (string, error) {
	all, err := s.TOML()
	if err != nil {
		return "", err
	}
	// A flag that only the other variants use would be refused for having no effect. A file's key is not.
	alone, err := scenarios.Parse("winner", []byte(all), games...)
	if err != nil {
		return "", err
	}
	if alone.Override("variants", variant) == nil {
		if text, err := (*scenario.Scenario)(alone).BareTOML(); err == nil {
			return text, nil
		}
	}
	// Some budget or key is legal only with the other variants, so they stay.
	all, err = (*scenario.Scenario)(s).BareTOML()
	return "# The winner is the variant " + variant + ".\n" + all, err
}
