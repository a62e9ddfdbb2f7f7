// Package sweep plays a scenario at every combination of some keys' values.
package sweep

import (
	"iter"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/lab/result"
)

// Results holds what charts and rankings need of a sweep. The rest stays on
// disk, so that a million matches fit in memory.
type Results struct {
	Axes grid.Axes
	// Points has every combination of the axes' values; the last axis changes fastest.
	Points []Point
	// Figures names what each Variant.Figures holds: Headline, then those of the budgets and the objective,
	// then those of `watched` that a variant has.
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
var Headline = []string{Delay, remoteDelay, "own_error.p95", Error, "up_kbps", Bandwidth, "game_speed", "frozen_pct"}

const remoteDelay, viewAge = "remote_delay_ms.p95", "view_age_ms.mean"

// watched names more figures that may move. A sweep keeps those that its game has.
var watched = []string{
	Missing, Timed, "input_delay_ms.mean", "remote_delay_ms.mean", "remote_jump.mean", "hit_agreement_pct", "behind_cover_ms.mean",
	"object_error.mean", "corrections_per_min", "rollback_depth.mean", viewAge,
}

// Point is one combination of values.
type Point struct {
	// At has, for each axis, the index of this point's value.
	At []int
	// Skipped says why the point is illegal, and Failed how its game broke. Either leaves no Variants.
	Skipped, Failed string
	// GamesFault is a failure of the game's own rules or settings, and not a panic.
	GamesFault bool
	// Outraced is a point that a tune skipped, since a brief match showed that it could not win.
	Outraced bool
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
	Flaws   []result.Flaw
	// Doubts are reasons not to trust a real game's figures.
	Doubts []string
	// Desync describes the first match whose peers disagreed, if any did.
	Desync string
}

// Figure is one measure of a Variant. What does not apply, or has no samples, is NaN.
type Figure struct {
	// Value is over all players and seeds, as run prints it. Low and High bound its 95% interval.
	Value, Low, High float64
	// Least and Most are the extremes among the players.
	Least, Most float64
}

// FullPoint is a point as sweep.json holds it, except that a variant has only its first batch of Matches.
type FullPoint struct {
	Set      map[string]string `json:"set"`
	Skipped  string            `json:"skipped,omitempty"`
	Failed   string            `json:"failed,omitempty"`
	Variants []result.Variant  `json:"variants"`

	// matches yields all of a variant's, from the journal.
	matches func(variant int) iter.Seq2[result.Outcome, error]
}

// entry is a point as the journal keeps it.
type entry struct {
	FullPoint
	GamesFault *bool `json:"games_fault,omitempty"`
	Outraced   bool  `json:"outraced,omitempty"`
}
