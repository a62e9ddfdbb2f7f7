package debug

import (
	"encoding/binary"
	"errors"
	"os"
	"slices"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/replay/netlog"
	"github.com/netlab/netlab/lab/game"
)

const pageTicks = 64

// spool keeps a log's ticks in a temporary file, where any can be read at once.
// A log itself reads only from its start, and may be larger than memory.
type spool struct {
	file    *os.File
	columns int
	last    game.Tick
	// bounds has the offset of each page, and then of the end.
	bounds []int64

	page   []byte
	loaded int // which page; -1 while writing
	starts []int
	entry  netlog.Entry
	inputs []int32
}

func newSpool(columns int) (*spool, error) {
	file, err := os.CreateTemp("", "netlab-debug-")
	return &spool{file: file, columns: columns, bounds: []int64{0}, loaded: -1}, err
}

func (s *spool) close() error { return errors.Join(s.file.Close(), os.Remove(s.file.Name())) }

// add appends a tick: its length, its hash and its moves.
func (s *spool) add(e *netlog.Entry) error {
	start := len(s.page)
	s.page = binary.LittleEndian.AppendUint64(append(s.page, 0, 0, 0, 0), e.Hash)
	for _, m := range e.Moves {
		player := 2 * int64(m.Player)
		if m.Rejected {
			player++
		}
		for _, field := range [...]int64{player, int64(m.Number) - int64(e.Number), int64(m.Source - m.Number), int64(m.View)} {
			s.page = binary.AppendVarint(s.page, field)
		}
		for _, value := range m.Input {
			s.page = binary.AppendVarint(s.page, int64(value))
		}
	}
	binary.LittleEndian.PutUint32(s.page[start:], uint32(len(s.page)-start))
	s.last++
	if s.last%pageTicks == 0 {
		return s.flush()
	}
	return nil
}

func (s *spool) flush() error {
	n, err := s.file.Write(s.page)
	s.bounds, s.page = append(s.bounds, s.bounds[len(s.bounds)-1]+int64(n)), s.page[:0]
	return err
}

// at returns a tick, from 1. It is valid until the next call.
func (s *spool) at(tick game.Tick) (*netlog.Entry, error) {
	if err := s.load(int(tick-1) / pageTicks); err != nil {
		return nil, err
	}
	data := s.page[s.starts[(tick-1)%pageTicks]:]
	e := &s.entry
	e.Number, e.Hash, e.Moves, s.inputs = tick, binary.LittleEndian.Uint64(data[4:]), e.Moves[:0], s.inputs[:0]
	data = data[4+8 : binary.LittleEndian.Uint32(data)]
	next := func() int64 {
		v, n := binary.Varint(data)
		data = data[n:]
		return v
	}
	for len(data) > 0 {
		player, number := next(), world.InputNumber(next()+int64(tick))
		source, view := number+world.InputNumber(next()), world.Moment(next())
		for range s.columns {
			s.inputs = append(s.inputs, int32(next()))
		}
		e.Moves = append(e.Moves, world.Move{
			Player: int(player / 2), Rejected: player%2 == 1, Number: number, Source: source, View: view,
			Input: s.inputs[len(s.inputs)-s.columns:],
		})
	}
	return e, nil
}

func (s *spool) load(page int) error {
	if page == s.loaded {
		return nil
	}
	size := int(s.bounds[page+1] - s.bounds[page])
	s.page, s.starts, s.loaded = slices.Grow(s.page[:0], size)[:size], s.starts[:0], -1
	if _, err := s.file.ReadAt(s.page, s.bounds[page]); err != nil {
		return err
	}
	for start := 0; start < size; start += int(binary.LittleEndian.Uint32(s.page[start:])) {
		s.starts = append(s.starts, start)
	}
	s.loaded = page
	return nil
}
