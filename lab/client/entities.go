package client

import (
	"slices"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// entities is the client's world when snapshots hold only some of it. Each entity has
// snapshots of its own, and is drawn between those, however rare they are.
type entities struct {
	world *world.World
	all   []world.Entity
	kept  int
	// tracks has each entity's snapshots, once it has had one. present lists those that may be on the screen.
	tracks  []track
	present []int32

	// newest has each entity as last heard of, and drawn as the last frame drew it.
	newest, drawn *game.State
	news          []node.News
	// arriving is the snapshot that is being decoded.
	arriving *snapshot
}

type track struct {
	snapshots
	present bool
}

// newEntities takes from the starting state what is relevant there, as the server knows.
func newEntities(m node.Machine, v *plan.Variant) *entities {
	w, places, start := m.World, m.World.NewMap(), m.World.Start()
	e := &entities{
		world: w, all: places.Entities, kept: v.SnapshotsKept(), newest: w.NewState(), drawn: w.NewState(),
		tracks: make([]track, len(places.Entities)), news: make([]node.News, len(places.Entities)), arriving: new(snapshot),
	}
	places.Survey(start)
	for _, entity := range places.Relevant(nil, m.ID, v.RelevancyRadius) {
		e.TakeEntity(entity, e.all[entity].In(start))
	}
	return e
}

// decode takes the body of a snapshot, which may have been overtaken.
func (e *entities) decode(codec *wire.Codec, body []byte, s *snapshot) {
	e.arriving = s
	complete, err := codec.DecodeEntities(body, e.all, e)
	if err != nil {
		panic(err)
	}
	for i := 0; complete && i < len(e.present); i++ {
		track := &e.tracks[e.present[i]]
		age, listed := track.find(s.number)
		if listed == nil && age < track.len() && world.Alive(track.slot(age).row) {
			e.TakeEntity(e.present[i], track.slot(age).row)
		}
	}
}

func (e *entities) Base(entity, age int32) []int32 {
	if _, base := e.tracks[entity].find(e.arriving.number - age); base != nil {
		return base.row
	}
	return nil
}

func (e *entities) TakeEntity(entity int32, row []int32) {
	track := &e.tracks[entity]
	if track.slots == nil {
		track.slots = make([]snapshot, e.kept)
		cells := make([]int32, e.kept*len(row)) // in one piece, since every frame reads the latest
		for i := range track.slots {
			track.slots[i].row = cells[i*len(row):][:len(row)]
		}
	}
	age, _ := track.find(e.arriving.number)
	if age == e.kept {
		return
	}
	kept := track.insert(age)
	kept.number, kept.tick = e.arriving.number, e.arriving.tick
	copy(kept.row, row)
	if age == 0 {
		copy(e.all[entity].In(e.newest), row)
	}
	if !track.present {
		track.present, e.present = true, append(e.present, entity)
	}
}

// draw puts every entity into the picture, at the moment that others has chosen.
func (e *entities) draw(p *node.Picture, o *others) {
	e.present = slices.DeleteFunc(e.present, func(entity int32) bool {
		track, row := &e.tracks[entity], e.all[entity].In(e.drawn)
		b, _ := o.blendOf(&track.snapshots, p.Clock)
		// One that enters is drawn at once, where it first was, until the picture has caught up with it.
		if !world.Alive(b.from.row) && world.Alive(b.to.row) {
			b = hold(b.to)
		}
		e.world.BlendRow(e.all[entity].Table, row, b.from.row, b.to.row, b.share())
		e.news[entity] = node.News{Known: b.knownTick(), Newest: track.newest.tick, Snapshot: b.knownFrom()}
		track.present = world.Alive(row) || b.to != track.newest || world.Alive(b.to.row)
		return !track.present
	})
	p.From, p.To, p.Share, p.News = e.drawn, e.drawn, 0, e.news
}
