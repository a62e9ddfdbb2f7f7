package compare

import (
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/verdict/breakdown"
	"github.com/netlab/netlab/lab/result"
)

// StageChange is one stage's part of a mean delay, in ms. Its Figure is the mean that it is part of.
type StageChange struct {
	Stage string `json:"stage"`
	Change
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
		for s, stage := range metric.Stages {
			if from.Stages[s] != 0 || to.Stages[s] != 0 {
				changes = append(changes, StageChange{stage.Name, newChange(metric.All[id].Name+".mean", &from.Stages[s], &to.Stages[s])})
			}
		}
	}
	return changes
}
