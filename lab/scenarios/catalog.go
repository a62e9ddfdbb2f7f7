package scenarios

import (
	"slices"

	"github.com/netlab/netlab/internal/bridge"
	"github.com/netlab/netlab/lab/game"
)

// catalog lists what is built in, and the given games.
func catalog(games ...game.Definition) bridge.Listing {
	l := bridge.Listing{Words: map[string][]string{}, Tables: map[string][]string{}}
	for _, list := range lists {
		l.Tables[list.name] = namesOf(list.schema.keys)
	}
	for _, name := range builtInNames() {
		s, err := Load(name)
		if err != nil {
			panic(err)
		}
		l.Scenarios = append(l.Scenarios, bridge.Entry{Name: name, Summary: s.top.find("title").value.(string)})
	}
	for _, p := range presets {
		l.Presets = append(l.Presets, bridge.Entry{Name: p.name, Summary: p.summary()})
	}
	keys := slices.Clone(topSchema.keys)
	for _, def := range withBuiltInGames(games) {
		l.Games = append(l.Games, bridge.Entry{Name: def.Name, Summary: def.Summary})
		own, _ := settingKeys(def) // Load reports a bad definition
		keys = append(keys, own...)
	}
	for _, k := range keys {
		l.Words[k.name] = k.kind.words
		if !slices.ContainsFunc(l.Keys, func(e bridge.Entry) bool { return e.Name == k.name }) {
			l.Keys = append(l.Keys, bridge.Entry{Name: k.name, Summary: k.doc})
		}
	}
	return l
}
