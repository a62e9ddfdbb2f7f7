package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/spell"
)

// A schema is the keys that one kind of table takes, named by their dotted paths.
type schema struct {
	keys   []key
	byPath map[string]*key
}

func newSchema(groups ...[]key) *schema {
	s := &schema{keys: slices.Concat(groups...), byPath: map[string]*key{}}
	for i := range s.keys {
		s.byPath[s.keys[i].name] = &s.keys[i]
	}
	return s
}

// declared lets the rows that embed a key be read as plain keys.
func (k key) declared() key { return k }

func under[Row interface{ declared() key }](prefix string, rows ...Row) []key {
	keys := make([]key, len(rows))
	for i, row := range rows {
		keys[i] = row.declared()
		keys[i].name = prefix + keys[i].name
	}
	return keys
}

func namesOf(keys []key) []string {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = k.name
	}
	return names
}

// A list is a kind of [[table]].
type list int

const (
	players list = iota
	paths
	events
	variants
)

var (
	oneWayKeys    = slices.Concat(starterKeys, []key{traceHostKey}, under("", linkKeys[:]...))
	bothWayKeys   = slices.Concat(under("link.", presetKey, rttKey), under("link.", oneWayKeys...))
	wholeLinkKeys = slices.Concat(bothWayKeys, under("link.up.", oneWayKeys...), under("link.down.", oneWayKeys...))

	topSchema = newSchema(generalKeys, []key{playersKey, budgetsKey}, under("", machineKeys...),
		under("game.", gameKey), wholeLinkKeys, under("server.", serverKeys...), under("server.", hostKey),
		under("netcode.", netcodeKeys...))

	lists = [...]struct {
		name   string
		limit  int
		schema *schema
	}{
		players:  {"player", maxPlayers, newSchema(playerKeys, []key{budgetsKey}, under("", machineKeys...), wholeLinkKeys)},
		paths:    {"path", maxPeers * (maxPeers - 1) / 2, newSchema(pathKeys, wholeLinkKeys)},
		events:   {"event", 1000, newSchema(eventKeys, wholeLinkKeys, under("server.", serverKeys...))},
		variants: {"variant", 100, newSchema(variantKeys, []key{budgetsKey}, under("", netcodeKeys...))},
	}
)

func listNamed(name string) (list, bool) {
	for l := range lists {
		if lists[l].name == name {
			return list(l), true
		}
	}
	return 0, false
}

var errLatency = errors.New("latency is ambiguous; use rtt for the round trip, or delay for one way")

// unknown explains a path that the schema lacks. others are more paths to offer.
func (s *schema) unknown(path string, others ...string) error {
	last := path[strings.LastIndex(path, ".")+1:]
	valid := append(namesOf(s.keys), others...)
	inner := slices.IndexFunc(valid, func(name string) bool { return strings.HasPrefix(name, path+".") })
	side, _ := splitDirection(path)
	oneWay := side != 0
	switch {
	case path == paramTable && s == topSchema:
		return errors.New("this is a table; set a key in it, such as param.buffer")
	case path == "server."+hostKey.name && s == lists[events].schema:
		return errors.New("the server cannot move during a match; set host in [server]")
	case last == "latency":
		return errLatency
	case oneWay && last == rttKey.name:
		return errors.New("one direction has no round trip; use delay here, or link.rtt")
	case oneWay && last == presetKey.name:
		return errors.New("a preset covers both directions; use link.preset")
	case inner >= 0:
		return fmt.Errorf("this is a table; set a key in it, such as %s", valid[inner])
	case topSchema.byPath[last] != nil:
		return fmt.Errorf("unknown key %q; %s belongs at the top of a scenario, above its first table", path, last)
	}
	return cmp.Or(notModelled(path), spell.Check("key", path, valid))
}

// tableNames returns the dotted names of the tables inside the schema's own.
func (s *schema) tableNames() []string {
	var names []string
	for _, k := range s.keys {
		if dot := strings.LastIndex(k.name, "."); dot >= 0 {
			names = append(names, k.name[:dot])
		}
	}
	return slices.Compact(names)
}
