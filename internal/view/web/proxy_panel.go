package web

import (
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/proxy"
	"github.com/netlab/netlab/lab/result"
)

// A proxyPanel is all that the proxy's page shows.
type proxyPanel struct {
	Names []string `json:"names"`
	// Controls, Settings and Outage are those of the chosen players. Settings is empty for links as in the scenario.
	Controls []reading         `json:"controls"`
	Settings map[string]string `json:"settings"`
	Outage   bool              `json:"outage"`
	// CanReset is whether a reset would change anything, and Notes are the warnings of the last change.
	CanReset bool     `json:"canReset"`
	Notes    []string `json:"notes"`
	// InForce is by player.
	InForce       map[string]linkInForce `json:"inForce"`
	Clients       []proxy.Client         `json:"clients"`
	RecentSeconds float64                `json:"recentSeconds"`
	Results       *proxy.Results         `json:"results"`
}

// linkInForce is what a player's link does to a packet that comes now.
type linkInForce struct {
	Up     result.Configured `json:"up"`
	Down   result.Configured `json:"down"`
	Event  bool              `json:"event"`
	Outage bool              `json:"outage"`
}

func (c *ProxyControl) panel(r *http.Request) (any, error) {
	chosen, err := c.choose(r.URL.Query().Get("player"))
	if err != nil { // the page was opened on an earlier proxy at this port, and learns the new names from the answer
		chosen, _ = c.choose("")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	p := proxyPanel{
		Names: c.names(), Outage: slices.ContainsFunc(chosen, c.relay.InOutage), Notes: c.links.Warnings,
		InForce: map[string]linkInForce{}, Clients: c.relay.Clients(), RecentSeconds: proxy.RecentSpan.Seconds(),
		Results: c.relay.Results(),
	}
	p.CanReset = slices.ContainsFunc(p.Clients, func(client proxy.Client) bool { return client.Cut })
	now := make([]plan.Link, len(c.players))
	for i, player := range c.players {
		now[i] = c.relay.InForce(i)
		l := linkInForce{
			Up: result.Configured(metric.Describe(now[i].Up.Base)), Down: result.Configured(metric.Describe(now[i].Down.Base)),
			Event: !sameBase(now[i], c.linkOf(i)), Outage: c.relay.InOutage(i),
		}
		p.InForce[player.Name] = l
		p.CanReset = p.CanReset || l.Outage || c.changed(i)
	}
	p.Controls, p.Settings = c.readControls(chosen, now)
	return p, nil
}

// readControls takes each player's link in force. A slider stands at what was set, since moving it cannot lift an event.
func (c *ProxyControl) readControls(chosen []int, now []plan.Link) (readings []reading, settings map[string]string) {
	settings = map[string]string{}
	preset := distinct(chosen, func(i int) string { return c.presetOf(i, now[i]) })
	onePreset := len(preset) == 1 && preset[0] != ""
	custom := !onePreset && slices.ContainsFunc(chosen, c.changed)
	if onePreset {
		settings[presetKey] = preset[0]
	}
	for _, control := range controls {
		switch {
		case control.Key == presetKey:
			readings = append(readings, control.reading(preset))
		case ofLink(control.Key):
			r := control.reading(distinct(chosen, func(i int) string { return control.readLink(c.linkOf(i)) }))
			inForce := distinct(chosen, func(i int) string { return control.readLink(now[i]) })
			if !slices.Equal(inForce, r.Values) {
				r.Reach = "An event makes it " + strings.Join(inForce, " / ") + " for now."
			}
			if custom {
				settings[control.Key] = strings.Join(r.Values, " / ")
			}
			readings = append(readings, r)
		}
	}
	return readings, settings
}

func distinct(players []int, valueOf func(player int) string) (values []string) {
	for _, i := range players {
		if value := valueOf(i); !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// linkOf returns a player's link as it was last set.
func (c *ProxyControl) linkOf(player int) plan.Link { return c.links.Of[c.inScenario[player]] }

// changed reports whether a player's link differs from the one that the proxy started with.
func (c *ProxyControl) changed(player int) bool {
	return !reflect.DeepEqual(c.linkOf(player), c.start.Of[c.inScenario[player]])
}

// presetOf returns the preset that a player's link amounts to, or "".
func (c *ProxyControl) presetOf(player int, l plan.Link) string {
	for _, name := range append([]string{c.presets[player]}, presets...) {
		if name != "" && sameBase(l, c.presetLinks[name]) {
			return name
		}
	}
	return ""
}

// sameBase compares two links without their events.
func sameBase(a, b plan.Link) bool {
	return reflect.DeepEqual(a.Up.Base, b.Up.Base) && reflect.DeepEqual(a.Down.Base, b.Down.Base)
}

// linksOfPresets lays each preset over the first player's link. Any link would do, as a preset replaces all of it.
func linksOfPresets(links *scenario.Links) (map[string]plan.Link, error) {
	all := map[string]plan.Link{}
	for _, name := range presets {
		with, err := links.With([]int{0}, map[string]string{presetKey: name})
		if err != nil {
			return nil, err
		}
		all[name] = with.Of[0]
	}
	return all, nil
}
