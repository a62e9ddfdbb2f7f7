package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/netlab/netlab/internal/tool/population"
)

func (page *populationPage) addSheets(r *population.Results) {
	start := textHeadings(append(slices.Clone(r.Keys), "variant")...)
	share := []heading{{Lower: "acceptable", Unit: "%"}, {Lower: "interval", Unit: "95%"}, {Lower: "players", Unit: "judged"}}
	page.Shares = sheet{
		ID: "shares", Title: "Players with an acceptable game", Headings: slices.Concat(start, share, textHeadings("fails most")),
		Intro: "A game is acceptable if that player meets every budget and has no flaw, such as a freeze. The interval allows for the players of a match suffering together.",
	}
	page.Groups = sheet{
		ID: "groups", Title: "By group", Headings: slices.Concat(start, textHeadings("group"), []heading{{Lower: "sessions", Unit: "in file"}}, share),
		Intro: "Players met others from every group. A small group is seldom drawn, so its interval is wide.",
	}
	page.Budgets = sheet{
		ID: "budgets", Title: "By budget", Intro: "A player may miss several. One with no figure, unseen presses or missing players misses the budget too.",
		Headings: slices.Concat(start, textHeadings("budget"), []heading{{Lower: "missed", Unit: "%"}, {Lower: "unmeasured", Unit: "% of players"}}),
	}
	page.Limits = sheet{
		ID: "limits", Title: "Under a ping limit", Intro: "Each limit has matches of its own, among the players whom it lets in.",
		Headings: slices.Concat(start, []heading{{Lower: "limit", Unit: "ms"}, {Lower: "let in", Unit: "%"}}, share),
	}
	for _, point := range r.Points {
		var values []string
		for _, key := range r.Keys {
			values = append(values, point.Set[key])
		}
		for _, v := range point.Variants {
			row := func(cells ...string) []string { return slices.Concat(values, []string{v.Name}, cells) }
			worst := absent
			if len(v.Budgets) > 0 && v.Budgets[0].Missed > 0 {
				worst = v.Budgets[0].Budget
			}
			if len(v.Budgets) > 0 && v.Flawed > v.Budgets[0].Missed {
				worst = "a flaw"
			}
			page.Shares.add(append(row(shareCells(v.Share)...), worst)...)
			for _, g := range v.Groups {
				page.Groups.add(append(row(g.Name, strconv.Itoa(g.Sessions)), shareCells(g.Share)...)...)
			}
			for _, b := range v.Budgets {
				page.Budgets.add(row(b.Budget, percentCell(b.Missed, b.Judged), percentCell(b.Unmeasured, b.Judged))...)
			}
			for _, l := range v.Limits {
				page.Limits.add(append(row(trimmed(l.Millis), decimal(l.LetIn, 1)), shareCells(l.Share)...)...)
			}
		}
	}
}

func percentCell(part, whole int) string {
	if whole == 0 {
		return absent
	}
	return decimal(100*float64(part)/float64(whole), 1)
}

func shareCells(s population.Share) []string {
	if s.OK == nil {
		return []string{absent, absent, "0"}
	}
	return []string{decimal(*s.OK, 1), fmt.Sprintf("%.1f–%.1f", *s.Low, *s.High), strconv.Itoa(s.Players)}
}
