package words

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// VariantLine is the short line that stands beside a variant's name. For the only variant of a model it says what the
// model does, and otherwise what [Difference] says.
func VariantLine(p *plan.Plan, name string) string {
	model := modelOf(p, name)
	line, nameSaysModel := Difference(p, name), strings.HasPrefix(name, string(model))
	switch {
	case line == "" && nameSaysModel:
		return model.Traits().Summary
	case line == "":
		return string(model) + ": " + model.Traits().Summary
	case nameSaysModel || !slices.ContainsFunc(p.Variants, func(v plan.Variant) bool { return v.Model != model }):
		return line
	default: // the model comes last, since a narrow card cuts the line's end
		return line + " (" + string(model) + ")"
	}
}

// Difference says what sets a variant apart from the others of its model, or is empty if nothing does. The first of
// them has its value of every key in which they differ, and each further one has those that are not as the first's.
func Difference(p *plan.Plan, name string) string {
	var kin []string
	for _, v := range p.Variants {
		if v.Model == modelOf(p, name) {
			kin = append(kin, v.Name)
		}
	}
	if len(kin) < 2 {
		return ""
	}
	others := kin[:1]
	if name == kin[0] {
		others = kin[1:]
	}
	own := settingsOf(p, name)
	var keys []string
	for _, other := range others {
		for _, key := range own.differingKeys(settingsOf(p, other)) {
			if !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return strings.Join(Each(keys, own.spell), ", ")
}

// Changes lists the settings of one variant that are not as another's, each with the value that it replaces.
func Changes(p *plan.Plan, from, to string) []string {
	before, after := settingsOf(p, from), settingsOf(p, to)
	return Each(after.differingKeys(before), func(key string) string {
		if before.values[key] == "" || after.values[key] == "" {
			return after.spell(key)
		}
		return after.spell(key) + " (not " + before.values[key] + ")"
	})
}

func modelOf(p *plan.Plan, name string) plan.Model {
	for _, v := range p.Variants {
		if v.Name == name {
			return v.Model
		}
	}
	return ""
}

// settings are a variant's, as the results show them. The keys are in the order of their declaration.
type settings struct {
	keys   []string
	values map[string]string
}

func settingsOf(p *plan.Plan, name string) settings {
	s := settings{values: map[string]string{}}
	for i, table := range p.Resolved.List("variants") {
		if p.Variants[i].Name == name {
			s.add("", table)
		}
	}
	return s
}

func (s *settings) add(prefix string, table plan.Table) {
	for _, entry := range table {
		key := prefix + entry.Key
		if inner, ok := entry.Value.(plan.Table); ok {
			s.add(key+".", inner)
		} else if key != "name" {
			s.keys, s.values[key] = append(s.keys, key), strings.Trim(fmt.Sprint(entry.Value), `"`)
		}
	}
}

func (s settings) differingKeys(other settings) (keys []string) {
	for _, key := range slices.Concat(s.keys, other.keys) {
		if s.values[key] != other.values[key] && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (s settings) spell(key string) string {
	if value := s.values[key]; value != "" && value != "none" {
		return key + " = " + value
	}
	return "no " + key
}
