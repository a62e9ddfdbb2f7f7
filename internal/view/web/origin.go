package web

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// What one lab can play in real time, and one page can show.
const (
	maxPlayers  = 16
	maxVariants = 7
)

// origin is the scenario that every lab starts from.
type origin struct {
	// byPreset has the scenario on each link preset, and under "" as it is. All are made at the start, so no page causes a file to be read.
	byPreset map[string]*scenario.Scenario
	name     string
	// you is the player whom the keyboard drives and whose screen is shown. No later change to the links makes it another.
	you int
	// notes say what of the scenario the lab leaves out.
	notes []string
}

func newOrigin(s *scenario.Scenario, games []game.Definition) (*origin, error) {
	p, err := s.Plan()
	if err != nil {
		return nil, err
	}
	switch n := len(playable(p)); {
	case n == 0:
		return nil, errors.New("every variant uses QUIC, which cannot be played live; add --set transport=udp or --variants reconciled, or use netlab run")
	case n > maxVariants:
		return nil, fmt.Errorf("the live lab shows at most %d variants, and the scenario has %d; choose some with --variants", maxVariants, n)
	case len(p.Players) > maxPlayers:
		return nil, fmt.Errorf("the live lab keeps at most %d players in real time, and the scenario has %d; use fewer, or use netlab run", maxPlayers, len(p.Players))
	}
	o := &origin{name: p.Name, you: p.Furthest(), byPreset: map[string]*scenario.Scenario{}}
	for _, v := range p.Variants {
		if v.Transport != plan.UDP {
			o.notes = append(o.notes, fmt.Sprintf("%s is left out: only netlab run can play QUIC.", v.Name))
		}
	}
	o.byPreset[""], err = saved(s, p.Name, games)
	if err != nil {
		return nil, err
	}
	for _, preset := range presets {
		s := o.byPreset[""].Clone()
		err = s.Override("link", preset)
		if err == nil {
			o.byPreset[preset], err = saved(s, p.Name, games)
		}
		if err != nil {
			return nil, err
		}
	}
	return o, nil
}

// playable returns the variants whose matches can be stepped.
func playable(p *plan.Plan) []plan.Variant {
	return slices.DeleteFunc(slices.Clone(p.Variants), func(v plan.Variant) bool { return v.Transport != plan.UDP })
}

// saved writes a scenario as a file and reads it back, which turns its flags into keys.
// A page may then override them: an overridden flag is an error, and an overridden key is not.
func saved(s *scenario.Scenario, name string, games []game.Definition) (*scenario.Scenario, error) {
	text, err := s.TOML()
	if err != nil {
		return nil, err
	}
	return scenario.Parse(name+".toml", []byte(text), games...)
}

// with returns the scenario under some settings, once it has checked them against each other.
func (o *origin) with(changes settings) (*scenario.Scenario, error) {
	s := o.byPreset[changes[presetKey]].Clone()
	before, err := s.Clone().Plan()
	if err != nil {
		return nil, err
	}
	if bug, ok := changes[bugKey]; ok && !canMake(before.Variants, plan.Bug(bug)) {
		return nil, errors.New(bug + " cannot be switched on. " + needs(plan.Bug(bug)))
	}
	for _, c := range controls {
		if value, ok := changes[c.Key]; ok && c.Key != presetKey {
			if err := cmp.Or(c.set(s, value), c.keepGaps(s, before, o.you, value)); err != nil {
				return nil, errors.New(inPageWords(err.Error()))
			}
		}
	}
	if _, err := s.Plan(); err != nil {
		return nil, errors.New(inPageWords(err.Error()))
	}
	return s, nil
}

func canMake(variants []plan.Variant, bug plan.Bug) bool {
	return slices.ContainsFunc(variants, func(v plan.Variant) bool { return bug.Affects(v.Model) })
}

func needs(bug plan.Bug) string {
	return "It needs a " + plan.OneOf(plan.ModelsThat(bug.Affects)) + " card."
}

// endless returns the scenario under some settings, measured from its start to the end of a round.
func (o *origin) endless(changes settings) (*scenario.Scenario, *plan.Plan, error) {
	s, err := o.with(changes)
	if err == nil {
		err = cmp.Or(s.Set("warmup", "0"), s.Set("duration", units.FormatTime(round)))
	}
	if err != nil {
		return nil, nil, err
	}
	p, err := s.Plan()
	return s, p, err
}
