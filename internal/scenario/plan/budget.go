package plan

import "slices"

// Budget is a bound that each player whom it covers must keep.
type Budget struct {
	Text string
	// Figure is a number's name, or a spread's with a statistic: "input_delay_ms.p95".
	Figure  string
	AtLeast bool // or else at most
	Limit   float64
	// Group and Variant name the [[player]] or [[variant]] table that it stands in, if any.
	Group, Variant string
}

// Covers reports whether a player must keep the budget.
func (b Budget) Covers(p Player) bool { return b.Group == "" || b.Group == p.Group }

// Binds reports whether the variant of a name must keep the budget.
func (b Budget) Binds(variant string) bool { return b.Variant == "" || b.Variant == variant }

// BudgetsOf returns the budgets that bind the variant of a name.
func (p *Plan) BudgetsOf(variant string) []Budget {
	return slices.DeleteFunc(slices.Clone(p.Budgets), func(b Budget) bool { return !b.Binds(variant) })
}
