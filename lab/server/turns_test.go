package server

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/duel"
)

// turnRig plays both peers of a turn server at 50 ticks. Their input delays are 0 and 5.
type turnRig struct {
	node.Host
	t      *testing.T
	server *turnServer
	codec  *wire.Codec
	got    [2]wire.Turn
}

func newTurnRig(t *testing.T, transport plan.Transport) *turnRig {
	w, err := world.New(duel.Definition(), game.Setup{Players: 2, TickRate: 50}, 1)
	if err != nil {
		t.Fatal(err)
	}
	r := &turnRig{t: t, codec: wire.NewCodec(w)}
	v := plan.Variant{TickRate: 50, Transport: transport, OwnInputDelays: map[int]int{1: 5}}
	r.server = newTurnServer(Config{Machine: node.Machine{Host: r, World: w}, Variant: v})
	r.server.Frame(0)
	return r
}

func (*turnRig) TakeInput(int, world.InputNumber, game.Input, world.Moment) {}

func (r *turnRig) Send(to int, message []byte, _ node.Label) {
	r.got[to] = wire.Turn{Parts: make([]wire.Part, 2)}
	if err := r.codec.DecodeTurn(message, &r.got[to], to, make([]world.InputNumber, 2), r); err != nil {
		r.t.Fatal(err)
	}
}

func (r *turnRig) hear(m wire.Peer, at time.Duration) {
	r.server.Receive(&node.Message{Arrival: node.Time(at), Bytes: r.codec.EncodePeer(&m, r.server.World.NewInputs(16))})
}

// wantNext checks which of the first player's inputs the next turn brings the second.
func (r *turnRig) wantNext(first, last world.InputNumber) {
	r.t.Helper()
	r.server.Frame(0)
	if got := r.got[1].Parts[0].Run; got != (wire.Run{First: first, Last: last}) || r.got[0].Heard != last {
		r.t.Errorf("the turn has %v and acknowledges %d, want %d to %d", got, r.got[0].Heard, first, last)
	}
}

func TestATurnRepeatsInputsUntilTheyAreAcknowledged(t *testing.T) {
	r := newTurnRig(t, plan.UDP)
	r.hear(wire.Peer{Run: wire.Run{First: 1, Last: 3}}, 0)
	r.wantNext(1, 3)
	r.wantNext(1, 3)
	r.hear(wire.Peer{Player: 1, Heard: 2, Run: wire.Run{First: 6, Last: 6}}, 0)
	r.hear(wire.Peer{Player: 1, Heard: 1, Run: wire.Run{First: 6, Last: 5}}, 0) // overtaken
	r.hear(wire.Peer{Run: wire.Run{First: 5, Last: 6}}, 0)                      // after a gap
	r.wantNext(3, 3)
	if got := r.got[0].Parts[1].Run; got != (wire.Run{First: 6, Last: 6}) {
		t.Errorf("of a player with a delay of 5, the turn has %v", got)
	}
}

func TestATurnOnAStreamHasEachInputOnce(t *testing.T) {
	r := newTurnRig(t, plan.QUICStream)
	r.hear(wire.Peer{Run: wire.Run{First: 1, Last: 3}}, 0)
	r.wantNext(1, 3)
	r.wantNext(4, 3)
}

func TestATurnPassesOnTheNewestReportsOnce(t *testing.T) {
	r := newTurnRig(t, plan.UDP)
	for n := range 10 {
		echoes := []wire.Echo{{Player: 1, Stamp: wire.Stamp(n)}}
		r.hear(wire.Peer{Sequence: uint8(n), Tick: 9, Checked: 7, Checksum: 42, Echoes: echoes}, time.Duration(n)*ms)
	}
	r.server.Frame(node.Time(20 * ms))
	reports := r.got[1].Parts[0].Reports
	if len(reports) != wire.MostReports {
		t.Fatalf("%d reports", len(reports))
	}
	for i, m := range reports {
		n := i + 2
		if int(m.Sequence) != n || int(m.EchoFor(1).Stamp) != n || m.Held != time.Duration(20-n)*ms || m.Tick != 9 || m.Checked != 7 || m.Checksum != 42 {
			t.Errorf("the report of message %d is %+v", n, m)
		}
	}
	r.server.Frame(node.Time(40 * ms))
	if again := r.got[1].Parts[0].Reports; len(again) > 0 {
		t.Errorf("the next turn has %+v", again)
	}
}
