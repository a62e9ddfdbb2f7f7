// Package sweep plays a scenario at every combination of some keys' values,
// and picks the combination that best meets its budgets.
package sweep

import (
	"iter"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// Axis is one key and the values that it takes, in the order given.
type Axis struct {
	Key string
	// Values are as --set takes them.
	Values []string
	// Numbers has each value in Unit, which may be empty. It is nil if any value is a word.
	Numbers []float64
	Unit    string
}

// Results holds what charts and rankings need of a sweep. The rest stays on
// disk, so that a million matches fit in memory.
type Results struct {
	Axes []Axis
	// Points has every combination of the axes' values; the last axis changes fastest.
	Points []Point
	// Figures names what each Variant.Figures holds: Headline, then those of the budgets and the objective,
	// then Missing and Timed if a variant has them.
	Figures []string
	// Budgets has each budget of any point once.
	Budgets []plan.Budget
	// Full yields every point in order with all that run reports of it, except Charts and the later Matches.
	Full iter.Seq2[FullPoint, error]
}

// The figures of the Pareto front.
const (
	Delay     = "input_delay_ms.p95"
	Error     = "remote_error.p95"
	Bandwidth = "down_kbps"
)

// Missing and Timed say how far to trust a program's errors and delays.
const Missing, Timed = "missing_pct", "presses_timed_pct"

// Headline names the figures that every sweep keeps at hand.
var Headline = []string{Delay, "remote_delay_ms.p95", "own_error.p95", Error, "up_kbps", Bandwidth, "game_speed", "frozen_pct"}

// Point is one combination of values.
type Point struct {
	// At has, for each axis, the index of this point's value.
	At []int
	// Skipped says why the point is illegal, and Failed how its game broke. Either leaves no Variants.
	Skipped, Failed string
	// Variants may differ between points, as when peers are left out above 32 players.
	Variants []Variant
}

// Variant is one netcode at one point, over all its seeds.
type Variant struct {
	Name, Model string
	Seeds       int
	// Figures follows Results.Figures.
	Figures []Figure
	Budgets []result.Verdict
	// Desync describes the first match whose peers disagreed, if any did.
	Desync string
	// Stall is the figure that shows that the game stalls or freezes, if it does, such as: stall_pct 12.5.
	Stall string
}

// Figure is one measure of a Variant. What does not apply, or has no samples, is NaN.
type Figure struct {
	// Value is over all players and seeds, as run prints it.
	Value float64
	// Margin is half the 95% interval of the seeds' mean, by Student's t. It needs two seeds.
	Margin float64
	// Least and Most are the extremes among the players.
	Least, Most float64
}

// FullPoint is a point as sweep.json holds it, except that a variant has only its first batch of Matches.
type FullPoint struct {
	Set      map[string]string `json:"set"`
	Skipped  string            `json:"skipped,omitempty"`
	Failed   string            `json:"failed,omitempty"`
	Variants []result.Variant  `json:"variants"`

	// batches names the later ones, which are in journal.
	batches []string
	journal *journal
}

// Objective is the figure that tune ranks by, for the worst player.
type Objective struct {
	Figure   string
	Maximize bool
}

// Tuning is a sweep with its winners.
type Tuning struct {
	*Results
	Objective Objective
	// ForEach is how many of the first Axes come from --for-each.
	ForEach int
	// Choices has one entry for each combination of those axes' values, or just one.
	Choices []Choice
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
	// Nearest is set if Best is not, unless every point was skipped or failed.
	Nearest *Miss
	// Dropped has every candidate that is not in Ranking, in the order of the points.
	Dropped []Miss
	// Unseen tells of the presses that kept candidates from a rank.
	Unseen Unseen
	// Front has the candidates that no other beats on all of the objective, Delay, Error and
	// Bandwidth, each for the worst player, the best on the objective first.
	Front []Candidate
}

// Candidate is Points[Point].Variants[Variant].
type Candidate struct {
	Point, Variant int
	// Value is the objective for the worst player, or NaN.
	Value float64
	// Fits reports whether it meets every budget on the scenario's seeds, or on More.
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
	// Obstacle says what was in the way, such as: misses "down_kbps <= 64" with 71.2 for p3.
	Obstacle string
}
