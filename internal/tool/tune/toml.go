package tune

import (
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// settingsOf returns a whole scenario that plays one variant of s, whose plan is p, and its TOML. The varied
// keys alone would not do: flags and the file's other layers shape the result too.
func settingsOf(s *scenario.Scenario, p *plan.Plan, variant string, games []game.Definition) (*scenario.Scenario, string, error) {
	if p.Variants[0].Real != nil { // it is the only variant
		text, err := s.BareTOML()
		return s, text, err
	}
	stored, err := s.Stored()
	if err != nil {
		return nil, "", err
	}
	// A flag that only the other variants use would be refused for having no effect. A file's key is not.
	all, err := scenario.ParseStored(p.Name, []byte(stored), games...)
	if err != nil {
		return nil, "", err
	}
	all.TakeCommands(p)
	alone := all.Clone()
	if alone.Override("variants", variant) == nil {
		if text, err := alone.BareTOML(); err == nil {
			return alone, text, nil
		}
	}
	// Some budget or key is legal only with the other variants, so they stay.
	text, err := all.BareTOML()
	return all, "# The winner is the variant " + variant + ".\n" + text, err
}
