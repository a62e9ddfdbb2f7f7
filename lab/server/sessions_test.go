package server

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/duel"
)

// sessionRig plays the first client of a server with 10 ticks and snapshots a second, and writes down what the server does.
type sessionRig struct {
	node.Host
	node.Events
	server *authority
	codec  *wire.Codec
	now    node.Time
	did    []string
}

func (r *sessionRig) note(format string, args ...any) {
	r.did = append(r.did, fmt.Sprintf(format, args...))
}

func (r *sessionRig) Connection(_ int, stage node.Stage) { r.note("%v", stage) }

func (r *sessionRig) Confirmed(t *world.Tick, _ *game.State, _ uint64) {
	for _, m := range t.Moves {
		r.note("ran %d", m.Number)
	}
}

func (r *sessionRig) Send(_ int, message []byte, _ node.Label) {
	var snapshot wire.Snapshot
	switch said, err := r.codec.DecodeControl(message); {
	case err == nil:
		r.note("%s %d", map[wire.Verb]string{wire.Welcome: "welcome", wire.Goodbye: "goodbye"}[said.Verb], said.Session)
	case r.codec.DecodeSnapshot(message, &snapshot) != nil:
		r.note("nonsense")
	case snapshot.BaseAge == 0:
		r.note("whole")
	default:
		r.note("delta")
	}
}

func TestASessionAsAConversation(t *testing.T) {
	w, err := world.New(duel.Definition(), game.Setup{Players: 2, TickRate: 10}, 1)
	if err != nil {
		t.Fatal(err)
	}
	r := &sessionRig{codec: wire.NewCodec(w)}
	v := plan.Variant{TickRate: 10, SnapshotRate: 10, Delta: true, Timeout: 250 * time.Millisecond}
	r.server = newAuthority(Config{Machine: node.Machine{Host: r, Events: r, World: w}, Variant: v, JoinLate: []int{0, 1}})
	dial := func(session int32, input world.InputNumber, snapshot int32) []byte {
		return wire.NewCodec(w).EncodeControl(wire.Control{Verb: wire.Dial, Session: session, Input: input, Snapshot: snapshot})
	}
	input := func(n world.InputNumber) []byte {
		return wire.NewCodec(w).EncodeInputs(wire.Inputs{Run: wire.Run{First: n, Last: n}}, w.NewInputs(8))
	}
	for tick, step := range []struct {
		hears []byte
		does  string
	}{
		{nil, "dropped, dropped"}, // neither client has joined
		{dial(1, 0, 0), "running, welcome 1, whole"},
		{dial(1, 0, 2), "welcome 1, delta"},
		{input(1), "ran 1, delta"},
		{nil, "delta"},
		{nil, "delta"},
		{nil, "dropped, goodbye 1"},
		{input(2), "goodbye 1"},
		{dial(1, 0, 0), "goodbye 1"},
		{dial(2, 3, 0), "running, welcome 2, whole"},
		{input(3), "whole"}, // it is of the first session
		{input(4), "ran 4, whole"},
		{wire.NewCodec(w).EncodeControl(wire.Control{Verb: wire.Goodbye, Session: 1}), "whole"},
		{wire.NewCodec(w).EncodeControl(wire.Control{Verb: wire.Goodbye, Session: 2}), "dropped"},
	} {
		r.now += node.Time(100 * time.Millisecond)
		if step.hears != nil {
			r.server.Receive(&node.Message{Arrival: r.now, Bytes: step.hears})
		}
		r.server.Frame(r.now)
		if got := strings.Join(r.did, ", "); got != step.does {
			t.Fatalf("in tick %d the server did %q, want %q", tick+1, got, step.does)
		}
		r.did = nil
	}
}
