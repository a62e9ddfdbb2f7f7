package client

import (
	"cmp"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

type snapshot struct {
	number int32
	tick   game.Tick
	state  *game.State
	// row is in the place of state in the snapshots of one entity. Other clients share it.
	row []int32
}

// history keeps the latest snapshots that arrived, in order. When it is full the oldest is forgotten.
type history struct {
	slots  []snapshot // a ring whose length is a power of two
	added  int        // how many were ever kept; the newest is in slot added-1
	newest *snapshot
}

// snapshots decodes those of the whole world, and has their history from tick 0 on.
type snapshots struct {
	history
	world   *world.World
	decoded *node.Decoded
	rate    int
	// entities is nil unless snapshots hold only some. All then share its newest state.
	entities *entities
}

func newSnapshots(m node.Machine, v *plan.Variant) snapshots {
	s := snapshots{world: m.World, decoded: cmp.Or(m.Decoded, new(node.Decoded)), rate: v.SnapshotRate}
	s.slots = make([]snapshot, v.SnapshotsKept())
	s.insert(0).state = m.World.Start()
	if v.Selective() {
		s.entities = newEntities(m, v, s.decoded)
		s.newest.state = s.entities.newest
	}
	return s
}

func (s *history) len() int { return min(s.added, len(s.slots)) }

// slot returns the place of a snapshot by its age: 0 is the newest, 1 the one before it.
func (s *history) slot(age int) *snapshot { return &s.slots[(s.added-1-age)&(len(s.slots)-1)] }

// previous returns the snapshot before the newest, once one has arrived.
func (s *history) previous() *snapshot { return s.slot(1) }

// find returns how many kept snapshots are newer than a number, and the one that has it, if any.
func (s *history) find(number int32) (age int, found *snapshot) {
	for kept := s.len(); age < kept; age++ {
		switch slot := s.slot(age); {
		case slot.number == number:
			return age, slot
		case slot.number < number:
			return age, nil
		}
	}
	return age, nil
}

// add decodes and keeps a snapshot. It returns nil for a duplicate, for one older than all that are kept, and for a delta whose base is gone.
func (s *snapshots) add(codec *wire.Codec, m *wire.Snapshot) *snapshot {
	age, duplicate := s.find(m.Number)
	base := s.slot(int(s.newest.number - (m.Number - m.BaseAge))) // where it is unless a later one is missing
	if base.number != m.Number-m.BaseAge || base.state == nil {
		_, base = s.find(m.Number - m.BaseAge)
	}
	if age == s.len() || duplicate != nil || m.BaseAge > 0 && base == nil {
		return nil
	}
	var from *game.State
	if base != nil {
		from = base.state // now, since inserting may move the base
	}
	kept := s.insert(age)
	kept.number, kept.tick = m.Number, wire.SnapshotTick(m.Number, s.rate, s.world.TickRate)
	if s.entities != nil {
		kept.state = s.entities.newest
		s.entities.decode(codec, m.Body, kept)
		return kept
	}
	if kept.state == nil {
		kept.state = s.world.NewState()
	}
	s.decode(codec, m, from, kept.state)
	return kept
}

func (s *snapshots) decode(codec *wire.Codec, m *wire.Snapshot, base, dst *game.State) {
	if known := s.decoded.Find(m.Number, m.BaseAge, m.Body); known != nil {
		world.Copy(dst, known)
		return
	}
	var err error
	if m.BaseAge == 0 {
		err = codec.DecodeState(m.Body, dst)
	} else {
		err = codec.DecodeDelta(m.Body, base, dst)
	}
	if err != nil {
		panic(err)
	}
	s.decoded.Keep(s.world, m.Number, m.BaseAge, m.Body, dst)
}

// insert makes room for a snapshot that has so many newer ones, and returns it with old values.
func (s *history) insert(age int) *snapshot {
	s.added++
	for i := range age {
		*s.slot(i), *s.slot(i + 1) = *s.slot(i + 1), *s.slot(i)
	}
	s.newest = s.slot(0)
	return s.slot(age)
}

// around returns the last snapshot at or before a moment and the first after it. Either may be nil.
func (s *history) around(m world.Moment) (from, to *snapshot) {
	for age := range s.len() {
		from = s.slot(age)
		if from.tick <= m.Tick() {
			return from, to
		}
		to = from
	}
	return nil, to
}
