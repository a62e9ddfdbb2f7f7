package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/tool/export"
)

// idleFlags returns each flag without which export prints the same text.
// Trying is surer than a list: --tick-rate, say, counts only for netem with bursts of loss.
func (f *exportFlags) idleFlags(input *scenarioFlags, args []string, target export.Target, text string) (idle []string) {
	try := func(flag string, own exportFlags, input scenarioFlags) {
		source, err := input.read(args)
		if err != nil {
			return
		}
		p, err := (*scenario.Scenario)(source).Plan()
		if err != nil {
			return
		}
		request, err := own.request(p)
		if err != nil {
			return
		}
		without, err := target.Text(request)
		if err == nil && without == text {
			idle = append(idle, flag)
		}
	}
	for _, shorthand := range shorthands {
		if input.shorthands[shorthand.name].given && !setsLink(keyOfShorthand(shorthand.name)) {
			without := *input
			without.shorthands = maps.Clone(input.shorthands)
			without.shorthands[shorthand.name] = new(once)
			try("--"+shorthand.name, *f, without)
		}
	}
	for i, set := range input.sets {
		if setsLink(set) {
			continue
		}
		without := *input
		without.sets = slices.Delete(slices.Clone(input.sets), i, i+1)
		try("--set "+set, *f, without)
	}
	if len(input.budgets) > 0 {
		idle = append(idle, "--budget")
	}
	if f.packetRate.given {
		without := *f
		without.packetRate = once{}
		try("--packet-rate", without, *input)
	}
	if f.packetSize.given {
		without := *f
		without.packetSize = once{}
		try("--packet-size", without, *input)
	}
	return idle
}

// setsLink reports whether a key is of the link, which is exported even if a flag only repeats its value.
func setsLink(key string) bool { return strings.HasPrefix(key, "link.") }
