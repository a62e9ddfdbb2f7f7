package populationreport

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/netlab/netlab/internal/tool/population"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
)

const noLimit = "none"

// tables each start with the varied keys and the variant.
type tables struct {
	Shares, Groups, Budgets, Limits, LimitGroups table.Table
}

func newTables(r *population.Results) tables {
	t := emptyTables(table.NameHeadings(append(slices.Clone(r.Keys), "variant")...))
	for _, point := range r.Points {
		values := words.Each(r.Keys, func(key string) string { return point.Set[key] })
		for _, v := range point.Variants {
			t.add(append(slices.Clip(values), v.Name), v)
		}
	}
	return t
}

func emptyTables(start []table.Heading) tables {
	var (
		group      = table.NameHeadings("group")
		acceptable = table.Heading{Lower: "acceptable", Unit: "%"}
		interval   = table.Heading{Lower: "interval", Unit: "95%"}
		judged     = table.Heading{Lower: "players", Unit: "judged"}
		limit      = table.Heading{Lower: "limit", Unit: "ms", Names: true}
		admission  = []table.Heading{
			{Lower: "let in", Unit: "%"}, {Lower: "acceptable", Unit: "% of those"}, {Lower: "served", Unit: "% of all"}, interval,
		}
	)
	return tables{
		Shares: table.Table{
			ID: "shares", Title: "Players with an acceptable game",
			Intro: "A game is acceptable if that player meets every budget and has no flaw, such as a freeze or a drop. " +
				"The interval allows for the players of a match suffering together.",
			Headings: slices.Concat(start, []table.Heading{
				acceptable, interval, {Upper: "limit worth", Lower: "setting", Unit: "ms"}, {Upper: "then", Lower: "served", Unit: "%"},
			}, table.TextHeadings("fails most")),
		},
		Groups: table.Table{
			ID: "groups", Title: "By group, with no ping limit",
			Intro:    "Players met others from every group. A small group is seldom drawn, so its interval is wide.",
			Headings: slices.Concat(start, group, []table.Heading{{Lower: "sessions", Unit: "in file"}, acceptable, interval, judged}),
		},
		Budgets: table.Table{
			ID: "budgets", Title: "By budget",
			Intro: "A player may miss several. One with no figure, unseen presses or missing players misses the budget too.",
			Headings: slices.Concat(start, table.NameHeadings("budget"),
				[]table.Heading{{Lower: "missed", Unit: "%"}, {Lower: "unmeasured", Unit: "% of players"}}),
		},
		Limits: table.Table{
			ID: "limits", Title: "Under a ping limit",
			Intro: "Each limit has matches of its own, among the players whom it lets in. Those with an acceptable game are served. " +
				"A limit is worth setting if it serves most, and its interval lies wholly above that of no limit.",
			Headings: slices.Concat(start, []table.Heading{limit}, admission, []table.Heading{judged}),
		},
		LimitGroups: table.Table{
			ID: "limit-groups", Title: "By group, under the limit worth setting",
			Intro:    "Each share is of that group's players.",
			Headings: slices.Concat(start, group, []table.Heading{limit}, admission, []table.Heading{{Upper: "with no", Lower: "limit", Unit: "%"}}),
		},
	}
}

// add gives a variant its rows.
func (t *tables) add(start []string, v population.Variant) {
	add := func(to *table.Table, cells ...string) { to.Add(slices.Concat(start, cells)...) }
	worth, found := v.LimitWorthSetting()
	limit, served := noLimit, words.Absent
	if found {
		limit, served = words.Trimmed(worth.Millis), shareCell(worth.ServedShare())
	} else if !v.CanJudgeLimits() {
		limit = words.Absent
	}
	add(&t.Shares, shareCell(v.Share), intervalCell(v.Share), limit, served, failsMost(v))
	for _, g := range v.Groups {
		add(&t.Groups, g.Name, strconv.Itoa(g.Sessions), shareCell(g.Share), intervalCell(g.Share), strconv.Itoa(g.Players))
	}
	for _, b := range v.Budgets {
		add(&t.Budgets, b.Budget, words.Percent(b.Missed, b.Judged, 1), words.Percent(b.Unmeasured, b.Judged, 1))
	}
	addLimit := func(name string, a population.Admission) {
		add(&t.Limits, slices.Concat([]string{name}, admissionCells(a), []string{strconv.Itoa(a.Players)})...)
	}
	for _, l := range v.Limits {
		addLimit(words.Trimmed(l.Millis), l.Admission)
	}
	addLimit(noLimit, population.Unlimited(v.Share))
	for i, g := range worth.Groups {
		add(&t.LimitGroups, slices.Concat([]string{g.Name, limit}, admissionCells(g.Admission), []string{shareCell(v.Groups[i].Share)})...)
	}
}

// failsMost names what keeps most players from an acceptable game.
func failsMost(v population.Variant) string {
	cause, players := words.Absent, 0
	if len(v.Budgets) > 0 && v.Budgets[0].Missed > 0 {
		cause, players = v.Budgets[0].Budget, v.Budgets[0].Missed
	}
	if v.Flawed > players {
		cause, players = flawWords(v), v.Flawed
	}
	if v.Desynced > players {
		cause = "a desync"
	}
	return cause
}

// flawWords names the commonest flaw of those who met every budget. A shard of an earlier netlab does not say which it is.
func flawWords(v population.Variant) string {
	measures := slices.Sorted(maps.Keys(v.ByFlaw))
	switch len(measures) {
	case 0:
		return "a flaw"
	case 1:
		return "a flaw in " + measures[0]
	}
	return "a flaw, most often in " + slices.MaxFunc(measures, func(a, b string) int { return v.ByFlaw[a] - v.ByFlaw[b] })
}

func admissionCells(a population.Admission) []string {
	return []string{words.Decimal(a.LetIn, 1), shareCell(a.Share), shareCell(a.ServedShare()), intervalCell(a.ServedShare())}
}

func shareCell(s population.Share) string {
	if s.OK == nil {
		return words.Absent
	}
	return words.Decimal(*s.OK, 1)
}

func intervalCell(s population.Share) string {
	if s.Players == 0 {
		return words.Absent
	}
	return fmt.Sprintf("%.1f–%.1f", *s.Low, *s.High)
}
