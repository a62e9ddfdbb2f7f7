// Package tune picks the point and variant of a sweep that best meets its budgets, and checks it on fresh seeds.
package tune

import (
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/lab/result"
)

// Objective is the figure that tune ranks by, for the worst player.
type Objective struct {
	Figure   string
	Maximize bool
}

// Tuning is a sweep with its winners.
type Tuning struct {
	*sweep.Results
	Objective Objective
	// ForEach is how many of the first Axes come from --for-each.
	ForEach int
	// Choices has one entry for each combination of those axes' values, or just one.
	Choices []Choice
	// ForAll is the one setting to use at every such combination, as a candidate of each Choice. It is nil if none fits at them all,
	// or if there is only one Choice.
	ForAll []Candidate
	// CheckDoubts has the first doubt on the figures of a candidate that was played again, if there was any.
	CheckDoubts []string
}

// Choice is the search among the points that share their --for-each values.
type Choice struct {
	// For has those values, one for each such axis.
	For []string
	// Ranking has the candidates that fit, the best on the scenario's seeds first.
	Ranking []Candidate
	// Best is the first of Ranking to pass its check, or nil if nothing fits.
	Best *Candidate
	// TOML is a whole scenario, without defaults, that plays Best. A comment has the flags for any program in it.
	TOML string
	// Simplest is nil unless a candidate is simpler than Best, as good within sampling error, and passed the same checks.
	// The simplest is the fewest steps from the first variant and the first value of each key.
	Simplest     *Candidate
	SimplestTOML string
	// Nearest is set if Best is not, unless every point was skipped or failed.
	Nearest *Miss
	// Early has the candidates that were not played in full, in the order of the points.
	Early []Early
	// Dropped has every other candidate that is not in Ranking, in the order of the points.
	Dropped []Miss
	// Front has the candidates that no other beats on all of the objective, sweep.Delay, sweep.Error and
	// sweep.Bandwidth, each for the worst player, the best on the objective first.
	Front []Candidate
}

// Candidate is Points[Point].Variants[Variant].
type Candidate struct {
	Point, Variant int
	// Value is the objective for the worst player, or NaN.
	Value float64
	// Fits reports whether it has no flaw and meets every budget, on the scenario's seeds, or on More.
	Fits bool
	// More is nil unless a close verdict had it played on more seeds, from the scenario's first. It then decides Fits.
	More *Check
	// Check is nil unless the candidate was played again.
	Check *Check
}

// Check is a candidate's play on Seeds seeds, from Seed on.
type Check struct {
	Seed    uint64
	Seeds   int
	Value   float64 // the objective for the worst player, or NaN
	Budgets []result.Verdict
	// Obstacle is empty if the candidate passed, and else says what was in the way.
	Obstacle string
}

// Miss is the candidate that came closest to fitting.
type Miss struct {
	Candidate
	// Obstacle says what was in the way, such as: misses "down_kbps <= 64" with 71.2 kbit/s for p3.
	Obstacle string
}

// Losers returns the candidates that failed on fresh seeds, and then those that were never ranked.
func (choice Choice) Losers() (losers []Miss) {
	for _, c := range choice.Ranking {
		if c.Check != nil && c.Check.Obstacle != "" {
			losers = append(losers, Miss{c, "on fresh seeds, " + c.Check.Obstacle})
		}
	}
	return append(losers, choice.Dropped...)
}
