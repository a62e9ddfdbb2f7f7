package scenario

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// Set changes one key by its dotted path, as --set does.
func (s *Scenario) Set(key, value string) error {
	return s.set(&origin{flag: "set", key: key, value: value})
}

// Vary is Set for one value of --vary, which its errors name.
func (s *Scenario) Vary(key, value string) error {
	return s.set(&origin{flag: "vary", key: key, value: value})
}

// badValue marks an error that another value of the same key might not have.
type badValue struct{ error }

func (b badValue) Unwrap() error { return b.error }

// CheckKey refuses a key that takes no value at all.
func (s *Scenario) CheckKey(key string) error {
	err := s.Clone().Set(key, "?")
	if errors.As(err, new(badValue)) {
		return nil
	}
	return errors.Unwrap(err)
}

func (s *Scenario) set(from *origin) error {
	key, value := from.key, from.value
	head, rest, _ := strings.Cut(key, ".")
	if l, ok := listNamed(head); ok {
		return s.setListed(l, rest, from)
	}
	if topSchema.byPath["netcode."+key] != nil {
		key = "netcode." + key
	}
	if topSchema.byPath[key] == nil && !isGameSetting(key) && !isParam(key) {
		others := slices.Concat(namesOf(under("", netcodeKeys...)), s.games.paths(), s.listedPaths())
		return from.wrap(topSchema.unknown(key, others...))
	}
	if err := s.checkForRealGame(key, from); err != nil {
		return err
	}
	changed, err := s.newSetting(topSchema, key, value, from)
	if err == nil {
		s.top = s.top.withFlag(changed)
	}
	return err
}

// listedPaths returns the keys of each list's first table, to offer for a misspelt list.
func (s *Scenario) listedPaths() (paths []string) {
	for l, tables := range [...][]table{players: s.playerTables(), events: s.tables[events], variants: s.variantTables()} {
		if len(tables) > 0 {
			prefix := lists[l].name + "." + nameOf(list(l), 0, tables[0]) + "."
			paths = append(paths, namesOf(under(prefix, lists[l].schema.keys...))...)
		}
	}
	return paths
}

var numberedPlayer = regexp.MustCompile(`^p[1-9][0-9]*$`)

func (s *Scenario) setListed(l list, rest string, from *origin) error {
	name, path, ok := strings.Cut(rest, ".")
	if !ok {
		return from.errorf("write %s.NAME.KEY", lists[l].name)
	}
	tables := slices.Clone(s.tables[l])
	if l == variants {
		tables = slices.Clone(s.variantTables())
	}
	names := tableNames(l, tables)
	i := slices.Index(names, name)
	if l == players && s.implied(players) {
		// How many there are may still change, so the resolver checks the number.
		if !numberedPlayer.MatchString(name) {
			return from.wrap(spell.Check("player", name, s.numberedNames()))
		}
		if path == "name" || path == "count" {
			return from.errorf("players = N gives the names; list [[player]] tables to choose them")
		}
		if i < 0 {
			i, tables = len(tables), append(tables, named(name))
		}
	}
	if i < 0 {
		return from.wrap(spell.Check(lists[l].name, name, names))
	}
	if err := s.checkForRealGame(path, from); err != nil {
		return err
	}
	changed, err := s.newSetting(lists[l].schema, path, from.value, from)
	if err != nil {
		return err
	}
	tables[i] = tables[i].withFlag(changed)
	s.tables[l] = tables
	return nil
}

// implied reports whether neither the file nor --variants gave a list's tables.
func (s *Scenario) implied(l list) bool { return len(s.tables[l]) == 0 || s.tables[l][0].from == nil }

var oneForEachModel = func() (tables []table) {
	for _, model := range plan.Models {
		tables = append(tables, named(string(model)).with(&setting{path: "model", value: string(model)}))
	}
	return tables
}()

func (s *Scenario) variantTables() []table {
	if len(s.tables[variants]) == 0 {
		return oneForEachModel
	}
	return s.tables[variants]
}

var shorthandPaths = map[string]string{
	"rtt": "link.rtt", "delay": "link.delay", "jitter": "link.jitter", "loss": "link.loss", "link": "link.preset",
	"players": "players", "duration": "duration", "seed": "seed", "seeds": "seeds",
	"tick-rate": tickRatePath, "game": "game.name",
}

// Override applies a shorthand flag, named without its dashes.
func (s *Scenario) Override(flag, value string) error {
	from := &origin{flag: flag, value: value}
	path, ok := shorthandPaths[flag]
	switch {
	case flag == "variants":
		return s.selectVariants(from)
	case flag == "latency":
		return from.wrap(errLatency)
	case !ok:
		return from.wrap(spell.Check("shorthand", flag, append(slices.Sorted(maps.Keys(shorthandPaths)), "variants")))
	}
	changed, err := s.newSetting(topSchema, path, value, from)
	if err != nil {
		return err
	}
	replaced := func(other string) bool {
		if flag == "link" {
			return isLinkPath(other)
		}
		_, bothWays := splitDirection(other)
		return sameSetting(bothWays, path) || "netcode."+other == path
	}
	replace := func(t table) table {
		t = t.without(replaced)
		if isLinkPath(path) {
			return t.aboveStarters(changed)
		}
		return t
	}
	s.top = replace(s.top).with(changed)
	for _, l := range []list{players, paths, variants} {
		s.tables[l] = slices.Clone(s.tables[l])
		for i, t := range s.tables[l] {
			s.tables[l][i] = replace(t)
		}
	}
	earlier := slices.DeleteFunc(slices.Clone(s.shorthands), func(o *origin) bool { return o.flag == flag })
	s.shorthands = append(earlier, from)
	return nil
}

func (s *Scenario) selectVariants(from *origin) error {
	available := slices.Concat(s.tables[variants], oneForEachModel)
	names := tableNames(variants, available)
	var chosen []table
	for name := range strings.SplitSeq(from.value, ",") {
		name = strings.TrimSpace(name)
		i := slices.Index(names, name)
		if i < 0 {
			return from.wrap(spell.Check("variant or model", name, slices.Compact(slices.Sorted(slices.Values(names)))))
		}
		if slices.Contains(tableNames(variants, chosen), name) {
			return from.errorf("%q is there twice; name it once", name)
		}
		t := available[i]
		if t.from == nil {
			t.from = from
		}
		chosen = append(chosen, t)
	}
	s.dropPeersDelay(chosen)
	s.tables[variants] = chosen
	return nil
}
