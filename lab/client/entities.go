package client

import (
	"math"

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
	// tracks has each entity's snapshots, once it has had one. present has a leg for each that may be on the screen.
	tracks  []track
	present []leg

	// newest has each entity as last heard of, and drawn as the last frame drew it.
	newest, drawn *game.State
	news          []node.News
	// from and to hold the legs' rows, and heardOf marks the entities whose leg is out of date.
	from, to *game.State
	heardOf  []bool
	// arriving is the snapshot that is being decoded.
	arriving *snapshot
}

type track struct {
	snapshots
	present bool
}

// leg is the two snapshots that an entity is drawn from. It copies them, so that a frame need not search every track.
type leg struct {
	entity   int32
	from, to snapshot
	// It holds until the picture's clock reaches until, or another snapshot comes. The moment drawn stops at limit.
	until, limit world.Moment
}

// newEntities takes from the starting state what is relevant there, as the server knows.
func newEntities(m node.Machine, v *plan.Variant) *entities {
	w, places, start := m.World, m.World.NewMap(), m.World.Start()
	e := &entities{
		world: w, all: places.Entities, kept: v.SnapshotsKept(), newest: w.NewState(), drawn: w.NewState(),
		tracks: make([]track, len(places.Entities)), news: make([]node.News, len(places.Entities)), arriving: new(snapshot),
		from: w.NewState(), to: w.NewState(), heardOf: make([]bool, len(places.Entities)),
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
		track := &e.tracks[e.present[i].entity]
		age, listed := track.find(s.number)
		if listed == nil && age < track.len() && world.Alive(track.slot(age).row) {
			e.TakeEntity(e.present[i].entity, track.slot(age).row)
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
	e.heardOf[entity] = true
	if !track.present {
		track.present = true
		e.present = append(e.present, leg{entity: entity, from: snapshot{row: e.all[entity].In(e.from)}, to: snapshot{row: e.all[entity].In(e.to)}})
	}
}

// draw puts every entity into the picture, at the moment that others has chosen.
func (e *entities) draw(p *node.Picture, o *others) {
	for i := 0; i < len(e.present); {
		l := &e.present[i]
		if e.heardOf[l.entity] || p.Clock >= l.until {
			e.renew(l, o, p.Clock)
		}
		entity, b := &e.all[l.entity], blend{&l.from, &l.to, min(p.Clock, l.limit)}
		if l.from.tick == l.to.tick {
			b = hold(&l.to)
		}
		row, news := entity.In(e.drawn), &e.news[l.entity]
		e.world.BlendRow(entity.Table, row, b.from.row, b.to.row, b.share())
		news.Known, news.Snapshot = b.knownTick(), b.knownFrom()
		if world.Alive(row) || world.Alive(l.to.row) || l.to.tick < news.Newest {
			i++
			continue
		}
		e.tracks[l.entity].present = false
		*l, e.present = e.present[len(e.present)-1], e.present[:len(e.present)-1]
	}
	p.From, p.To, p.Share, p.News = e.drawn, e.drawn, 0, e.news
}

func (e *entities) renew(l *leg, o *others, clock world.Moment) {
	track := &e.tracks[l.entity]
	b, _ := o.blendOf(&track.snapshots, clock)
	l.until, l.limit = world.MomentOf(b.to.tick), o.furthest(b.to)
	if l.until <= clock {
		l.until = math.MaxInt64
	}
	// One that enters is drawn at once, where it first was, until the picture has caught up with it.
	if !world.Alive(b.from.row) && world.Alive(b.to.row) {
		b = hold(b.to)
	}
	l.from.number, l.from.tick, l.to.number, l.to.tick = b.from.number, b.from.tick, b.to.number, b.to.tick
	copy(l.from.row, b.from.row)
	copy(l.to.row, b.to.row)
	e.news[l.entity].Newest, e.heardOf[l.entity] = track.newest.tick, false
}
