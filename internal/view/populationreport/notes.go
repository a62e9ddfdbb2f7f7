package populationreport

import (
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/tool/population"
	"github.com/netlab/netlab/internal/view/words"
)

// noteList has each note once, and only the first few.
type noteList []string

func (n *noteList) add(format string, args ...any) {
	const most = 30
	if note := fmt.Sprintf(format, args...); len(*n) < most && !slices.Contains(*n, note) {
		*n = append(*n, note)
	}
}

// warnings say where a share is not of all the players or all the budgets, which can change a decision.
func warnings(r *population.Results) []string {
	var notes noteList
	for _, l := range r.LeftOut {
		notes.add("Left out %s, first on line %d: %s.", words.Counted(l.Rows, "row"), l.Lines[0], l.Why)
	}
	for _, point := range r.Points {
		if point.Skipped != "" {
			notes.add("Skipped %s: %s.", settingsAt(r, point.Set), point.Skipped)
		}
		for _, v := range point.Variants {
			if v.Desynced > 0 {
				notes.add("%s desynced in some matches, whose players count as not content.", v.Name)
			}
			for _, b := range v.Budgets {
				if b.Needs != "" {
					notes.add("%s is not held to \"%s\": the measure needs %s.", v.Name, b.Budget, b.Needs)
				} else if 10*b.Unmeasured > b.Judged {
					notes.add("Over a tenth of %s's players miss \"%s\" for want of samples, or by unseen presses or missing players; "+
						"a longer --duration gives more samples.", v.Name, b.Budget)
				}
			}
		}
	}
	return notes
}

// pageNotes only explain.
func pageNotes(r *population.Results) []string {
	notes := noteList(words.ClockNotes(r.Clock))
	for _, point := range r.Points {
		for _, v := range point.Variants {
			if v.Flawed > 0 {
				notes.add("%s meets the budgets for some players whose game has %s. They count as not content.", v.Name, flawWords(v))
			}
		}
	}
	return notes
}
