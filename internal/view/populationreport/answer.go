package populationreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/tool/population"
	"github.com/netlab/netlab/internal/view/words"
)

// points answer in order: how many are content, who is worst off, and which ping limit to set.
func points(r *population.Results) []string {
	choice, found := r.Choose()
	if !found {
		return slices.Concat(r.Doubts, []string{"No player could be judged by these budgets."}, warnings(r))
	}
	best := choice.Best
	return slices.Concat(r.Doubts, []string{sharePoint(r, choice)}, groupPoints(best.Variant),
		limitPoints(r, best), otherLimitPoints(r, choice), warnings(r))
}

func nameOf(r *population.Results, c population.Candidate) string {
	return strings.TrimSpace(c.Name + " " + settingsAt(r, c.Set))
}

func sharePoint(r *population.Results, choice population.Choice) string {
	best, rivals := choice.Best, choice.Rivals
	name := func(c population.Candidate) string { return nameOf(r, c) }
	text := fmt.Sprintf("With %s, %.1f%% of players get an acceptable game %s.", name(best), *best.OK, interval(best.Share))
	if best.Stalled > 0 {
		text += fmt.Sprintf(" But that counts the %.1f%% whose game is slow or often frozen.", 100*float64(best.Stalled)/float64(best.Players))
	}
	switch {
	case len(rivals) > 0:
		text += " That is within sampling error of " + some(rivals, name, "%d others") + "."
	case choice.Judged > 1:
		text += " No other does as well without a ping limit."
	}
	who := "The rest"
	if *best.OK == 0 {
		who = "Players"
	}
	if cause := failsMost(best.Variant); cause != words.Absent {
		text += " " + who + " most often fail on " + cause + "."
	}
	return text
}

func groupPoints(v population.Variant) []string {
	judged := v.JudgedGroups()
	var text string
	switch worst, found := v.WorstGroup(); {
	case len(v.Groups) < 2:
		return nil
	case found:
		text = fmt.Sprintf("The group worst off is %s, at %.1f%% %s.", worst.Name, *worst.OK, interval(worst.Share))
		if len(worst.Rivals) > 0 {
			name := func(g population.Group) string { return fmt.Sprintf("%s (%.1f%%)", g.Name, *g.OK) }
			text += " That is within sampling error of " + some(worst.Rivals, name, "%d other groups") + "."
		}
	case len(judged) < 2:
		text = "The groups cannot be compared."
	case *judged[0].OK == *judged[len(judged)-1].OK:
		text = fmt.Sprintf("No group is worse off than another: each has %.1f%%.", *judged[0].OK)
	default:
		text = fmt.Sprintf("No group is clearly worse off than another. The lowest is %s, at %.1f%% %s.",
			judged[0].Name, *judged[0].OK, interval(judged[0].Share))
	}
	if unjudged := len(v.Groups) - len(judged); unjudged > 0 {
		text += fmt.Sprintf(" In %s no player was judged; more --matches would draw some.", words.Counted(unjudged, "group"))
	}
	return []string{text}
}

func limitPoints(r *population.Results, c population.Candidate) []string {
	if len(c.Limits) == 0 {
		return []string{"No ping limit was tried, since the round trips are so alike. Name some with --ping-limits."}
	}
	if !c.CanJudgeLimits() {
		return []string{"These shards count a slow or frozen game as acceptable, so they cannot say which ping limit is worth setting. Play them again."}
	}
	if l, found := c.LimitWorthSetting(); found {
		return []string{worthSetting(r, c, l), whomItAffects(c.Variant, l)}
	}
	if l, found := c.LimitTooCloseToCall(); found {
		next := "The gain is too small for more matches to settle."
		if matches := c.MatchesToSettle(l); matches > 0 {
			next = fmt.Sprintf("To settle it, play more: --matches %d should do.", matches)
		}
		return []string{fmt.Sprintf("With %s, no ping limit is clearly worth setting. One of %s ms shuts out %s of players, and gives "+
			"%.1f%% of all an acceptable game. That is within sampling error of the %.1f%% without it. %s",
			nameOf(r, c), words.Trimmed(l.Millis), shutOutShare(l.Admission), *l.Served, *c.OK, next)}
	}
	tried := words.Each(c.Limits, func(l population.Limit) string { return words.Trimmed(l.Millis) })
	return []string{fmt.Sprintf("With %s, no ping limit is worth setting: none of those tried (%s ms) gave more players an acceptable game.",
		nameOf(r, c), strings.Join(slices.Compact([]string{tried[0], tried[len(tried)-1]}), " to "))}
}

