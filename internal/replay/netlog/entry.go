package netlog

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// Entry is one tick of a log.
type Entry struct {
	world.Tick
	// Hash is of the machine's state after the tick.
	Hash uint64
	// Patch has the cells in which that state is not what the moves give, in order.
	// On a keyframe it has every cell.
	Patch []Cell
	// Connections has those that began or ended since the tick before, in order. Everyone starts connected.
	Connections []Connection
}

// Connection says that a player is connected from a tick on, or is not, as the log's machine saw it.
type Connection struct {
	Player    int
	Connected bool
}

// Cell is one value of a state.
type Cell struct{ Index, Value int32 }

// Mend takes a state that has run the entry's moves to the one that the machine had.
func (e *Entry) Mend(s *game.State) {
	for _, c := range e.Patch {
		s.Cells()[c.Index] = c.Value
	}
}

// A move's flags. Each but the first says that a field follows, as it is not what the player's last move suggests.
const (
	isRejected = 1 << iota
	hasNumber
	hasSource
	hasView
	hasInput
	allFlags = 1<<iota - 1
)

// codec turns entries into bytes and back:
//
//	moves | for each: player, flags, [number], [source], [view], [input] | cells | for each: gap, value
type codec struct {
	last            []lastMove // by player
	cells, maxMoves int
	inputs          []int32 // of the last entry decoded
}

type lastMove struct {
	number world.InputNumber
	view   world.Moment // counted from its tick
	input  game.Input
}

func newCodec(s *Sim) *codec {
	w := s.World
	// A server that takes all waiting inputs at once has kept under twice its memory of them.
	c := &codec{cells: len(s.State.Cells()), maxMoves: w.Players * 2 * node.InputMemory(w.TickRate)}
	for range w.Players {
		c.last = append(c.last, lastMove{input: w.NewInput()})
	}
	return c
}

func (c *codec) encode(out []byte, t *world.Tick, patch []Cell) []byte {
	out = binary.AppendUvarint(out, uint64(len(t.Moves)))
	for i := range t.Moves {
		out = c.encodeMove(out, t.Number, &t.Moves[i])
	}
	out = binary.AppendUvarint(out, uint64(len(patch)))
	next := int32(0)
	for _, cell := range patch {
		out = binary.AppendVarint(binary.AppendUvarint(out, uint64(cell.Index-next)), int64(cell.Value))
		next = cell.Index + 1
	}
	return out
}

func (c *codec) encodeMove(out []byte, tick game.Tick, m *world.Move) []byte {
	last := &c.last[m.Player]
	out = append(binary.AppendUvarint(out, uint64(m.Player)), 0)
	flags := len(out) - 1
	field := func(flag byte, surprise int64) {
		if surprise != 0 {
			out[flags] |= flag
			out = binary.AppendVarint(out, surprise)
		}
	}
	if m.Rejected {
		out[flags] |= isRejected
	}
	view := m.View - world.MomentOf(tick)
	field(hasNumber, int64(m.Number-last.number-1))
	field(hasSource, int64(m.Source-m.Number))
	field(hasView, int64(view-last.view))
	if !slices.Equal(m.Input, last.input) {
		out[flags] |= hasInput
		for _, value := range m.Input {
			out = binary.AppendVarint(out, int64(value))
		}
		copy(last.input, m.Input)
	}
	last.number, last.view = m.Number, view
	return out
}

// decode reads the moves and patch of the entry's tick. What it allocates is bounded by the header.
func (c *codec) decode(in *cursor, e *Entry) {
	e.Moves, e.Patch, c.inputs = e.Moves[:0], e.Patch[:0], c.inputs[:0]
	for n := in.below(c.maxMoves + 1); n > 0 && !in.bad; n-- {
		e.Moves = append(e.Moves, c.decodeMove(in, e.Number))
	}
	next := 0
	for n := in.below(c.cells + 1); n > 0 && !in.bad; n-- {
		next += in.below(c.cells - next)
		e.Patch = append(e.Patch, Cell{int32(next), in.int32()})
		next++
	}
}

func (c *codec) decodeMove(in *cursor, tick game.Tick) world.Move {
	player, flags := in.below(len(c.last)), in.below(allFlags+1)
	last := &c.last[player]
	last.number++
	if flags&hasNumber != 0 {
		last.number += world.InputNumber(in.int32())
	}
	m := world.Move{Player: player, Number: last.number, Source: last.number, Rejected: flags&isRejected != 0}
	if flags&hasSource != 0 {
		m.Source += world.InputNumber(in.int32())
	}
	if flags&hasView != 0 {
		last.view += world.Moment(in.int64())
	}
	if flags&hasInput != 0 {
		for i := range last.input {
			last.input[i] = in.int32()
		}
	}
	c.inputs = append(c.inputs, last.input...)
	m.View, m.Input = world.MomentOf(tick)+last.view, slices.Clip(c.inputs[len(c.inputs)-len(last.input):])
	return m
}

// In a log that has connections, each entry ends with:
//
//	connections | for each: player, 1 if connected
func encodeConnections(out []byte, connections []Connection) []byte {
	out = binary.AppendUvarint(out, uint64(len(connections)))
	for _, c := range connections {
		out = append(binary.AppendUvarint(out, uint64(c.Player)), 0)
		if c.Connected {
			out[len(out)-1] = 1
		}
	}
	return out
}

// decodeConnections allocates no more than the block's bytes can fill.
func (c *codec) decodeConnections(in *cursor, e *Entry) {
	e.Connections = e.Connections[:0]
	for n := in.below(len(in.bytes)); n > 0 && !in.bad; n-- {
		e.Connections = append(e.Connections, Connection{in.below(len(c.last)), in.below(2) == 1})
	}
}

// cursor reads numbers. One that is missing or out of range reads as zero, and sets bad.
type cursor struct {
	bytes []byte
	bad   bool
}

func (c *cursor) below(limit int) int {
	v, n := binary.Uvarint(c.bytes)
	if n <= 0 || limit <= 0 || v >= uint64(limit) {
		c.bad = true
		return 0
	}
	c.bytes = c.bytes[n:]
	return int(v)
}

func (c *cursor) int64() int64 {
	v, n := binary.Varint(c.bytes)
	c.bytes, c.bad = c.bytes[max(0, n):], c.bad || n <= 0
	return v
}

func (c *cursor) int32() int32 {
	v := c.int64()
	c.bad = c.bad || v < math.MinInt32 || v > math.MaxInt32
	return int32(v)
}
