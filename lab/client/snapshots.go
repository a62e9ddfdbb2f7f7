package client

import (
	"cmp"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

type worldSnapshot = snapshot[node.SharedState]

// snapshots decodes those of the whole world, and has their history from tick 0 on.
type snapshots struct {
	history[node.SharedState]
	world   *world.World
	decoded *node.Decoded
	rate    int
	// entities is nil unless snapshots hold only some. All then share its state of the player's own.
	entities *entities
}

func newSnapshots(m node.Machine, v *plan.Variant) snapshots {
	s := snapshots{world: m.World, decoded: cmp.Or(m.Decoded, new(node.Decoded)), rate: v.SnapshotRate}
	s.slots = make([]worldSnapshot, v.SnapshotsKept())
	s.insert(0).content = node.NewSharedState(m.World.Start())
	if v.Selective() {
		s.entities = newEntities(m, v, s.decoded)
		s.newest.content = s.entities.own
	}
	return s
}

// add decodes and keeps a snapshot. It returns nil for a duplicate, for one older than all that are kept, and for a delta whose base is gone.
func (s *snapshots) add(codec *wire.Codec, m *wire.Snapshot) *worldSnapshot {
	age, duplicate := s.find(m.Number)
	base := s.slot(int(s.newest.number - (m.Number - m.BaseAge))) // where it is unless a later one is missing
	if base.number != m.Number-m.BaseAge || base.content == nil {
		_, base = s.find(m.Number - m.BaseAge)
	}
	if age == s.len() || duplicate != nil || m.BaseAge > 0 && base == nil {
		return nil
	}
	decoded := worldSnapshot{number: m.Number, tick: wire.SnapshotTick(m.Number, s.rate, s.world.TickRate)}
	if s.entities != nil {
		s.entities.decode(codec, m.Body, decoded.number, decoded.tick)
		decoded.content = s.entities.own
	} else {
		decoded.content = s.decoded.State(s.world, m.Number, m.BaseAge, m.Body, func(dst *game.State) { decode(codec, m, base, dst) })
		s.decoded.Release(s.slot(-1).content) // the one that is about to be forgotten
	}
	kept := s.insert(age)
	*kept = decoded
	return kept
}

func decode(codec *wire.Codec, m *wire.Snapshot, base *worldSnapshot, dst *game.State) {
	var err error
	if m.BaseAge == 0 {
		err = codec.DecodeState(m.Body, dst)
	} else {
		err = codec.DecodeDelta(m.Body, &base.content.State, dst)
	}
	if err != nil {
		panic(err)
	}
}
