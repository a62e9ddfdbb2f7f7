package compare

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// maxPlayers and maxEvents bound what a few bytes of a file can be expanded into.
const maxPlayers, maxEvents = 4096, 4096

// settings has a table's values as text, by dotted key.
type settings map[string]string

// conditions is a resolved scenario. It is read as plain keys, so that those of any version compare.
type conditions struct {
	whole, general, game, param, events, paths settings
	// players and links have an entry for each player, however the scenario grouped them. Logs have no links.
	players, links []settings
	variants       map[string]settings
	eventCount     int
}

type table = map[string]any

func flatten(value any) settings {
	s := settings{}
	s.add("", value)
	return s
}

func (s settings) add(key string, value any) {
	switch value := value.(type) {
	case nil:
	case table:
		for name, member := range value {
			s.add(strings.TrimPrefix(key+"."+name, "."), member)
		}
	case []any:
		for i, item := range value {
			s.add(fmt.Sprintf("%s[%d]", key, i+1), item)
		}
	default:
		s[key] = fmt.Sprint(value)
	}
}

func readScenario(text json.RawMessage) (conditions, *plan.Plan, error) {
	var s struct {
		Duration, Warmup   string
		Seed, Seeds        any
		Game, Param, Paths any
		Events             []any
		Players, Variants  []table
	}
	decoder := json.NewDecoder(strings.NewReader(string(text)))
	decoder.UseNumber() // a seed has 64 bits
	if decoder.Decode(&s) != nil {
		return conditions{}, nil, errors.New("a key has the wrong kind of value")
	}
	duration, err := units.ParseTime(s.Duration)
	if err != nil || duration <= 0 {
		return conditions{}, nil, fmt.Errorf("the duration is %.40q, which is no length of time", s.Duration)
	}
	c := conditions{
		general: flatten(table{"duration": s.Duration, "warmup": s.Warmup, "seed": s.Seed, "seeds": s.Seeds}),
		game:    flatten(s.Game), param: flatten(table{"param": s.Param}), variants: map[string]settings{},
		events: flatten(table{"event": s.Events}), paths: flatten(table{"path": s.Paths}), eventCount: len(s.Events),
	}
	var whole any
	if json.Unmarshal(text, &whole) == nil {
		c.whole = flatten(whole)
		maps.Copy(c.whole, c.general) // where the seed has all its bits
	}
	for _, group := range s.Players {
		number, _ := group["count"].(json.Number)
		count, err := number.Int64()
		if err != nil || count < 0 || count > int64(maxPlayers-len(c.players)) {
			return c, nil, fmt.Errorf(`the players' "count" is missing, or adds up to more than %d`, maxPlayers)
		}
		link := flatten(group["link"])
		maps.DeleteFunc(group, func(key string, _ any) bool { return key == "link" || key == "count" || key == "name" })
		player := flatten(group)
		for range count {
			c.players = append(c.players, player)
			if len(link) > 0 {
				c.links = append(c.links, link)
			}
		}
	}
	p := &plan.Plan{Duration: duration, NoLinks: c.links == nil, Events: eventsWithin(duration, s.Events)}
	for _, variant := range s.Variants {
		v := flatten(variant)
		c.variants[v["name"]] = v
		settings := plan.Variant{Name: v["name"], Model: plan.Model(v["model"])}
		settings.Direct, settings.Merged = v["route"] == "direct", v["route"] == "merged"
		p.Variants = append(p.Variants, settings)
		delete(v, "name")
	}
	return c, p, nil
}

// eventsWithin returns the events that start in the measured time.
func eventsWithin(duration time.Duration, stored []any) (events []plan.Event) {
	span := func(text string) time.Duration {
		d, _ := units.ParseTime(text) // 0 if the event has no such key
		return d
	}
	for _, event := range stored {
		e := flatten(event)
		if at := span(e["at"]); at >= 0 && at < duration && len(events) < maxEvents {
			every := span(e["every"])
			if e["random"] == "true" {
				every = 0 // only the first start is the same in every match
			}
			if every > 0 {
				every = max(every, duration/maxEvents) // a chart cannot tell closer ones apart, and a file may say anything
			}
			events = append(events, plan.Event{Name: e["name"], At: at, For: span(e["for"]), Every: every})
		}
	}
	return events
}
