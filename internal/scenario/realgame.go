package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/base/argv"
	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/plan"
)

const (
	tickRatePath = "netcode.tick_rate"
	ownWays      = "a real game has its own rules, netcode, bots and machines"
)

var errNotForRealGame = errors.New("this has no effect, because " + ownWays + "; leave it out, or pass the game a value as param.KEY")

// realGamePaths are the keys that still mean something when a real game plays, in whichever table they are.
var realGamePaths = regexp.MustCompile(`^(title|duration|warmup|seeds?|players|budgets|name|count|join_at|at|for|every|random|hold|rebind|player|link\..*|param\..*)$`)

// appliesTo reports whether a key changes how a real game plays.
func appliesTo(game *plan.RealGame, path string) bool {
	return realGamePaths.MatchString(path) || game.Peer != nil && (path == "netcode.route" || path == "between")
}

// checkForRealGame refuses a key that cannot apply to the scenario's real game, if it has one.
func (s *Scenario) checkForRealGame(path string, from *origin) error {
	if s.commands != nil && !appliesTo(s.commands, path) {
		return from.wrap(errNotForRealGame)
	}
	return nil
}

// ForRealGame keeps the players, links, events, params and budgets, and makes a program of that name the one variant.
// It warns of the file's other keys, and refuses them from a flag, now or later.
//
// A file's tick rate and seeds may have been written for the built-in netcodes. The one would give the game a wrong speed,
// and the other could take hours of real time. So they are kept only from a flag, though seeds are also kept in virtual time.
func (s *Scenario) ForRealGame(name string, game plan.RealGame) (warnings []string, err error) {
	var ignored []string
	ignore := func(what string, from *origin) {
		if from != nil && from.flag != "" && err == nil {
			err = from.wrap(errNotForRealGame)
		}
		if from != nil && !slices.Contains(ignored, what) {
			ignored = append(ignored, what)
		}
	}
	strip := func(t table) table {
		unfit := func(path string) bool {
			if path == tickRatePath || path == "seeds" && !game.Virtual {
				from := t.find(path).from
				return from == nil || from.flag == ""
			}
			return !appliesTo(&game, path)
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
				if len(kept.only(isEffect).settings) > 0 || len(t.only(isEffect).settings) == 0 {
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
	if i := slices.Index(ignored, "seeds"); i >= 0 {
		ignored = slices.Delete(ignored, i, i+1)
		warnings = append(warnings, "The scenario's seeds count only with --virtual. To play several in real time, give --seeds.")
	}
	if len(ignored) > 0 {
		warnings = append(warnings, fmt.Sprintf("The scenario's %s cannot apply: %s.", strings.Join(ignored, ", "), ownWays))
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
	model := plan.Program
	if s.commands != nil && s.commands.Peer != nil {
		model = plan.PeerProgram
	}
	s.realGame, s.tables[variants] = true, []table{programTable(name, model, nil, &origin{key: name})}
	return nil
}

// knownOfRealGame returns what the results say of a real game's scenario.
// They show no default for its rules, netcode or machines, since a reader would take that for a fact.
func knownOfRealGame(p *plan.Plan) plan.Table {
	all := p.Resolved
	general, ofPlayer, ofVariant := []string{"title", "duration", "warmup"}, []string{"name", "count", joinKey.name}, []string{"name", "model"}
	if !p.NoLinks {
		general, ofPlayer = append(general, "seed"), append(ofPlayer, "link")
	}
	if p.Seeds > 1 {
		general = append(general, "seeds")
	}
	if p.Variants[0].Model.Peer() && !p.NoLinks {
		ofVariant = append(ofVariant, "route")
	}
	if p.Variants[0].KnownTickRate > 0 {
		ofVariant = append(ofVariant, "tick_rate")
	}
	known := all.Pick(general...)
	known.Add("players", all.List("players").Pick(ofPlayer...))
	if !p.NoLinks {
		known.Add("events", all.List("events"))
	}
	shown := all.List("variants").Pick(ofVariant...)
	if game := p.Variants[0].Real; game != nil {
		transport := plan.Literal(`"udp"`)
		if game.TCP {
			transport = `"tcp"`
		}
		shown[0].Add("transport", transport)
	}
	known.Add("variants", shown)
	return append(known, all.Pick("paths", paramTable, budgetsKey.name)...)
}

// checkParamsAreTaken finds a param from a flag that no command has a place for. A real game gets its params in no other way.
func (r *resolver) checkParamsAreTaken() error {
	if r.commands == nil {
		return nil
	}
	var words []string
	for _, role := range r.commands.Roles() {
		words = append(words, role.Command...)
	}
	for _, given := range r.givenParams() {
		place := "{" + given.path + "}"
		switch {
		case slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, place) }):
		case given.from.flag == "vary":
			return given.from.errorf("this has no effect, because no command has %s; put that where your game takes the value", place)
		case given.from.flag != "":
			r.warnf("%s has no effect, because no command has %s.", given.path, place)
		}
	}
	return nil
}

// realGameFlags returns the flags with which playtest plays the printed scenario as it is planned.
func (p *printer) realGameFlags() (flags []string) {
	v := p.plan.Variants[0]
	for _, role := range v.Real.Roles() {
		flags = append(flags, "--"+role.Name, commandText(role.Command))
	}
	add := func(needed bool, flag ...string) {
		if needed {
			flags = append(flags, flag...)
		}
	}
	add(v.Real.TCP, "--tcp")
	add(v.Real.Virtual, "--virtual")
	add(v.Real.Wait != plan.DefaultWait, "--wait", units.FormatTime(v.Real.Wait))
	add(v.Name != plan.DefaultRealName, "--name", v.Name)
	add(v.KnownTickRate > 0, "--tick-rate", strconv.Itoa(v.KnownTickRate))
	add(p.plan.Seeds > 1 && !v.Real.Virtual, "--seeds", strconv.Itoa(p.plan.Seeds))
	return flags
}

// commandText returns a command as a user would type it. No shell reads it, so a placeholder's brace needs no backslash.
func commandText(command []string) string {
	words := make([]string, len(command))
	for i, word := range command {
		words[i] = argv.Join(word)
		if !strings.Contains(word, `\`) {
			words[i] = strings.ReplaceAll(words[i], `\{`, "{")
		}
	}
	return strings.Join(words, " ")
}
