package command_test

import (
	"flag"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/netlab/netlab/lab/command"
)

// mirror does not commute with a march, so an undo in the wrong order shows.
type mirror struct{}

func (mirror) Do(u *unit) time.Duration { u.x = 1 - u.x; return 0 }
func (m mirror) Undo(u *unit)           { m.Do(u) }

type order = command.Command[*unit]

func anyOrder(t *rapid.T, depth int) order {
	paces := rapid.IntRange(1, 1000).Draw(t, "paces")
	switch kind := rapid.IntRange(0, 3).Draw(t, "kind"); {
	case kind == 0:
		return nudge{march{paces}}
	case kind == 1:
		return mirror{}
	case kind == 2 && depth > 0:
		return command.Combo[*unit]{anyOrder(t, depth-1), anyOrder(t, depth-1), anyOrder(t, depth-1)}
	}
	return march{paces}
}

func TestAnyDoUndoAndRedoEndAsTheSurvivingCommandsWould(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		flag.Set("rapid.seed", "1")
	}
	rapid.Check(t, func(t *rapid.T) {
		var u unit
		history := command.History[*unit]{Limit: rapid.IntRange(1, 6).Draw(t, "limit")}
		// The model is a list of runs. Those before floor are past undoing, and those from top are undone.
		var runs [][]order
		floor, top, nudging := 0, 0, false
		t.Repeat(map[string]func(*rapid.T){
			"do": func(t *rapid.T) {
				c := anyOrder(t, 2)
				history.Do(&u, c)
				_, nudges := c.(nudge)
				if !nudges || !nudging {
					runs, top = append(runs[:top], nil), top+1
				}
				runs[top-1], floor, nudging = append(runs[top-1], c), max(floor, top-history.Limit), nudges
			},
			"undo": func(*rapid.T) { history.Undo(&u); top, nudging = max(floor, top-1), false },
			"redo": func(*rapid.T) { history.Redo(&u); top, nudging = min(len(runs), top+1), false },
			"": func(t *rapid.T) {
				var fresh unit
				for _, c := range slices.Concat(runs[:top]...) {
					c.Do(&fresh)
				}
				if u != fresh {
					t.Fatalf("x = %d, but the surviving commands give %d", u.x, fresh.x)
				}
			},
		})
	})
}

func TestAHistoryWithoutALimitKeepsAThousand(t *testing.T) {
	var u unit
	var history command.History[*unit]
	for range 1007 {
		history.Do(&u, march{1})
	}
	for history.Undo(&u) != nil {
	}
	if u.x != 7 {
		t.Errorf("%d commands stay done, want 7", u.x)
	}
}

func TestANestedComboTakesTheTimeOfItsSteps(t *testing.T) {
	combo := command.Combo[*unit]{march{1}, command.Combo[*unit]{march{2}, march{4}}}
	var u unit
	var q command.Queue[*unit]
	q.Push(combo)
	q.Advance(&u, 2*time.Second)
	if total := combo.Do(new(unit)); u.x != 3 || q.Len() != 1 || total != 7*time.Second {
		t.Errorf("x = %d with %d waiting, and %v in all; want 3 with 1, and 7s", u.x, q.Len(), total)
	}
}
