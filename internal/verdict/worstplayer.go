package verdict

import (
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/result"
)

// leastOwnSamples is how many samples a player needs to be told apart from the players who are like them.
// Among many players with fewer, some would always seem to stand out.
const leastOwnSamples = 30

// WorstOff returns the player whose figure is worst. It reports false if the variant lacks the figure.
// Where neither way is better, it takes the highest.
func WorstOff(v *result.Variant, figure string) (worst result.Subject, found bool) {
	// A figure that was withheld as misleading may remain for the players who are best off.
	if _, given := v.Metrics.Get(figure); !given {
		return worst, false
	}
	id, _ := metric.Of(figure)
	var value float64
	for _, p := range v.Players {
		x, ok := p.Metrics.Get(figure)
		if metric.All[id].Better == metric.Higher {
			x = -x
		}
		if ok && (!found || x > value) {
			worst, value, found = p, x, true
		}
	}
	return worst, found
}

// worstFigure is the figure of a variant's worst player, and the evidence for it.
type worstFigure struct {
	value float64
	// basis is that player's own interval if they stand out from their group. If not, it was chance that made them
	// the worst, and it is the group's. sampled is the same without the scatter between seeds.
	basis, sampled Interval
}

func worstFigureOf(v *result.Variant, figure string) (w worstFigure, found bool) {
	player, found := WorstOff(v, figure)
	if !found {
		return w, false
	}
	// Results have no player's figure in each match, so the scatter of the whole stands in for it.
	seeds := bySeed(v, figure)
	over := func(metrics result.Metrics, players ...result.Subject) (w worstFigure) {
		w.value, _ = player.Metrics.Get(figure)
		w.basis, _ = evidenceOf(metrics, players, v.MeasuredSeconds, seeds).interval(figure)
		w.sampled, _ = evidenceOf(metrics, players, v.MeasuredSeconds, nil).interval(figure)
		return w
	}
	own, group := over(player.Metrics, player), groupOf(v, player.Name)
	if _, pooled := group.Metrics.Get(figure); !pooled {
		return own, true
	}
	var members []result.Subject
	for _, p := range v.Players {
		if groupOf(v, p.Name).Name == group.Name {
			members = append(members, p)
		}
	}
	all := over(group.Metrics, members...)
	isRate := own.sampled.Samples == 0
	if (isRate || own.sampled.Samples >= leastOwnSamples) && !own.basis.Overlaps(all.basis) {
		return own, true
	}
	return all, true
}

// groupOf returns a player's group, or else all the players under no name. Results do not say which group a player
// is in, but a player has their group's name, with a number if it has several.
func groupOf(v *result.Variant, player string) result.Subject {
	found := result.Subject{Metrics: v.Metrics}
	for _, group := range v.Groups {
		number, named := strings.CutPrefix(player, group.Name)
		if named && strings.Trim(number, "0123456789") == "" && group.Name > found.Name {
			found = group
		}
	}
	return found
}

// Unevenness is the gap in a figure between the groups that are best and worst off.
type Unevenness struct {
	Best, Worst result.Subject
	// Matters is false if the gap is too small to matter, or sampling error could explain it.
	Matters bool
}

// AmongGroups sets a variant's groups beside each other. It reports false unless two of them have the figure.
func AmongGroups(v *result.Variant, figure string) (u Unevenness, found bool) {
	var best, worst Interval
	groups := 0
	for _, g := range v.Groups {
		i, ok := evidenceOf(g.Metrics, nil, 0, nil).interval(figure)
		if !ok {
			continue
		}
		if groups == 0 || gapsBetween(figure, i.Value, best.Value) > 0 {
			u.Best, best = g, i
		}
		if groups == 0 || gapsBetween(figure, worst.Value, i.Value) > 0 {
			u.Worst, worst = g, i
		}
		groups++
	}
	u.Matters = gapsBetween(figure, best.Value, worst.Value) >= 1 && !best.Overlaps(worst)
	return u, groups > 1
}

// PeekMatters reports whether a peeker gains more than a frame at 60 a second.
func PeekMatters(p result.Peek) bool { return p.AdvantageMS > 1000.0/60 }

// BestCase returns the best that the worst player's figure may be, within sampling error. It is NaN if no player has the figure.
func BestCase(v *result.Variant, figure string, higherIsBetter bool) float64 {
	var ends []float64
	for _, p := range v.Players {
		if i, ok := intervalOfPlayer(v, p, figure); ok && higherIsBetter {
			ends = append(ends, i.High)
		} else if ok {
			ends = append(ends, i.Low)
		}
	}
	switch {
	case ends == nil:
		return math.NaN()
	case higherIsBetter:
		return slices.Min(ends)
	}
	return slices.Max(ends)
}
