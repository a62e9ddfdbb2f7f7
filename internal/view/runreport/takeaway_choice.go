package runreport

import (
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// These keep the sentences short. The page's table has every figure.
const mostCosts, mostDifferences, mostRivals = 2, 2, 5

// choicePoints says which variant to take, and what that costs.
func (o opening) choicePoints() []string {
	take := o.advice.Take
	if take == nil {
		return nil
	}
	point := o.pick()
	widest, further := o.namedCosts()
	switch rivals := len(o.advice.Rivals); {
	case widest != nil:
		point += " Its worst player pays most in " + o.costWords(widest)
		if further != nil {
			point += ", and also in " + o.costWords(further)
		}
		point += "."
	case len(buggedNames(o.plan)) == len(o.results.Variants)-1 && !o.hasBug(take):
		point += " Each of the others has a bug on purpose."
	case slices.ContainsFunc(o.advice.Rivals, func(r verdict.Rival) bool { return o.hasBug(r.Variant) }) && !o.hasBug(take):
		point += " Of the others with no bug, flaw or missed budget, none is clearly better in anything that a player feels."
	case rivals == len(o.results.Variants)-1:
		point += " No other variant is clearly better in anything that a player feels."
	case len(take.Flaws) > 0:
	case rivals > 0:
		point += " Of the others with no flaw or missed budget, none is clearly better in anything that a player feels."
	default:
		point += " Each of the others has a flaw or misses a budget."
	}
	if rivals := o.advice.Rivals; take.OwnUnits() && rivals != nil || slices.ContainsFunc(rivals, verdict.Rival.OwnUnits) {
		point += " A program's errors and jumps are not weighed, since they are in its own units."
	}
	return []string{point}
}

// pick names the variant to take, with all that makes the choice less than sure.
func (o opening) pick() string {
	take := o.advice.Take
	point := "Take " + take.Name + "."
	switch {
	case verdict.FlawedByChance(take):
		point = "Take " + take.Name + ", though it may have a flaw."
	case len(take.Flaws) > 0:
		point = "Every variant has a flaw here, and " + take.Name + " holds up best."
	}
	if near := words.Each(o.advice.Close, func(v *result.Variant) string { return v.Name }); near != nil {
		point += " It is a close choice over " + words.Listed(near) + "."
	}
	switch {
	case o.advice.Untested && lacksAMeasure(take):
		point += " No budget tested it, since it lacks what they measure."
	case o.advice.Untested:
		point += " No budget covers it."
	}
	return point
}

// namedCosts returns the widest costs, and input delay if that is a further one: no player overlooks it.
func (o opening) namedCosts() (widest, further []verdict.Contrast) {
	widest = firstOf(o.advice.Costs, mostCosts)
	for _, c := range o.advice.Costs[len(widest):] {
		if c.Figure == inputDelay {
			further = append(further, c)
		}
	}
	return widest, further
}

func (o opening) costWords(costs []verdict.Contrast) string {
	return words.Listed(words.Each(costs, func(c verdict.Contrast) string {
		column := o.columns.Of(c.Figure)
		return fmt.Sprintf("%s (%s with %s)", column.Name(), column.Against(o.advice.Take, c.Other), c.Other.Name)
	}))
}

func buggedNames(p *plan.Plan) (names []string) {
	for _, v := range p.Variants {
		if v.Bug != "" && v.Bug != plan.NoBug {
			names = append(names, v.Name)
		}
	}
	return names
}

func (o opening) hasBug(v *result.Variant) bool { return slices.Contains(buggedNames(o.plan), v.Name) }

// rivalPoints says what each other choice would gain and lose.
func (o opening) rivalPoints() (points []string) {
	var said sharing
	for _, rival := range o.advice.Rivals {
		gains, losses := o.differences(rival.Variant, rival.Gains), o.differences(rival.Variant, rival.Losses)
		switch {
		case gains != "" && losses != "":
			said.add("better in "+gains+", but worse in "+losses, rival.Name)
		case gains != "":
			said.add("better in "+gains, rival.Name)
		case losses != "":
			said.add("worse in "+losses, rival.Name)
		default:
			said.add("not clearly better or worse", rival.Name)
		}
	}
	for _, text := range firstOf(said.texts, mostRivals) {
		points = append(points, fmt.Sprintf("Beside %s, %s %s.", o.advice.Take.Name, doing(said.names[text], "is", "are"), text))
	}
	return points
}

func (o opening) differences(rival *result.Variant, figures []string) string {
	return words.Listed(words.Each(firstOf(figures, mostDifferences), func(figure string) string {
		column := o.columns.Of(figure)
		return column.Name() + " (" + column.Against(rival, o.advice.Take) + ")"
	}))
}

// openPoints says where more seeds could change the choice.
func (o opening) openPoints() []string {
	open := o.advice.Open
	if open == nil {
		return nil
	}
	column := o.columns.Of(open.Figure)
	return []string{fmt.Sprintf("%s's lead over %s in %s (%s) bears on the choice, and could be chance. %s",
		open.Ahead.Name, open.Behind.Name, column.Name(), column.Against(open.Ahead, open.Behind),
		o.toDecide(open.Seeds, "the two are level"))}
}

// namedFigures returns the figures that the sentences on the choice name.
func (o opening) namedFigures() []string {
	figures := words.Each(slices.Concat(o.namedCosts()), func(c verdict.Contrast) string { return c.Figure })
	if open := o.advice.Open; open != nil {
		figures = append(figures, open.Figure)
	}
	for _, rival := range firstOf(o.advice.Rivals, mostRivals) {
		figures = slices.Concat(figures, firstOf(rival.Gains, mostDifferences), firstOf(rival.Losses, mostDifferences))
	}
	return figures
}

// lonePoints gives the verdict on a variant that plays alone, unless a flaw has.
func (o opening) lonePoints() []string {
	v := o.subject()
	if len(o.results.Variants) != 1 || len(v.Flaws) > 0 {
		return nil
	}
	var delays []string
	for _, figure := range []string{inputDelay, remoteDelay} {
		if player, found := verdict.WorstOff(v, figure); found {
			column := o.columns.Of(figure)
			delays = append(delays, fmt.Sprintf("%s is %s (%s)", column.Name(), column.WithUnit(column.Worst(v)), player.Name))
		}
	}
	point := "netlab found no flaw in " + v.Name + ", such as freezes or missing players."
	if delays != nil {
		point += " For the worst player, the mean " + words.Listed(delays) + "."
	}
	return []string{point}
}
