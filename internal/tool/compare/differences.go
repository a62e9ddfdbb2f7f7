package compare

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/netlab/netlab/lab/result"
)

// Difference is one way in which later results were not made as the baseline was.
type Difference struct {
	Results string `json:"results"`
	// Kind is links, events, players, game, duration, seeds, transport, clock or version.
	Kind string `json:"kind"`
	Text string `json:"text"`
}

func differences(base, later *Results) (all []Difference) {
	add := func(kind string, texts ...string) {
		if len(texts) > 0 {
			all = append(all, Difference{later.Name, kind, Listed(texts)})
		}
	}
	a, b := base.scenario, later.scenario
	// Logs tell only how many played and for how long. The rest may differ or not.
	known := !base.Plan.NoLinks && !later.Plan.NoLinks
	var players []string
	if len(a.players) != len(b.players) {
		players = append(players, fmt.Sprintf("%d → %d players", len(a.players), len(b.players)))
	}
	if known {
		links := append(changedForPlayers(a.links, b.links), changed(a.paths, b.paths)...)
		if links == nil {
			links = changedTraces(base.Variants[0].Links, later.Variants[0].Links)
		}
		add("links", links...)
		if a.eventCount != b.eventCount {
			add("events", fmt.Sprintf("%d → %d events", a.eventCount, b.eventCount))
		} else {
			add("events", changed(a.events, b.events)...)
		}
		add("players", append(players, changedForPlayers(a.players, b.players)...)...)
		add("game", changedUnder("name", a.game, b.game)...)
		add("seeds", changedKeys(a.general, b.general, "seed", "seeds")...)
	} else {
		add("players", players...)
	}
	add("duration", changedKeys(a.general, b.general, "duration", "warmup")...)
	return all
}

// changed describes each key whose value differs.
func changed(a, b settings) []string {
	both := settings{}
	maps.Copy(both, a)
	maps.Copy(both, b)
	return changedKeys(a, b, slices.Sorted(maps.Keys(both))...)
}

func changedKeys(a, b settings, keys ...string) (texts []string) {
	for _, key := range keys {
		if a[key] != b[key] {
			texts = append(texts, fmt.Sprintf("%.60s %s → %s", key, a.shown(key), b.shown(key)))
		}
	}
	return texts
}

func (s settings) shown(key string) string {
	const longest = 40
	switch value := strings.Join(strings.Fields(s[key]), " "); {
	case value == "":
		return "unset"
	case len([]rune(value)) > longest:
		return fmt.Sprintf("%.*s…", longest, value)
	default:
		return value
	}
}

// changedUnder gives only the key on which all the others depend, if that differs.
func changedUnder(key string, a, b settings) []string {
	if a[key] != b[key] {
		return changedKeys(a, b, key)
	}
	return changed(a, b)
}

// changedForPlayers sets players side by side in order, and gives each change once.
func changedForPlayers(a, b []settings) (texts []string) {
	common, count := min(len(a), len(b)), map[string]int{}
	for i := range common {
		for _, text := range changed(a[i], b[i]) {
			if count[text] == 0 {
				texts = append(texts, text)
			}
			count[text]++
		}
	}
	for i, text := range texts {
		if count[text] < common {
			texts[i] += fmt.Sprintf(" for %d of %d players", count[text], common)
		}
	}
	return texts
}

// changedTraces finds a link that differs although its keys do not, since a scenario holds only the name of a trace.
func changedTraces(a, b []result.Link) []string {
	configured := map[[2]string]result.Configured{}
	for _, l := range a {
		configured[[2]string{l.From, l.To}] = l.Configured
	}
	for _, l := range b {
		if c, ok := configured[[2]string{l.From, l.To}]; ok && c != l.Configured {
			return []string{fmt.Sprintf("the link from %s to %s has the same keys but other means, as when a trace has changed", l.From, l.To)}
		}
	}
	return nil
}

// Listed joins changes of keys, and counts those past a screenful.
func Listed(texts []string) string {
	const most = 12
	if len(texts) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(texts[:most], ", "), len(texts)-most)
	}
	return strings.Join(texts, ", ")
}
