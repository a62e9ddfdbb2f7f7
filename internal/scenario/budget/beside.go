package budget

import (
	"strings"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// BesideLimit gives a budget's figure its unit, and no more decimals than show on which side of the limit it is.
func BesideLimit(value float64, b plan.Budget) string {
	unit, places := Unit(b.Figure), 1
	if unit == "" {
		places = 3
	}
	if strings.HasSuffix(b.Figure, ".n") {
		places = 0
	}
	return strings.TrimSpace(units.FormatBeside(value, b.Limit, places) + " " + unit)
}
