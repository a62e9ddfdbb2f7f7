package wire

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// patched puts decoded entities into a state.
type patched struct {
	entities   []world.Entity
	base, into *game.State
}

func (p patched) Base(entity, _ int32) []int32         { return p.entities[entity].In(p.base) }
func (p patched) TakeEntity(entity int32, row []int32) { copy(p.entities[entity].In(p.into), row) }

func TestEntitiesSurviveTheWireInAnyOrderAndAnyTwoFitTheLeastBudget(t *testing.T) {
	w, random := testWorld(t), rand.New(rand.NewPCG(5, 5))
	codec, base, state, got := NewCodec(w), w.NewState(), w.NewState(), w.NewState()
	entities := w.Entities
	header := len(codec.EncodeSnapshot(&Snapshot{Number: 1 << 27, Acked: 1 << 27, Surplus: -1e10}))
	for round := range 200 {
		world.Copy(base, state)
		stir(random, w, state, random.Float64())
		writer := codec.WriteEntities(nil, entities)
		for i, entity := range random.Perm(len(entities)) {
			writer.Add(int32(entity), entities[entity].In(state), entities[entity].In(base), random.Int32N(1000))
			if size := header + writer.Size(); i == 1 && size > plan.LeastSnapshotBudget(w.Schema) {
				t.Fatalf("two entities take %d bytes", size)
			}
		}
		size, body := writer.Size(), writer.End(round%2 == 0)
		complete, err := codec.DecodeEntities(body, entities, patched{entities, base, got})
		if err != nil || complete != (round%2 == 0) || size != len(body) || !slices.Equal(got.Cells(), state.Cells()) {
			t.Fatalf("round %d: error %v, complete %v, %d bytes and not %d", round, err, complete, len(body), size)
		}
	}
}

func TestAMessageThatFillsItsRoomKeepsToThePayload(t *testing.T) {
	for payload := 1000; payload < 5000; payload++ {
		sent := 0
		new(Splitter).Split(make([]byte, Room(payload)), func(datagram []byte) { sent += len(datagram) })
		if sent > payload || sent < payload-2*fragmentHeader {
			t.Fatalf("a payload of %d gives %d", payload, sent)
		}
	}
}
