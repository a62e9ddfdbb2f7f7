package web

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// An occurrence is one start of a scenario's event. The lab has no warm-up, so its times count from the match's start.
type occurrence struct {
	name     string
	from, to time.Duration
}

// occurrences returns those of one round, the earliest first.
func occurrences(p *plan.Plan) (all []occurrence) {
	for _, e := range p.ForSeed(p.Seed).Events {
		for at := range e.Starts(round) {
			all = append(all, occurrence{e.Name, at, at + e.For})
		}
	}
	slices.SortStableFunc(all, func(a, b occurrence) int { return cmp.Compare(a.from, b.from) })
	return all
}

// eventLine says why the games change by themselves, which the settings do not show.
func eventLine(all []occurrence, now time.Duration) string {
	secondsTo := func(at time.Duration) float64 { return math.Ceil((at - now).Seconds()) }
	for _, o := range all {
		if now < o.from {
			return fmt.Sprintf("“%s” starts in %.0f s.", o.name, secondsTo(o.from))
		}
		if now < o.to {
			return fmt.Sprintf("“%s” is on for %.0f s more.", o.name, secondsTo(o.to))
		}
	}
	if len(all) == 0 {
		return ""
	}
	return fmt.Sprintf("Restart to see “%s” again.", all[len(all)-1].name)
}
