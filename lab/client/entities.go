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
	world   *world.World
	decoded *node.Decoded
	all     []world.Entity
	player  int
	kept    int
	// tracks has each entity's snapshots, once it has had one. present has a leg for each that may be on the screen.
	tracks  []track
	present []leg

	// own has the player's own entities as last heard of, and drawn has all as the last frame drew them.
	own   *node.SharedState
	drawn *game.State
	news  []node.News
	// changed lists the entities that have been heard of since the last update, and updated is whether there was one.
	changed []int32
	updated bool
	// arriving is the snapshot that is being decoded.
	arriving rowSnapshot
}

type rowSnapshot = snapshot[[]int32]

type track struct {
	history[[]int32]
	// leg is its place in present, or absent.
	leg     int
	changed bool
}

const absent = -1

// leg is the two snapshots that an entity is drawn from. It copies them, so that a frame need not search every track.
type leg struct {
	entity int32
	// outdated is whether another snapshot has come.
	outdated bool
	// arrived is whether the picture has reached the later snapshot. Cells that do not blend take its values only then.
	arrived  bool
	from, to rowSnapshot
	// The pair is good until the picture's clock reaches `until`, unless it is outdated. The moment drawn stops at `limit`.
	until, limit world.Moment
}

// newEntities takes from the starting state what is relevant there, as the server knows.
func newEntities(m node.Machine, v *plan.Variant, decoded *node.Decoded) *entities {
	w, places, start := m.World, m.World.NewMap(v.RelevancyRadius), m.World.Start()
	e := &entities{
		world: w, decoded: decoded, all: w.Entities, player: m.ID, kept: v.SnapshotsKept(), own: node.NewSharedState(w.NewState()), drawn: w.NewState(),
		tracks: make([]track, len(w.Entities)), news: make([]node.News, len(w.Entities)),
	}
	places.Place(start)
	for _, entity := range places.Relevant(nil, m.ID) {
		e.TakeEntity(entity, e.all[entity].In(start))
	}
	return e
}

// decode takes the body of a snapshot, which may have been overtaken.
func (e *entities) decode(codec *wire.Codec, body []byte, number int32, tick game.Tick) {
	e.arriving = rowSnapshot{number: number, tick: tick}
	complete, err := codec.DecodeEntities(body, e.all, e)
	if err != nil {
		panic(err)
	}
	for i := 0; complete && i < len(e.present); i++ {
		track := &e.tracks[e.present[i].entity]
		age, listed := track.find(number)
		if listed == nil && age < track.len() && world.Alive(*track.slot(age).content) {
			e.keep(e.present[i].entity, track.slot(age).content)
		}
	}
}

func (e *entities) Base(entity, age int32) []int32 {
	if _, base := e.tracks[entity].find(e.arriving.number - age); base != nil {
		return *base.content
	}
	return nil
}

func (e *entities) TakeEntity(entity int32, row []int32) {
	e.keep(entity, e.decoded.Row(entity, e.arriving.number, row))
}

// keep takes an entity's row in the arriving snapshot. The row never changes.
func (e *entities) keep(entity int32, row *[]int32) {
	track := &e.tracks[entity]
	if track.slots == nil {
		track.slots, track.leg = make([]rowSnapshot, e.kept), absent
	}
	age, _ := track.find(e.arriving.number)
	if age == e.kept {
		return
	}
	*track.insert(age) = rowSnapshot{e.arriving.number, e.arriving.tick, row}
	if age == 0 && int(e.all[entity].Owner) == e.player {
		copy(e.all[entity].In(&e.own.State), *row)
	}
	if !track.changed {
		track.changed, e.changed = true, append(e.changed, entity)
	}
	if track.leg == absent {
		track.leg = len(e.present)
		e.present = append(e.present, leg{entity: entity})
	}
	e.present[track.leg].outdated = true
}

// update gives a state each entity as last heard of. Since the last call, only the player's inputs may have been applied to it.
func (e *entities) update(s *game.State) {
	if !e.updated {
		clear(s.Cells())
		e.updated = true
	}
	for _, entity := range e.changed {
		track := &e.tracks[entity]
		copy(e.all[entity].In(s), *track.newest.content)
		track.changed = false
	}
	e.changed = e.changed[:0]
	e.world.CopyOwned(s, &e.own.State, e.player)
}

// draw puts every entity into the picture, at the moment that others has chosen.
func (e *entities) draw(p *node.Picture, o *others) {
	for i := 0; i < len(e.present); {
		l := &e.present[i]
		if l.outdated || p.Clock >= l.until {
			e.renew(l, o, p.Clock)
		}
		entity := &e.all[l.entity]
		b, drawn := blend[[]int32]{&l.from, &l.to, min(p.Clock, l.limit)}, entity.In(e.drawn)
		if l.from.tick == l.to.tick {
			b = hold(&l.to)
		}
		share := b.share()
		if share.Whole() && !l.arrived { // the clock never runs backward
			l.arrived = true
			copy(drawn, *l.to.content)
		}
		if share != 0 {
			e.world.Tables[entity.Table].BlendRow(drawn, *l.from.content, *l.to.content, share)
		}
		news := &e.news[l.entity]
		news.Known, news.Snapshot = b.knownTick(), b.knownFrom()
		if world.Alive(drawn) || world.Alive(*l.to.content) || l.to.tick < news.Newest {
			i++
			continue
		}
		last := len(e.present) - 1
		e.tracks[e.present[last].entity].leg = i
		e.tracks[l.entity].leg = absent
		*l, e.present = e.present[last], e.present[:last]
	}
	p.From, p.To, p.Share, p.News = e.drawn, e.drawn, 0, e.news
}

func (e *entities) renew(l *leg, o *others, clock world.Moment) {
	track := &e.tracks[l.entity]
	b, _ := blendOf(o, &track.history, clock)
	l.until, l.limit = world.MomentOf(b.to.tick), o.furthest(b.to.tick)
	if l.until <= clock {
		l.until = math.MaxInt64
	}
	// One that enters is drawn at once, where it first was, until the picture has caught up with it.
	if !world.Alive(*b.from.content) && world.Alive(*b.to.content) {
		b = hold(b.to)
	}
	l.from, l.to = *b.from, *b.to
	copy(e.all[l.entity].In(e.drawn), *b.from.content)
	e.news[l.entity].Newest, l.outdated, l.arrived = track.newest.tick, false, false
}
