package headline

import (
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
)

// Gloss says in a few words what a column measures.
func (c Column) Gloss() string {
	if c.measure == metric.RollbackDepth && c.perMinute {
		return "wrong guesses undone"
	}
	return metric.All[c.measure].Gloss
}

// Definition names a column's figure as a budget does, and defines it.
func (c Column) Definition() string { return c.Figure() + ": " + metric.All[c.measure].Doc }

// Name is the column's name in a sentence.
func (c Column) Name() string {
	if c.measure == metric.UpKbps || c.measure == metric.DownKbps {
		return c.Lower + "load"
	}
	if c.measure == metric.BehindCover {
		return "time hit behind cover"
	}
	return strings.TrimSpace(c.Upper + " " + c.Lower)
}

// Worst is the figure of a variant's worst player, as a table has it.
func (c Column) Worst(v *result.Variant) string {
	player, _ := verdict.WorstOff(v, c.Figure())
	return c.Cell(player.Metrics)
}

// WithUnit adds the unit to one of the column's cells.
func (c Column) WithUnit(cell string) string {
	return strings.NewReplacer(" %", "%", " units", "").Replace(strings.TrimSpace(cell + " " + metric.All[c.measure].Unit))
}

// Against sets the figure of a variant's worst player beside another's, as in "8.6 ms against 42.3".
func (c Column) Against(v, other *result.Variant) string {
	return c.WithUnit(c.Worst(v)) + " against " + c.Worst(other)
}
