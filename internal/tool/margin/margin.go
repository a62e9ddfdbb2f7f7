// Package margin gives the sampling error of a figure in a variant's results.
package margin

import (
	"strings"

	"github.com/netlab/netlab/internal/scenario/sampling"
	"github.com/netlab/netlab/lab/result"
)

// All stands for all players together.
const All = -1

// Of returns a figure, such as "input_delay_ms.p95", with its 95% interval and its number of samples,
// for v.Players[player] or for All. It reports false if there is no such figure.
// A rate measured on one seed has an interval of no width.
//
// Results keep each seed's figures for all players together, so that scatter stands in for one player's.
func Of(v *result.Variant, player int, figure string) (sampling.Interval, bool) {
	e, players := sampling.Evidence{Get: v.Metrics.Get}, v.Players
	if player != All {
		e.Get, players = v.Players[player].Metrics.Get, v.Players[player:player+1]
	}
	measure, _, _ := strings.Cut(figure, ".")
	for _, p := range players {
		e.Cases += p.Cases[measure]
		e.Seconds += v.MeasuredSeconds
	}
	for _, m := range v.Matches {
		if value, ok := m.Metrics.Get(figure); ok {
			e.Seeds = append(e.Seeds, value)
		}
	}
	return sampling.Of(figure, e)
}
