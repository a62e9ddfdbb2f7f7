package client

import (
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
)

// listener is peer 0 of four, to whom a test speaks for the others. It keeps whom the peer has agreed to drop.
type listener struct {
	node.Events
	peer   *peer
	codec  *wire.Codec
	inputs []*world.Inputs
	agreed []int
}

func newListener(t *testing.T) *listener {
	settings := map[string]any{}
	for _, s := range arena.Definition().Settings {
		settings[s.Name] = s.Default
	}
	w, err := world.New(arena.Definition(), game.Setup{Players: 4, TickRate: 60, Settings: settings}, 1)
	if err != nil {
		t.Fatal(err)
	}
	l := &listener{codec: wire.NewCodec(w), inputs: slices.Repeat([]*world.Inputs{w.NewInputs(16)}, 4)}
	machine := node.Machine{Events: l, World: w, FrameSpan: w.Span}
	l.peer = newPeer(Config{Machine: machine, Variant: plan.Variant{Model: plan.Lockstep, TickRate: 60, Direct: true}}, newLockstep)
	return l
}

func (l *listener) Connection(player int, _ node.Stage) { l.agreed = append(l.agreed, player) }

func (l *listener) hear(message []byte) {
	l.peer.Receive(&node.Message{Bytes: message})
	l.peer.checkDrops(0)
}

func (l *listener) inputsFrom(player int, last world.InputNumber) {
	l.hear(l.codec.EncodePeer(&wire.Peer{Player: player, Run: wire.Run{First: 1, Last: last}}, l.inputs[player]))
}

// notice has a player say that they have dropped some others, and have each one's inputs up to the last.
func (l *listener) notice(from int, dropped wire.Seats, last world.InputNumber) {
	runs := slices.Repeat([]wire.Run{{First: 1, Last: last}}, 4)
	l.hear(l.codec.EncodeNotice(&wire.Notice{Player: from, Dropped: dropped, Runs: runs}, l.inputs))
}

func (l *listener) want(t *testing.T, when string, last world.InputNumber, agreed ...int) {
	t.Helper()
	if got := l.peer.exchange.heard[3]; got != last || !slices.Equal(l.agreed, agreed) {
		t.Fatalf("%s, it has peer 3's inputs up to %d and has agreed on %v; want %d and %v", when, got, l.agreed, last, agreed)
	}
}

func TestTheLongestRunOfADroppedPeersInputsStands(t *testing.T) {
	l := newListener(t)
	l.inputsFrom(3, 3)
	l.notice(1, wire.Seat(3), 2)
	l.want(t, "after a notice with fewer", 3)
	l.inputsFrom(3, 7)
	l.want(t, "after a late packet of the dropped peer", 3)
	l.notice(2, wire.Seat(3), 5)
	l.want(t, "after a notice with more", 5)
	l.notice(1, wire.Seat(3), 5)
	l.want(t, "once all have the same", 5, 3)
}

func TestAPeerDroppedDuringAnAgreementHasNoMoreSay(t *testing.T) {
	l := newListener(t)
	l.notice(1, wire.Seat(2)|wire.Seat(3), 2)
	l.want(t, "with one other left", 2, 2, 3)
	l.notice(2, wire.Seat(1)|wire.Seat(3), 6)
	l.want(t, "after a dropped peer's notice", 2, 2, 3)
}

func TestAPeersSilenceCountsOnlyWhileOthersAreHeard(t *testing.T) {
	const ms = node.Time(time.Millisecond)
	s := newSilences(3, time.Second)
	s.heard(1, 900*ms) // after hearing nobody, so that only the first 500 ms count
	s.heard(1, 1300*ms)
	if s.lost(2, 1400*ms-1) || !s.lost(2, 1400*ms) {
		t.Error("peer 2 was not lost at 1.4 s")
	}
	if s.lostAll(2300*ms-1) || s.lost(1, 2300*ms) || !s.lostAll(2300*ms) {
		t.Error("a second of hearing nobody was not put down to this peer's own link")
	}
}

func TestTimeSyncForgetsADroppedPeer(t *testing.T) {
	s := timeSync{tickSpan: time.Second / 60, remotes: make([]remoteGame, 3)}
	s.heard(1, report{start: 60 * time.Millisecond})
	s.heard(2, report{start: -time.Second})
	s.forget(2)
	if got := s.advantage(0); got != 30*time.Millisecond {
		t.Errorf("the game is %v ahead of the mean of two that are 60 ms apart", got)
	}
}
