package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
)

const tickRatePath = "netcode.tick_rate"

// realGamePaths are the keys that still mean something when a real game plays, in whichever table they are.
var realGamePaths = regexp.MustCompile(`^(title|duration|warmup|seed|players|budgets|name|count|at|for|every|player|link\..*|param\..*)$`)

// peerPaths are the keys that mean something only if the real game's players are peers.
var peerPaths = []string{"netcode.route", "between"}

// ForRealGame keeps the players, links, events, params and budgets, and makes a program of that name the one variant.
// It warns of the file's other keys, and refuses them from a flag. A tick rate is kept only from a flag:
// a file's may have been written for the built-in netcodes, and would give the game a wrong speed.
func (s *Scenario) ForRealGame(name string, game plan.RealGame) (warnings []string, err error) {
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
			if game.Peer != nil && slices.Contains(peerPaths, path) {
				return false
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
			switch {
			case list(l) == players, list(l) == paths && game.Peer != nil:
				s.tables[l] = append(s.tables[l], strip(t))
			case list(l) == events:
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
	s.commands = &game
	return warnings, s.onlyRealGame(name)
}

// OfLogs returns the scenario of a real game that is known only from its logs. The name is also its one variant's.
func OfLogs(name string, names []string, warmup, duration time.Duration) (*Scenario, error) {
	s, err := newScenario(name+".toml", nil)
	if err != nil {
		return nil, err
	}
	s.top = s.top.with(&setting{path: "warmup", value: warmup}).with(&setting{path: "duration", value: duration})
	for _, player := range names {
		t := named(player)
		t.from = &origin{key: player}
		s.tables[players] = append(s.tables[players], t)
	}
	s.noLinks = true
	return s, s.onlyRealGame(name)
}

// onlyRealGame replaces the variants by a program that netlab does not step.
func (s *Scenario) onlyRealGame(name string) error {
	if err := checkName(name); err != nil {
		return fmt.Errorf("--name: %w", err)
	}
	s.realGame, s.tables[variants] = true, []table{programTable(name, plan.Program, nil, &origin{key: name})}
	return nil
}

// knownOfRealGame returns what the results say of a real game's scenario.
// They show no default for its rules, netcode or machines, since a reader would take that for a fact.
func knownOfRealGame(p *plan.Plan) plan.Table {
	all := p.Resolved
	general, ofPlayer, ofVariant := []string{"title", "duration", "warmup"}, []string{"name", "count"}, []string{"name", "model"}
	if !p.NoLinks {
		general, ofPlayer = append(general, "seed"), append(ofPlayer, "link")
	}
	if p.Variants[0].KnownTickRate > 0 {
		ofVariant = append(ofVariant, "tick_rate")
	}
	known := all.Pick(general...)
	known.Add("players", all.List("players").Pick(ofPlayer...))
	if !p.NoLinks {
		known.Add("events", all.List("events"))
	}
	known.Add("variants", all.List("variants").Pick(ofVariant...))
	return append(known, all.Pick(paramTable, budgetsKey.name)...)
}
