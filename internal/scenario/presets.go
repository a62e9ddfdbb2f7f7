package scenario

import (
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/base/units"
)

// A preset is a link that a vendor publishes. Vendors disagree, so its name holds its source.
type preset struct {
	name string
	// delay and jitter are in milliseconds, one way; loss is in per cent.
	delay, jitter, loss int
	// down and up are in kbit/s.
	down, up int64
}

var presets = []preset{
	// Unity Multiplayer Tools 2.2.
	{name: "unity/fiber", delay: 10, jitter: 1},
	{name: "unity/cable", delay: 25, jitter: 5},
	{name: "unity/dsl", delay: 30, jitter: 10},
	{name: "unity/broadband", delay: 32, jitter: 12, loss: 2},
	{name: "unity/congested", delay: 50, jitter: 50, loss: 1},
	{name: "unity/satellite", delay: 100, jitter: 10},
	{name: "unity/5g", delay: 30, jitter: 20, loss: 4},
	{name: "unity/4g", delay: 100, jitter: 20, loss: 4},
	{name: "unity/3g", delay: 360, jitter: 30, loss: 7},
	{name: "unity/2g", delay: 520, jitter: 50, loss: 7},
	// Unity Netcode for Entities 1.13.
	{name: "unity/regional", delay: 66, jitter: 11, loss: 3},
	{name: "unity/international", delay: 121, jitter: 11, loss: 3},
	// Chrome DevTools, which gives round trips.
	{name: "chrome/3g", delay: 400 / 2, down: 500, up: 500},
	{name: "chrome/slow-4g", delay: 150 / 2, down: 1600, up: 750},
	{name: "chrome/fast-4g", delay: 60 / 2, down: 9000, up: 1500},
}

func presetName() kind {
	names := make([]string, len(presets))
	for i, p := range presets {
		names[i] = p.name
	}
	k := choice("preset", names...)
	k.takes = "a preset"
	return k
}

// expand returns the link keys that a preset setting stands for.
func expand(chosen *setting) table {
	p := presets[slices.IndexFunc(presets, func(p preset) bool { return p.name == chosen.value })]
	t := table{settings: []*setting{{"link.delay", time.Duration(p.delay) * time.Millisecond, chosen.from}}}
	add := func(given bool, path string, value any) {
		if given {
			t.settings = append(t.settings, &setting{path, value, chosen.from})
		}
	}
	add(p.jitter > 0, "link.jitter", time.Duration(p.jitter)*time.Millisecond)
	add(p.loss > 0, "link.loss", float64(p.loss)/100)
	add(p.down > 0, "link.down.rate", p.down*1000)
	add(p.up > 0, "link.up.rate", p.up*1000)
	return t
}

func (p preset) summary() string {
	if p.down > 0 {
		return fmt.Sprintf("%dms round trip; %s down, %s up", 2*p.delay, units.FormatRate(p.down*1000), units.FormatRate(p.up*1000))
	}
	return fmt.Sprintf("%dms round trip; ±%dms jitter and %d%% loss each way", 2*p.delay, p.jitter, p.loss)
}
