package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/netem"
	"github.com/netlab/netlab/lab/link"
)

// A starter is the value of netem, trace or rate_trace. It stands for other
// link keys, which later keys replace one by one.
type starter struct {
	text string
	// values has, for up and for down, the link keys' values by name.
	values [2]map[string]any
	// discards is whether it also removes the keys that it gives no value.
	discards bool
	// needsHost is the refusal of a trace that measured several hosts, unless trace_host chooses one.
	needsHost error
}

// A derived value is one that a starter gives a link key and that no user could type, such as a trace.
type derived struct {
	text     string // for the resolved scenario
	apply    func(*link.Config)
	warnings []string
	// reach is how far a trace's delay falls below its mean.
	reach time.Duration
}

func starterKind(takes string, parse func(string) (any, error)) kind {
	return kind{takes: takes, parse: parse, literal: func(value any) string { return quote(value.(*starter).text) }}
}

func parseNetem(text string) (any, error) {
	line, err := netem.Parse(text)
	if err != nil {
		return nil, err
	}
	values := map[string]any{"delay": line.Delay, "jitter": line.Jitter, "loss": line.Loss, "duplicate": line.Duplicate, "rate": line.Rate}
	values["queue"] = &derived{text: "netem limit " + strconv.Itoa(line.Limit), warnings: line.Warnings, apply: func(c *link.Config) { c.Limit = line.Limit }}
	if line.Overhead != 0 {
		values["rate"] = &derived{
			text:  fmt.Sprintf("netem %s, %+d bytes a packet", units.FormatRate(line.Rate), line.Overhead),
			apply: func(c *link.Config) { c.Rate, c.Overhead = line.Rate, line.Overhead },
		}
	}
	if line.JitterShape != "" {
		values["jitter_shape"] = &derived{text: string(line.JitterShape), apply: func(c *link.Config) { c.JitterShape = line.JitterShape }}
	}
	if line.Chain != (link.GilbertElliott{}) {
		values["loss"] = &derived{text: "netem " + netem.FormatChain(line.Chain), apply: func(c *link.Config) { c.Chain = line.Chain }}
	}
	if line.Reorder > 0 {
		values["ordered"] = &derived{
			text:  "netem reorder " + units.FormatShare(line.Reorder) + " gap " + strconv.Itoa(max(1, line.ReorderGap)),
			apply: func(c *link.Config) { c.Reorder, c.ReorderGap = line.Reorder, line.ReorderGap },
		}
	}
	return &starter{text: text, values: [2]map[string]any{values, values}, discards: true}, nil
}

// start applies a setting whose value is a starter.
func (l *layer) start(chosen *setting, of sides) {
	s := chosen.value.(*starter)
	if s.discards {
		*l = layer{preset: chosen}
	}
	values := s.values[0]
	if of == down {
		values = s.values[1]
	}
	for name, value := range values {
		l.settings[linkKeyIndex(name)] = &setting{"link." + name, value, chosen.from}
	}
}

// tableOf turns "link.up.loss" into "link.up.".
func tableOf(path string) string { return path[:strings.LastIndex(path, ".")+1] }

// withFlag applies --set. Keys stand above a starter in their table, so the
// file's are removed where they would hide one that a flag gives.
func (t table) withFlag(changed *setting) table {
	if s, ok := changed.value.(*starter); ok {
		t.settings = slices.DeleteFunc(slices.Clone(t.settings), func(old *setting) bool {
			if tableOf(old.path) != tableOf(changed.path) || old.from.flag != "" {
				return false
			}
			name := strings.Replace(strings.TrimPrefix(old.path, tableOf(old.path)), "rtt", "delay", 1)
			return s.discards || s.values[0][name] != nil
		})
	}
	return t.with(changed)
}

// aboveStarters repeats a shorthand's link key wherever a preset or a starter would hide it.
func (t table) aboveStarters(changed *setting) table {
	for _, s := range t.settings {
		if _, ok := s.value.(*starter); !ok && s.path != "link.preset" {
			continue
		}
		if tableOf(s.path) == "link." {
			t = t.with(changed)
		} else {
			oneWay := asOneWay(changed)
			t = t.with(&setting{tableOf(s.path) + strings.TrimPrefix(oneWay.path, "link."), oneWay.value, changed.from})
		}
	}
	return t
}

// asOneWay turns a round trip into each direction's delay.
func asOneWay(s *setting) *setting {
	if s.path == "link.rtt" {
		return &setting{"link.delay", s.value.(time.Duration) / 2, s.from}
	}
	return s
}
