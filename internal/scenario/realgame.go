package scenario

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const tickRatePath = "netcode.tick_rate"

// realGamePaths are the keys that still mean something when a real game plays, in whichever table they are.
var realGamePaths = regexp.MustCompile(`^(title|duration|warmup|seed|players|budgets|name|count|at|for|every|player|link\..*|param\..*)$`)

// ForRealGame keeps the players, links, events, params and budgets, and makes a program of that name the one variant.
// It warns of the file's other keys, and refuses them from a flag. A tick rate is kept only from a flag:
// a file's may have been written for the built-in netcodes, and would give the game a wrong speed.
func (s *Scenario) ForRealGame(name string) (warnings []string, err error) {
	const why = "a real game has its own rules, netcode, bots and machines, and plays once"
	var ignored []string
	ignore := func(what string, from *origin) {
		if from != nil && from.flag != "" && err == nil {
			err = from.errorf("this has no effect, because %s; leave it out, or pass the game a value with --set param.KEY=VALUE", why)
		}
		if from != nil && !slices.Contains(ignored, what) {
			ignored = append(ignored, what)
		}
	}
	strip := func(t table) table {
		unfit := func(path string) bool {
			if path == tickRatePath {
				from := t.find(path).from
				return from == nil || from.flag == ""
			}
			return !realGamePaths.MatchString(path)
		}
		for _, given := range t.settings {
			if unfit(given.path) {
				ignore(given.path, given.from)
			}
		}
		return t.without(unfit)
	}
	s.top = strip(s.top)
	for l, tables := range s.tables {
		s.tables[l] = nil
		for i, t := range tables {
			switch list(l) {
			case players:
				s.tables[l] = append(s.tables[l], strip(t))
			case events:
				// An event keeps its name, though a hitch before it goes.
				kept := strip(t).with(&setting{path: "name", value: nameOf(events, i, t)})
				if t.hasLink() || t.find("hitch") == nil {
					s.tables[l] = append(s.tables[l], kept)
				}
			default:
				for _, given := range t.settings {
					ignore("[["+lists[l].name+"]]", given.from)
				}
			}
		}
	}
	if err != nil {
		return nil, err
	}
	if ignored != nil {
		warnings = append(warnings, fmt.Sprintf("The scenario's %s cannot apply: %s.", strings.Join(ignored, ", "), why))
	}
	if slices.Contains(ignored, tickRatePath) {
		warnings = append(warnings, "To have the game's speed measured, give its ticks a second with --tick-rate.")
	}
	s.realGame = true
	if err := s.OnlyProgram(name); err != nil {
		return nil, fmt.Errorf("--name: %w", err)
	}
	return warnings, nil
}

// realVariant is all that a resolved scenario knows of a real game's netcode.
type realVariant struct {
	Name     string `json:"name"`
	Model    string `json:"model"`
	TickRate int    `json:"tick_rate,omitempty"`
}

// resolvedOfRealGame leaves out the defaults that a reader would take for facts about the game.
func (r *resolver) resolvedOfRealGame() (json.RawMessage, error) {
	var known struct {
		Title    string `json:"title"`
		Duration string `json:"duration"`
		Warmup   string `json:"warmup"`
		Seed     uint64 `json:"seed"`
		Players  []struct {
			Name  json.RawMessage `json:"name,omitempty"`
			Count json.RawMessage `json:"count,omitempty"`
			Link  json.RawMessage `json:"link,omitempty"`
		} `json:"players"`
		Events   json.RawMessage `json:"events,omitempty"`
		Variants []realVariant   `json:"variants"`
		Param    json.RawMessage `json:"param,omitempty"`
		Budgets  json.RawMessage `json:"budgets,omitempty"`
	}
	if err := json.Unmarshal(r.plan.Resolved, &known); err != nil {
		return nil, err
	}
	known.Variants[0].TickRate = r.plan.Variants[0].KnownTickRate
	return json.Marshal(known)
}
