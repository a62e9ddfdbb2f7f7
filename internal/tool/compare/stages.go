package compare

import (
	"cmp"
	"math"
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/verdict/breakdown"
	"github.com/netlab/netlab/lab/result"
)

// StageChange is one stage's part of a mean delay, in ms. Its Figure is the mean that it is part of.
// It has that mean's verdict if it accounts for much of the change, and is otherwise alike.
type StageChange struct {
	Stage string `json:"stage"`
	Change
}

// blamedShare is how much of a delay's change a stage must account for to be named.
const blamedShare = 0.2

// Blamed returns the stages that account for a change, the largest first. Only a mean delay has any.
func (p Pair) Blamed(c Change) []StageChange {
	stages := slices.DeleteFunc(slices.Clone(p.Stages), func(s StageChange) bool { return s.Figure != c.Figure || s.Verdict == verdict.Alike })
	slices.SortStableFunc(stages, func(a, b StageChange) int { return cmp.Compare(math.Abs(*b.By), math.Abs(*a.By)) })
	return stages
}

// stagesDiffer says why a stage of one name does not mean the same in two variants, or returns "".
func stagesDiffer(before, after result.Variant) (why string) {
	switch {
	case before.IsProgram() != after.IsProgram():
		return "a program's are cut at other places than a built-in netcode's"
	case before.IsProgram() && breakdown.LinksApart(before) != breakdown.LinksApart(after):
		return "to_authority and to_screen include the links on one side, and not on the other"
	}
	return ""
}

func (c *Comparison) noteOtherStages(later *Results, before, after result.Variant) {
	if why := stagesDiffer(before, after); why != "" && breakdown.StagesUsed(before) != nil && breakdown.StagesUsed(after) != nil {
		c.note("%s, %s: the stages are not compared, as %s.", later.Name, after.Name, why)
	}
}

// stageChanges has each stage that took time in either variant, of the delays that both split alike.
func stageChanges(before, after result.Variant) []StageChange {
	changes := []StageChange{}
	if stagesDiffer(before, after) != "" {
		return changes
	}
	for _, id := range breakdown.Delays {
		from, hasFrom := breakdown.Of(before, id)
		to, hasTo := breakdown.Of(after, id)
		if !hasFrom || !hasTo {
			continue
		}
		whole := ChangeOf(metric.All[id].Name+".mean", &before, &after)
		for s, stage := range metric.Stages {
			if from.Stages[s] == 0 && to.Stages[s] == 0 {
				continue
			}
			part := newChange(whole.Figure, &from.Stages[s], &to.Stages[s])
			if whole.Verdict != verdict.Alike && *part.By / *whole.By >= blamedShare {
				part.Verdict = whole.Verdict
			}
			changes = append(changes, StageChange{stage.Name, part})
		}
	}
	return changes
}
