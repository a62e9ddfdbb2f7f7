package client

import (
	"testing"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/duel"
)

func TestAClientInAnOutageKeepsItsSnapshotsWhileAnotherGoesOn(t *testing.T) {
	w, err := world.New(duel.Definition(), game.Setup{Players: 2, TickRate: 60}, 1)
	if err != nil {
		t.Fatal(err)
	}
	m, v := node.Machine{World: w, Decoded: new(node.Decoded)}, &plan.Variant{SnapshotRate: 20}
	cutOff, other := newSnapshots(m, v), newSnapshots(m, v)
	codec, state, entity := wire.NewCodec(w), w.Start(), &w.Entities[w.FocusEntity[0]]
	kept := int32(v.SnapshotsKept())
	for number := int32(1); number <= 4*kept; number++ {
		entity.In(state)[1] = number
		snapshot := &wire.Snapshot{Number: number, Body: codec.AppendState(nil, state)}
		other.add(codec, snapshot)
		if number <= 2*kept {
			cutOff.add(codec, snapshot)
		}
	}
	for age := range kept {
		if got, want := entity.In(&cutOff.slot(int(age)).content.State)[1], 2*kept-age; got != want {
			t.Errorf("snapshot %d has the state of snapshot %d", want, got)
		}
	}
}
