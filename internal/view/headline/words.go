package headline

import (
	"fmt"
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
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
	return strings.TrimSpace(c.Upper + " " + c.Lower)
}

// amount is a variant's figure as the table has it, with its unit.
func (c Column) amount(v result.Variant) string {
	return strings.NewReplacer(" %", "%", " units", "").Replace(strings.TrimSpace(c.Cell(v.Metrics) + " " + metric.All[c.measure].Unit))
}

// Against sets a variant's figure beside that of a better variant.
func (c Column) Against(v, better result.Variant) string {
	return fmt.Sprintf("%s (%s against %s)", c.Name(), c.amount(v), c.amount(better))
}
