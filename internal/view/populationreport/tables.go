package populationreport

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/netlab/netlab/internal/tool/population"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
)

func (page *populationPage) addTables(r *population.Results) {
	start := table.TextHeadings(append(slices.Clone(r.Keys), "variant")...)
	share := []table.Heading{{Lower: "acceptable", Unit: "%"}, {Lower: "interval", Unit: "95%"}, {Lower: "players", Unit: "judged"}}
	page.Shares = table.Table{
		ID: "shares", Title: "Players with an acceptable game", Headings: slices.Concat(start, share, table.TextHeadings("fails most")),
		Intro: "A game is acceptable if that player meets every budget and has no flaw, such as a freeze. The interval allows for the players of a match suffering together.",
	}
	page.Groups = table.Table{
		ID: "groups", Title: "By group", Headings: slices.Concat(start, table.TextHeadings("group"), []table.Heading{{Lower: "sessions", Unit: "in file"}}, share),
		Intro: "Players met others from every group. A small group is seldom drawn, so its interval is wide.",
	}
	page.Budgets = table.Table{
		ID: "budgets", Title: "By budget", Intro: "A player may miss several. One with no figure, unseen presses or missing players misses the budget too.",
		Headings: slices.Concat(start, table.TextHeadings("budget"), []table.Heading{{Lower: "missed", Unit: "%"}, {Lower: "unmeasured", Unit: "% of players"}}),
	}
	page.Limits = table.Table{
		ID: "limits", Title: "Under a ping limit", Intro: "Each limit has matches of its own, among the players whom it lets in.",
		Headings: slices.Concat(start, []table.Heading{{Lower: "limit", Unit: "ms"}, {Lower: "let in", Unit: "%"}}, share),
	}
	for _, point := range r.Points {
		var values []string
		for _, key := range r.Keys {
			values = append(values, point.Set[key])
		}
		for _, v := range point.Variants {
			row := func(cells ...string) []string { return slices.Concat(values, []string{v.Name}, cells) }
			worst := words.Absent
			if len(v.Budgets) > 0 && v.Budgets[0].Missed > 0 {
				worst = v.Budgets[0].Budget
			}
			if len(v.Budgets) > 0 && v.Flawed > v.Budgets[0].Missed {
				worst = "a flaw"
			}
			page.Shares.Add(append(row(shareCells(v.Share)...), worst)...)
			for _, g := range v.Groups {
				page.Groups.Add(append(row(g.Name, strconv.Itoa(g.Sessions)), shareCells(g.Share)...)...)
			}
			for _, b := range v.Budgets {
				page.Budgets.Add(row(b.Budget, words.Percent(b.Missed, b.Judged, 1), words.Percent(b.Unmeasured, b.Judged, 1))...)
			}
			for _, l := range v.Limits {
				page.Limits.Add(append(row(words.Trimmed(l.Millis), words.Decimal(l.LetIn, 1)), shareCells(l.Share)...)...)
			}
		}
	}
}

func shareCells(s population.Share) []string {
	if s.OK == nil {
		return []string{words.Absent, words.Absent, "0"}
	}
	return []string{words.Decimal(*s.OK, 1), fmt.Sprintf("%.1f–%.1f", *s.Low, *s.High), strconv.Itoa(s.Players)}
}
