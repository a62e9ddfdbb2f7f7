package metric

import (
	"slices"
	"strings"
)

// Measure is all that netlab knows of one measure.
type Measure struct {
	Name string
	Kind Kind
	// Unit is what a chart's axis shows; it is empty for a plain ratio.
	Unit string
	// Scale is the value, in Unit, of a raw sample or raw ratio of 1.
	Scale float64
	// Doc defines the measure, and Gloss says in a few words what it is, for a table's heading.
	Doc, Gloss string
	// Signed is a measure that can be below zero.
	Signed bool
	// Rare is a spread that most matches have no use for, so results leave it out when it is empty.
	Rare bool

	// Better is zero if neither way is better, as with the round trip, which no netcode chooses.
	Better Direction
	Gap    Gap
	// Decides is a measure that a player feels, and so ranks netcodes. The others are causes of what those show.
	Decides bool
	// SpoiledBy has the shares that count what this measure leaves out. As one grows, this looks better than the game was.
	SpoiledBy []ID
}

// Direction is the way in which a figure gets better.
type Direction int

// The directions.
const (
	Lower  Direction = -1
	Higher Direction = 1
)

// Gap is the least difference that matters. It reaches both Least, in the measure's unit, and a Share of the larger figure.
type Gap struct{ Least, Share float64 }

// Kind is how a measure's samples are summarised.
type Kind int

// The kinds of measure. Ratio and Peak are shown as one number.
const (
	Spread Kind = iota // a distribution
	Ratio              // one total over another
	Peak               // the largest sample
)

// IsShare reports whether the measure counts cases out of a whole.
func (m Measure) IsShare() bool { return m.Unit == "%" }

// IsDistance reports whether the measure is in the game's own units.
func (m Measure) IsDistance() bool { return m.Unit == "units" }

// Statistics are the names of a spread's figures.
var Statistics = []string{"n", "mean", "min", "p50", "p95", "p99", "max"}

// Figures names the measure if it is a number, or each of its statistics if it is a spread.
func (m Measure) Figures() (names []string) {
	if m.Kind != Spread {
		return []string{m.Name}
	}
	for _, statistic := range Statistics {
		names = append(names, m.Name+"."+statistic)
	}
	return names
}

// Find returns the measure with a name.
func Find(name string) (ID, bool) {
	i := slices.IndexFunc(All[:], func(m Measure) bool { return m.Name == name })
	return ID(i), i >= 0
}

// Of returns the measure of a figure that is known to exist, such as "input_delay_ms.p95", and its statistic, if it has one.
func Of(figure string) (id ID, statistic string) {
	name, statistic, _ := strings.Cut(figure, ".")
	id, _ = Find(name)
	return id, statistic
}
