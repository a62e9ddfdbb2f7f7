package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/plan"
)

var budgetList = kind{
	takes: "a list of budgets",
	parse: func(text string) (any, error) {
		// A file's list is joined by line ends, and a flag's by commas. A comma within one budget is a mistyped number.
		if strings.Count(text, "=") > 1 {
			text = strings.ReplaceAll(text, ",", "\n")
		}
		var all []plan.Budget
		for line := range strings.Lines(text) {
			b, err := budget.Parse(line)
			if err != nil {
				return nil, fmt.Errorf("in %.60q: %w", b.Text, err)
			}
			all = append(all, b)
		}
		return all, nil
	},
	literal: func(value any) string {
		var texts []string
		for _, b := range value.([]plan.Budget) {
			texts = append(texts, quote(b.Text))
		}
		return "[" + strings.Join(texts, ", ") + "]"
	},
}

// AddBudget adds a bound that every player of every variant must keep.
func (s *Scenario) AddBudget(text string) error {
	from := &origin{flag: "budget", value: text}
	b, err := budget.Parse(text)
	if err == nil {
		s.addedBudgets = append(slices.Clip(s.addedBudgets), &setting{budgetsKey.name, []plan.Budget{b}, from})
	}
	return from.wrap(err)
}

func (r *resolver) budgets() error {
	type source struct {
		given          *setting
		group, variant string
	}
	sources := []source{{given: r.top.find(budgetsKey.name)}}
	for _, added := range r.addedBudgets {
		sources = append(sources, source{given: added})
	}
	for i, t := range r.playerTables() {
		sources = append(sources, source{given: t.find(budgetsKey.name), group: nameOf(players, i, t)})
	}
	for i, t := range r.variantsKept {
		sources = append(sources, source{given: t.find(budgetsKey.name), variant: r.plan.Variants[i].Name})
	}
	var shown plan.Tables
	for _, s := range sources {
		for _, b := range r.valueOr(s.given, budgetsKey.fallback).([]plan.Budget) {
			b.Group, b.Variant = s.group, s.variant
			if err := r.checkApplies(b); err != nil {
				return s.given.from.wrap(err)
			}
			if slices.ContainsFunc(r.plan.Budgets, func(earlier plan.Budget) bool { earlier.Text = b.Text; return earlier == b }) {
				continue // however it is spelled
			}
			r.plan.Budgets, shown = append(r.plan.Budgets, b), append(shown, resolvedBudget(b))
		}
	}
	r.plan.Resolved.Add(budgetsKey.name, shown)
	return nil
}

// checkApplies refuses a budget that could never be missed.
func (r *resolver) checkApplies(b plan.Budget) error {
	if r.programMayJoin && b.Variant == "" && budget.SuitsAnyProgram(b) {
		return nil
	}
	var needs []string
	for _, v := range r.plan.Variants {
		if !b.Binds(v.Name) {
			continue
		}
		need := budget.Lacks(r.plan, v, b)
		if need == "" {
			return nil
		}
		if !slices.Contains(needs, need) {
			needs = append(needs, need)
		}
	}
	return fmt.Errorf("%q applies to no variant that it covers: the measure needs %s; change that, or remove the budget", b.Text, strings.Join(needs, ", and "))
}

func resolvedBudget(b plan.Budget) plan.Table {
	var o plan.Table
	o.Add("budget", quoted(b.Text))
	if b.Group != "" {
		o.Add("player", quoted(b.Group))
	}
	if b.Variant != "" {
		o.Add("variant", quoted(b.Variant))
	}
	return o
}

// budgets prints the budgets of one table: the top's with those that flags added.
func (p *printer) budgets(group, variant string) {
	var given *setting
	own := slices.DeleteFunc(slices.Clone(p.plan.Budgets), func(b plan.Budget) bool { return b.Group != group || b.Variant != variant })
	if len(own) > 0 {
		given = &setting{value: own}
	}
	p.key(budgetsKey.name, budgetsKey, given, budgetsKey.fallback)
}
