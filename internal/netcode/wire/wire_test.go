package wire

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// everyWidth is a game with a column of each width and sign. Only its schema is used.
type everyWidth struct{ game.Game }

func (everyWidth) Focus(player int) (int, int) { return 0, 2 * player }

func (everyWidth) Schema() game.Schema {
	columns := []game.Column{{Name: "x", Bits: 20}, {Name: "y", Bits: 20}}
	for bits := 1; bits <= 32; bits++ {
		columns = append(columns, game.Column{Bits: bits, Signed: true}, game.Column{Bits: bits})
	}
	return game.Schema{
		Tables: []game.Table{{Rows: 2, Owned: true, Columns: columns, X: "x", Y: "y"}, {Rows: 40, Columns: columns[:5]}},
		Input:  []game.Column{{Bits: 9, Signed: true}, {Bits: 1, Once: true}, {Bits: 32}, {Bits: 5, Once: true}},
	}
}

func testWorld(t testing.TB) *world.World {
	w, err := world.New(game.Definition{New: func(game.Setup) game.Game { return everyWidth{} }}, game.Setup{Players: 3, TickRate: 60}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// randomValue is often zero or at an end of the column's range.
func randomValue(random *rand.Rand, c game.Column) int32 {
	low, size := int64(0), int64(1)<<c.Bits
	if c.Signed {
		low = -size / 2
	}
	return int32([]int64{0, 0, low, low + size - 1, low + random.Int64N(size)}[random.IntN(5)])
}

// stir spawns, removes and changes a share of the rows.
func stir(random *rand.Rand, w *world.World, s *game.State, share float64) {
	for table, t := range w.Tables {
		for row := range t.Count {
			if random.Float64() >= share {
				continue
			}
			if random.IntN(5) == 0 {
				s.Remove(table, row)
				continue
			}
			if !s.Alive(table, row) || random.IntN(5) == 0 {
				s.Spawn(table, row)
			}
			for i, c := range t.Columns {
				cell := &s.Row(table, row)[i]
				if nudged := *cell + random.Int32N(9) - 4; random.IntN(2) == 0 && Fits(&c, nudged) {
					*cell = nudged
				} else {
					*cell = randomValue(random, c)
				}
			}
		}
	}
}

func TestAnyStateSurvivesTheWire(t *testing.T) {
	random, w := rand.New(rand.NewPCG(1, 1)), testWorld(t)
	codec, sent, got := NewCodec(w), w.NewState(), w.NewState()
	for range 300 {
		stir(random, w, sent, 0.5)
		codec.CheckState(sent)
		if err := codec.DecodeState(codec.AppendState(nil, sent), got); err != nil || !slices.Equal(got.Cells(), sent.Cells()) {
			t.Fatalf("error %v\nsent %v\ngot  %v", err, sent.Cells(), got.Cells())
		}
	}
}

func TestAnyStateSurvivesADeltaAgainstAnyBase(t *testing.T) {
	random, w := rand.New(rand.NewPCG(5, 5)), testWorld(t)
	codec, base, sent, got := NewCodec(w), w.NewState(), w.NewState(), w.NewState()
	for i := range 1000 {
		stir(random, w, base, 0.5)
		if i%3 > 0 { // otherwise the two are unrelated
			world.Copy(sent, base)
		}
		stir(random, w, sent, random.Float64())
		if err := codec.DecodeDelta(codec.AppendDelta(nil, base, sent), base, got); err != nil || !slices.Equal(got.Cells(), sent.Cells()) {
			t.Fatalf("error %v\nbase %v\nsent %v\ngot  %v", err, base.Cells(), sent.Cells(), got.Cells())
		}
	}
	if unchanged := codec.AppendDelta(nil, sent, sent); len(unchanged) > 2 {
		t.Errorf("an unchanged state takes %d bytes", len(unchanged))
	}
}

type collected map[world.InputNumber]game.Input

func (c collected) TakeInput(_ int, n world.InputNumber, in game.Input, _ world.Moment) {
	c[n] = slices.Clone(in)
}

func TestAnyRunOfInputsSurvivesTheWire(t *testing.T) {
	random, w := rand.New(rand.NewPCG(2, 2)), testWorld(t)
	codec, inputs, in, all := NewCodec(w), w.NewInputs(30), w.NewInput(), collected{}
	const start = 1<<27 - 500 // past the longest match
	for last := world.InputNumber(start); last < start+1000; last++ {
		for i, c := range w.Schema.Input {
			if random.IntN(4) == 0 {
				in[i] = randomValue(random, c)
			}
		}
		inputs.Put(last, in, 0)
		all[last] = slices.Clone(in)
		run := Run{max(start, last+1-world.InputNumber(random.IntN(30))), last}
		want := collected{}
		for n := run.First; n <= run.Last; n++ {
			want[n] = all[n]
		}

		got, sent := collected{}, Inputs{Snapshot: 77, Run: run}
		if run.First%2 == 0 {
			sent.Timed, sent.Packet, sent.Wait = true, 13, 6
		}
		if m, err := codec.DecodeInputs(codec.EncodeInputs(sent, inputs), 0, 0, got); err != nil || m != sent || !reflect.DeepEqual(got, want) {
			t.Fatalf("sent %+v with %v; got %+v with %v and error %v", sent, want, m, got, err)
		}
		var m Peer
		got = collected{}
		peer := Peer{Player: 2, Tick: game.Tick(last - 3), Heard: last - 9, Ping: 1<<24 - 1, Sequence: 255, SinceTick: 63, Advantage: -700, Echoes: []Echo{{31, 5, true}}, Checked: game.Tick(last - 12), Checksum: 1<<32 - 1, FrameRate: 144, Run: run}
		if err := codec.DecodePeer(codec.EncodePeer(&peer, inputs), &m, make([]world.InputNumber, 3), got); err != nil || !reflect.DeepEqual(m, peer) || !reflect.DeepEqual(got, want) {
			t.Fatalf("sent %+v with %v; got %+v with %v and error %v", peer, want, m, got, err)
		}
	}
}

func TestAMessageNeedsEveryFragmentInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var splitter Splitter
	var joiner Joiner
	for _, size := range []int{1201, 2 * fragmentBody, 2*fragmentBody + 1, 80_000, 1300} {
		message := make([]byte, size)
		for i := range message {
			message[i] = byte(random.Uint32())
		}
		var fragments [][]byte
		splitter.Split(message, func(d []byte) { fragments = append(fragments, slices.Clone(d)) })
		random.Shuffle(len(fragments), reflect.Swapper(fragments))
		for i, fragment := range fragments {
			got, err := joiner.Join(fragment)
			if last := i == len(fragments)-1; err != nil || len(fragment) > 1200 || bytes.Equal(got, message) != last || !last && got != nil {
				t.Fatalf("fragment %d of %d gave %d bytes and error %v", i+1, len(fragments), len(got), err)
			}
			if again, _ := joiner.Join(fragment); again != nil {
				t.Fatal("a copy of a fragment completed the message")
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	w := testWorld(f)
	codec, inputs, state := NewCodec(w), w.NewInputs(8), w.NewState()
	inputs.Put(1, game.Input{-3, 1, 9, 2}, 0)
	stir(rand.New(rand.NewPCG(4, 4)), w, state, 0.5)
	f.Add(slices.Clone(codec.EncodeInputs(Inputs{Run: Run{1, 3}}, inputs)))
	f.Add(slices.Clone(codec.EncodeInputs(Inputs{Timed: true, Packet: 1, Run: Run{1, 3}}, inputs)))
	f.Add(slices.Clone(codec.EncodePeer(&Peer{Run: Run{1, 3}, Checked: 1}, inputs)))
	f.Add(slices.Clone(codec.EncodeSnapshot(&Snapshot{Number: 1, Body: codec.AppendState(nil, state)})))
	part := Part{Run{1, 3}, []Report{{Peer: Peer{Checked: 1, Echoes: []Echo{{}}}}}}
	f.Add(slices.Clone(codec.EncodeTurn(&Turn{Parts: []Part{{}, part}}, 0, []*world.Inputs{nil, inputs})))
	f.Add(slices.Clone(codec.EncodeNotice(&Notice{Dropped: Seat(1), Runs: []Run{{}, {1, 3}}}, []*world.Inputs{nil, inputs})))
	f.Add([]byte{kindFragment, 1, 0, 0, 0, 1, 0, 42})
	var joiner Joiner
	entities := w.Entities
	f.Fuzz(func(t *testing.T, message []byte) {
		_, _ = codec.DecodeInputs(message, 0, 0, collected{})
		_ = codec.DecodePeer(message, new(Peer), make([]world.InputNumber, 3), collected{})
		_ = codec.DecodeTurn(message, &Turn{Parts: make([]Part, 2)}, 0, make([]world.InputNumber, 2), collected{})
		_ = codec.DecodeNotice(message, &Notice{Runs: make([]Run, 2)}, make([]world.InputNumber, 2), collected{})
		_ = DroppedBy(message)
		_, _ = joiner.Join(message)
		_ = codec.DecodeSnapshot(message, &Snapshot{Held: []game.Input{w.NewInput(), w.NewInput()}})
		_, _ = codec.DecodeEntities(message, entities, patched{entities, state, state})
		if m := new(Snapshot); codec.DecodeSnapshot(message, m) == nil {
			_ = codec.DecodeState(m.Body, state)
			_ = codec.DecodeDelta(m.Body, state, state)
			_, _ = codec.DecodeEntities(m.Body, entities, patched{entities, state, state})
			codec.CheckState(state) // whatever decodes must fit
		}
	})
}

func TestASnapshotPaysForTheServersLostTimeOnlyOnceThereIsAny(t *testing.T) {
	codec := NewCodec(testWorld(t))
	// The kind, two counters and two counts of 0 are 66 bits, and the stamp is 38 more.
	for lost, size := range map[time.Duration]int{0: 9, time.Microsecond: 13, 70*time.Hour + 999*time.Microsecond: 13} {
		message := slices.Clone(codec.EncodeSnapshot(&Snapshot{Number: 7, TimeLost: lost}))
		got := Snapshot{TimeLost: time.Second}
		if err := codec.DecodeSnapshot(message, &got); err != nil || got.TimeLost != lost || len(message) != size || codec.SnapshotNumber(message) != 7 {
			t.Errorf("%v came as %v in %d bytes, with the error %v; want %d bytes", lost, got.TimeLost, len(message), err, size)
		}
	}
}
