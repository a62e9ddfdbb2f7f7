package scenario

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func numbered(prefix string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = prefix + strconv.Itoa(i+1)
	}
	return names
}

// numberedNames returns the names that players = N gives.
func (s *Scenario) numberedNames() []string {
	count := playersKey.fallback
	if given := s.top.find("players"); given != nil {
		count = given.value
	}
	return numbered("p", count.(int))
}

// playerTables returns the [[player]] tables, or else one for each of players = N.
func (s *Scenario) playerTables() []table {
	if !s.implied(players) {
		return s.tables[players]
	}
	changed := tableNames(players, s.tables[players])
	var tables []table
	for _, name := range s.numberedNames() {
		if i := slices.Index(changed, name); i >= 0 {
			tables = append(tables, s.tables[players][i])
		} else {
			tables = append(tables, named(name))
		}
	}
	return tables
}

func (r *resolver) players() error {
	given := r.use(r.top.find("players"))
	if len(r.tables[players]) == 0 {
		r.plan.Resolved.Add("players", plan.Tables{r.addPlayers(table{}, "", r.numberedNames())})
		return nil
	}
	if r.implied(players) {
		for i, t := range r.tables[players] {
			if err := spell.Check("player", nameOf(players, i, t), r.numberedNames()); err != nil {
				return t.settings[len(t.settings)-1].from.wrap(err)
			}
		}
	} else if given != nil {
		return given.from.errorf("the scenario lists [[player]] tables, which say how many play; set player.NAME.count in place of players")
	}
	var shown plan.Tables
	for i, t := range r.playerTables() {
		r.use(t.find("name"))
		group := nameOf(players, i, t)
		names := []string{group}
		count := r.use(t.find("count"))
		if count != nil {
			names = numbered(group, count.value.(int))
		}
		if err := r.checkPlayers(t, group, names); err != nil {
			return err
		}
		shown = append(shown, r.addPlayers(t, group, names))
	}
	r.plan.Resolved.Add("players", shown)
	return nil
}

func (r *resolver) checkPlayers(t table, group string, names []string) error {
	switch total := len(r.plan.Players) + len(names); {
	case group == "":
		return t.from.errorf(`a player needs a name; add one such as name = "eu"`)
	case group == plan.Server:
		return t.place("name").errorf("%q is the server's name; choose another", group)
	case total > maxPlayers:
		return blame(t.place("count"), r.countPlace()).errorf("this makes %d players, past the limit of %d; use fewer", total, maxPlayers)
	}
	for _, name := range append([]string{group}, names...) {
		if r.members[name] != nil {
			return t.place("name").errorf("two players or groups are named %q; give each its own name", name)
		}
	}
	return nil
}

// addPlayers adds a group of identical players to the plan, and returns them as the results show them.
func (r *resolver) addPlayers(t table, group string, names []string) plan.Table {
	var shown, clock, device plan.Table
	if group != "" {
		shown.Add("name", quoted(group))
	}
	shown.Add("count", plan.Literal(strconv.Itoa(len(names))))
	player := plan.Player{Group: group}
	for _, k := range machineKeys {
		literal := plan.Literal("null")
		value := r.valueOr(cmp.Or(t.find(k.name), r.top.find(k.name)), k.fallback)
		if value != nil {
			k.apply(&player, value)
			literal = k.kind.resolved(value)
		}
		switch inner, name, _ := strings.Cut(k.name, "."); {
		case !k.shows(value):
		case inner == "clock":
			clock.Add(name, literal)
		case inner == "device":
			device.Add(name, literal)
		default:
			shown.Add(k.name, literal)
		}
	}
	for _, k := range []key{ownDelayKey, joinKey, leaveKey} {
		if own := t.find(k.name); own != nil {
			shown.Add(k.name, k.kind.resolved(own.value))
		}
	}
	if len(device) > 0 {
		shown.Add("device", device)
	}
	base := linkOf(r.top, t)
	shown.Add("clock", clock)
	shown.Add("link", base.resolved(false))

	var indices []int
	for _, player.Name = range names {
		indices = append(indices, len(r.plan.Players))
		r.members[player.Name] = indices[len(indices)-1:]
		r.plan.Players, r.links = append(r.plan.Players, player), append(r.links, base)
	}
	if group != "" {
		r.members[group] = indices
	}
	return shown
}

// membersOf returns the players that a name stands for.
func (r *resolver) membersOf(name string, from *origin) ([]int, error) {
	if found := r.members[name]; found != nil {
		return found, nil
	}
	return nil, from.wrap(spell.Check("player or group", name, slices.Sorted(maps.Keys(r.members))))
}

// countPlace returns the place that best explains how many players there are.
func (r *resolver) countPlace() *origin {
	if r.implied(players) {
		return r.top.place("players")
	}
	var places []*origin
	for _, t := range slices.Backward(r.tables[players]) {
		places = append(places, t.place("count"))
	}
	return blame(places...)
}
