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
	"github.com/netlab/netlab/lab/game/arena"
)

const ms = time.Millisecond

// bench is a buffer with no authority and no link. Its ticks are 20 ms, so it guesses for five.
type bench struct {
	*testing.T
	*buffer
	tick   game.Tick
	packet uint8
}

func newBench(t *testing.T, v plan.Variant) *bench {
	setup := game.Setup{Players: 1, TickRate: 50, Settings: map[string]any{"speed": 220.0, "collisions": false}}
	w, err := world.New(arena.Definition(), setup, 1)
	if err != nil {
		t.Fatal(err)
	}
	q := newQueue(w)
	return &bench{T: t, buffer: newBuffer(w, &v, &q)}
}

// filled returns a bench that is past its first second.
func filled(t *testing.T, ticks int) *bench {
	b := newBench(t, plan.Variant{InputBufferTicks: ticks})
	b.filling = 0
	return b
}

// deliver hands over a packet 5 ms before the next tick. Every column of an input holds its number.
func (b *bench) deliver(first, last world.InputNumber) {
	in := b.world.NewInput()
	for n := first; n <= last; n++ {
		for i := range in {
			in[i] = int32(n)
		}
		b.TakeInput(0, n, in, 0)
	}
	b.packet = (b.packet + 1) % wire.PacketNumbers
	at := node.TimeOf(int64(b.tick+1), 50) - node.Time(5*ms)
	b.arrived(wire.Inputs{Packet: b.packet, Run: wire.Run{First: first, Last: last}}, at, b.tick)
}

// runs plays a tick for each word: "3" runs input 3, "4<3" guesses 4 from it, and "-" runs nothing.
func (b *bench) runs(want string) {
	b.Helper()
	var got []string
	for range strings.Fields(want) {
		b.tick++
		got = append(got, describe(b.takeOne(nil)))
	}
	if strings.Join(got, " ") != want {
		b.Errorf("ran %v, want %s", got, want)
	}
}

func describe(moves []world.Move) string {
	if len(moves) == 0 {
		return "-"
	}
	var words []string
	for _, m := range moves {
		word := fmt.Sprint(m.Number)
		if m.Source != m.Number {
			word += fmt.Sprint("<", m.Source)
		}
		words = append(words, word)
	}
	return strings.Join(words, "+")
}

func TestTheFirstInputWaitsForTheBuffersDepth(t *testing.T) {
	b := filled(t, 2)
	b.deliver(1, 1)
	b.deliver(2, 3)
	b.runs("- - 1 2 3")
}

func TestAMissingInputIsGuessedFor100msAndThenWaitedFor(t *testing.T) {
	b := filled(t, 0)
	b.deliver(1, 1)
	b.runs("1 2<1 3<1 4<1 5<1 6<1 - -")
	b.deliver(2, 8)
	b.runs("7 8")
}

func TestWhileTheBufferFillsNothingIsGuessed(t *testing.T) {
	b := newBench(t, plan.Variant{})
	b.deliver(1, 1)
	b.runs("1 - -")
	b.deliver(2, 3)
	b.runs("2 3" + strings.Repeat(" -", 45) + " 4<3")
}

func TestALateInputIsNotRunButBettersTheGuess(t *testing.T) {
	b := filled(t, 0)
	b.deliver(1, 1)
	b.runs("1 2<1 3<1")
	b.deliver(2, 2)
	b.deliver(5, 5)
	b.runs("4<2 5")
}

func TestAGuessHoldsTheKeysAndFiresNothing(t *testing.T) {
	b := filled(t, 0)
	b.deliver(1, 1)
	b.runs("1")
	guess := b.takeOne(nil)[0].Input
	for i, column := range b.world.Schema.Input {
		if column.Once != (guess[i] == 0) {
			t.Errorf("%s is guessed as %d", column.Name, guess[i])
		}
	}
}

// One in hand, one to run and 250 ms make 15 inputs.
func TestOnlyALongBacklogIsSkipped(t *testing.T) {
	for last, want := range map[world.InputNumber]string{15: "1 2", 16: "15 16"} {
		b := filled(t, 1)
		b.deliver(1, 1)
		b.runs("-")
		b.deliver(2, last)
		b.runs(want)
	}
}

func TestTheSurplusIsTheMeanSlackBeyondTheTarget(t *testing.T) {
	b := filled(t, 1)
	b.deliver(1, 1) // 25 ms before its tick
	first := b.surplus
	b.runs("- 1 2<1")
	b.deliver(2, 2) // 15 ms after
	if first != 5*ms || b.surplus != -15*ms {
		t.Errorf("the surplus is %v and then %v, want 5 and -15 ms", first, b.surplus)
	}
}

func TestTheTarget(t *testing.T) {
	auto := plan.Variant{InputBufferTicks: plan.Auto, InputCopies: plan.Unacked}
	once, stream := auto, auto
	once.InputCopies, stream.Transport = 1, plan.QUICStream
	for name, c := range map[string]struct {
		variant           plan.Variant
		losing            node.Time
		gap, jitter, want time.Duration
	}{
		"fixed":                    {plan.Variant{InputBufferTicks: 3}, 1, 80 * ms, 10 * ms, 60 * ms},
		"a clean link":             {auto, 0, 80 * ms, 0, 20 * ms},
		"jitter":                   {auto, 0, 20 * ms, 10 * ms, 35 * ms},
		"loss, a packet a tick":    {auto, 1, 20 * ms, 0, 20 * ms},
		"loss, slow frames":        {auto, 1, 80 * ms, 0, 80 * ms},
		"loss and jitter":          {auto, 1, 80 * ms, 10 * ms, 95 * ms},
		"loss, inputs sent once":   {once, 1, 80 * ms, 0, 20 * ms},
		"loss, inputs in a stream": {stream, 1, 80 * ms, 0, 20 * ms},
	} {
		b := newBench(t, c.variant)
		b.uplink = uplink{gap: node.Average{Mean: c.gap}, jitter: node.Average{Mean: c.jitter}, losingUntil: c.losing}
		if got := b.target(); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestWithNoBufferATickRunsAllThatCameInOrder(t *testing.T) {
	b := filled(t, 0)
	for _, step := range []struct {
		arrive []world.InputNumber
		want   string
	}{{[]world.InputNumber{2, 1, 2, 4}, "1+2+4"}, {nil, "-"}, {[]world.InputNumber{3, 5}, "5"}} {
		for _, n := range step.arrive {
			b.TakeInput(0, n, b.world.NewInput(), 0)
		}
		if got := describe(b.takeAll(nil)); got != step.want {
			t.Errorf("after %v it ran %s, want %s", step.arrive, got, step.want)
		}
	}
}
