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
			if size := header + writer.Size(); i == 1 && size > plan.LeastSnapshotBudget(w.Schema, 0) {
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

func TestEachEntityThatIsSentTakesTheEntitySize(t *testing.T) {
	const size = 400 // more than any row here
	w, random := testWorld(t), rand.New(rand.NewPCG(6, 6))
	sender, receiver, base, state := NewCodec(w), NewCodec(w), w.NewState(), w.NewState()
	sender.EntitySize = size
	for range 100 {
		world.Copy(base, state)
		stir(random, w, state, random.Float64())
		alive, changed, writer := 0, 0, sender.WriteEntities(nil, w.Entities)
		for i, e := range w.Entities {
			writer.Add(int32(i), e.In(state), e.In(base), 1)
			if world.Alive(e.In(state)) {
				alive++
				changed += int(bit(!slices.Equal(e.In(state), e.In(base))))
			}
		}
		check := func(form string, body []byte, entities int, decode func(body []byte, got *game.State) error) {
			got := w.NewState()
			if err := decode(body, got); err != nil || !world.Equal(got, state) {
				t.Fatalf("%s did not survive: %v", form, err)
			}
			// An empty row takes at most a bit for each of 66 columns, and two bytes before them.
			if extra := len(body) - entities*size; extra < 0 || extra > 11*(len(w.Entities)-alive)+3 {
				t.Fatalf("%s of %d entities takes %d bytes", form, entities, len(body))
			}
		}
		check("a state", sender.AppendState(nil, state), alive, receiver.DecodeState)
		check("a delta", sender.AppendDelta(nil, base, state), changed, func(body []byte, got *game.State) error {
			return receiver.DecodeDelta(body, base, got)
		})
		check("a list", writer.End(true), alive, func(body []byte, got *game.State) error {
			_, err := receiver.DecodeEntities(body, w.Entities, patched{w.Entities, base, got})
			return err
		})
	}
}
