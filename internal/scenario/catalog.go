package scenario

import (
	"slices"

	"github.com/netlab/netlab/lab/game"
)

// An Entry is one thing that can be named.
type Entry struct{ Name, Summary string }

// A Listing is what there is to choose from. Keys are those that --set takes in
// any scenario, without those of named players, events and variants.
type Listing struct {
	Games, Presets, Keys []Entry
	// Words has, for each key, those of its values that are names, such as "auto".
	Words map[string][]string
	// Tables has the keys of each kind of [[table]].
	Tables map[string][]string
}

// Catalog lists what is built in, and the given games.
func Catalog(games ...game.Definition) Listing {
	l := Listing{Words: map[string][]string{}, Tables: map[string][]string{}}
	for _, list := range lists {
		l.Tables[list.name] = namesOf(list.schema.keys)
	}
	for _, p := range presets {
		l.Presets = append(l.Presets, Entry{Name: p.name, Summary: p.summary()})
	}
	keys := slices.Clone(topSchema.keys)
	for _, def := range withBuiltInGames(games) {
		l.Games = append(l.Games, Entry{Name: def.Name, Summary: def.Summary})
		own, _ := settingKeys(def) // Load reports a bad definition
		keys = append(keys, own...)
	}
	for _, k := range keys {
		l.Words[k.name] = k.kind.words
		if !slices.ContainsFunc(l.Keys, func(e Entry) bool { return e.Name == k.name }) {
			l.Keys = append(l.Keys, Entry{Name: k.name, Summary: k.doc})
		}
	}
	return l
}
