package soak

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

// placeOf gives one name to a key that may stand in several tables, or in either direction of a link.
func placeOf(table, key string) string {
	key = strings.NewReplacer("link.up.", "link.", "link.down.", "link.").Replace(key)
	if _, atTop := catalog.Words[key]; atTop || table == "" {
		return key
	}
	if _, ofNetcode := catalog.Words["netcode."+key]; ofNetcode && table == "variant" {
		return "netcode." + key
	}
	return table + "." + key
}

// note marks each key of a table as drawn, alone and with its value.
func note(drawn map[string]bool, table, prefix string, keys map[string]any) {
	for key, value := range keys {
		_, isList := catalog.Tables[key]
		inner, isTable := value.(map[string]any)
		switch {
		case isTable:
			drawn[table+" "+prefix+key] = true
			note(drawn, table, prefix+key+".", inner)
		case isList && table == "":
			for _, row := range value.([]any) {
				note(drawn, key, "", row.(map[string]any))
			}
		default:
			place := placeOf(table, prefix+key)
			drawn[place], drawn[fmt.Sprint(place, " = ", value)] = true, true
		}
	}
}

func TestTheSoakDrawsEveryKeyAndEveryNamedValue(t *testing.T) {
	drawn := map[string]bool{}
	for n := range 2000 {
		var keys map[string]any
		if err := toml.Unmarshal([]byte(randomScenario(n)), &keys); err != nil {
			t.Fatalf("scenario %d: %v", n, err)
		}
		note(drawn, "", "", keys)
	}

	declared := map[string]bool{}
	for key, words := range catalog.Words {
		declared[placeOf("", key)] = true
		for _, word := range words {
			declared[placeOf("", key)+" = "+word] = true
		}
	}
	for table, keys := range catalog.Tables {
		for _, key := range keys {
			declared[placeOf(table, key)] = true
			if slices.Contains([]string{"link.up.delay", "link.down.delay"}, key) {
				declared[table+" "+strings.TrimSuffix(key, ".delay")] = true
			}
		}
	}
	for _, game := range catalog.Games {
		declared["game.name = "+game.Name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		if !drawn[name] {
			t.Errorf("randomScenario never draws %s", name)
		}
	}
}
