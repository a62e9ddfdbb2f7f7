package client

import (
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/duel"
)

func TestAnOvertakenSnapshotDoesNotTakeAnEntityBack(t *testing.T) {
	w, err := world.New(duel.Definition(), game.Setup{Players: 2, TickRate: 60}, 1)
	if err != nil {
		t.Fatal(err)
	}
	e := newEntities(node.Machine{World: w}, &plan.Variant{SnapshotRate: 60}, new(node.Decoded))
	other := w.FocusEntity[1]
	rowIn := func(number int32) []int32 {
		row := slices.Clone(e.all[other].In(w.Start()))
		row[1] = 100 * number
		return row
	}
	for _, number := range []int32{1, 3, 2} {
		e.arriving = rowSnapshot{number: number, tick: game.Tick(number)}
		e.TakeEntity(int32(other), rowIn(number))
	}
	s := w.NewState()
	e.update(s)
	if got, want := e.all[other].In(s), rowIn(3); !slices.Equal(got, want) {
		t.Errorf("the entity is %v, want %v as in the newest snapshot", got, want)
	}
}