func worthSetting(r *population.Results, c population.Candidate, l population.Limit) string {
	return fmt.Sprintf("With %s, a ping limit of %s ms is worth setting. It serves %.1f%% of all players %s: they are let in and get "+
		"an acceptable game. Without a limit, %.1f%% do.", nameOf(r, c), words.Trimmed(l.Millis), *l.Served, interval(l.ServedShare()), *c.OK)
}

func whomItAffects(v population.Variant, l population.Limit) string {
	effects := v.EffectsOf(l)
	shutOut := func(g population.GroupChange) string {
		if g.After.LetIn == 0 {
			return "all of " + g.Name
		}
		return shutOutShare(g.After) + " of " + g.Name
	}
	change := func(g population.GroupChange) string {
		return fmt.Sprintf("%s (from %.1f to %.1f%%)", g.Name, *g.Before.OK, *g.After.Served)
	}
	text := "That limit shuts out " + shutOutShare(l.Admission) + " of players"
	if len(effects.ShutOut) > 0 {
		text += ": " + some(effects.ShutOut, shutOut, "players of %d other groups")
	}
	text += "."
	if len(effects.Gain) > 0 {
		text += " It serves more of " + some(effects.Gain, change, "%d other groups") + "."
	}
	if len(effects.Lose) > 0 {
		text += " It serves fewer of " + some(effects.Lose, change, "%d other groups") + "."
	}
	return text
}

// otherLimitPoints tell of the limits of the other candidates, in full if one of them changes which to take.
func otherLimitPoints(r *population.Results, choice population.Choice) (points []string) {
	others := choice.Limited
	if choice.Overtaken {
		l, _ := others[0].LimitWorthSetting()
		verdict := " That is clearly more than %s serves."
		if !l.ServedShare().Above(choice.Best.MostServed()) {
			verdict = " That is more than %s serves, though within sampling error."
		}
		text := fmt.Sprintf("With a ping limit of %s ms, %s serves %.1f%% of all players %s, up from %.1f%%.",
			words.Trimmed(l.Millis), nameOf(r, others[0]), *l.Served, interval(l.ServedShare()), *others[0].OK)
		points = []string{text + fmt.Sprintf(verdict, nameOf(r, choice.Best)), whomItAffects(others[0].Variant, l)}
		others = others[1:]
	}
	if len(others) == 0 {
		return points
	}
	limit := func(c population.Candidate) string {
		l, _ := c.LimitWorthSetting()
		return fmt.Sprintf("%s (%s ms serves %.1f%%, up from %.1f%%)", nameOf(r, c), words.Trimmed(l.Millis), *l.Served, *c.OK)
	}
	return append(points, "A limit does help "+some(others, limit, "%d others")+".")
}

func shutOutShare(a population.Admission) string { return words.Decimal(100-a.LetIn, 1) + "%" }

func interval(s population.Share) string {
	return fmt.Sprintf("(95%% interval: %.1f to %.1f)", *s.Low, *s.High)
}

// some lists a few items, or the first ones and then, by a format, the number of the rest. That is never one.
func some[T any](items []T, word func(T) string, rest string) string {
	const most = 4
	if len(items) <= most {
		return words.Listed(words.Each(items, word))
	}
	return words.Listed(append(words.Each(items[:most-1], word), fmt.Sprintf(rest, len(items)-most+1)))
}
