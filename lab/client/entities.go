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
	// tracks has one for each entity that is in range, or was lately. trackOf has each entity's place there plus one, or 0.
	tracks  []track
	trackOf []int32
	// spare has the slots of tracks that are forgotten.
	spare [][]rowSnapshot

	// own has the player's own entities as last heard of, and drawn has all as the last frame drew them.
	own   *node.SharedState
	drawn *game.State
	news  []node.News
	// updated is whether update has been called.
	updated bool
	// arriving is the snapshot that is being decoded.
	arriving rowSnapshot
}

type rowSnapshot = snapshot[[]int32]

// track has the snapshots of one entity.
type track struct {
	entity int32
	// present is whether it may be on the screen, and changed whether it has been heard of since the last update.
	present, changed bool
	leg
	history[[]int32]
}

// leg is the two snapshots that an entity is drawn from. It copies them, so that a frame need not search every history.
type leg struct {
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
		trackOf: make([]int32, len(w.Entities)), news: make([]node.News, len(w.Entities)),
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
	for i := 0; complete && i < len(e.tracks); i++ {
		t := &e.tracks[i]
		age, listed := t.find(number)
		if t.present && listed == nil && age < t.len() && world.Alive(*t.slot(age).content) {
			e.keep(t, t.slot(age).content)
		}
	}
}

func (e *entities) Base(entity, age int32) []int32 {
	if e.trackOf[entity] == 0 {
		return nil
	}
	if _, base := e.tracks[e.trackOf[entity]-1].find(e.arriving.number - age); base != nil {
		return *base.content
	}
	return nil
}

func (e *entities) TakeEntity(entity int32, row []int32) {
	if e.trackOf[entity] == 0 {
		e.tracks = append(e.tracks, track{entity: entity, history: history[[]int32]{slots: e.emptySlots()}})
		e.trackOf[entity] = int32(len(e.tracks))
	}
	e.keep(&e.tracks[e.trackOf[entity]-1], e.decoded.Row(entity, e.arriving.number, row))
}

func (e *entities) emptySlots() (slots []rowSnapshot) {
	last := len(e.spare) - 1
	if last < 0 {
		return make([]rowSnapshot, e.kept)
	}
	slots, e.spare = e.spare[last], e.spare[:last]
	return slots
}

// keep takes an entity's row in the arriving snapshot. The row never changes.
func (e *entities) keep(t *track, row *[]int32) {
	age, _ := t.find(e.arriving.number)
	if age == e.kept {
		return
	}
	*t.insert(age) = rowSnapshot{e.arriving.number, e.arriving.tick, row}
	if entity := &e.all[t.entity]; age == 0 && int(entity.Owner) == e.player {
		copy(entity.In(&e.own.State), *row)
	}
	t.present, t.changed, t.outdated = true, true, true
}

// update gives a state each entity as last heard of. Since the last call, only the player's inputs may have been applied to it.
func (e *entities) update(s *game.State) {
	if !e.updated {
		clear(s.Cells())
		e.updated = true
	}
	for i := range e.tracks {
		if t := &e.tracks[i]; t.changed {
			copy(e.all[t.entity].In(s), *t.newest.content)
			t.changed = false
		}
	}
	e.world.CopyOwned(s, &e.own.State, e.player)
}

// draw puts every entity into the picture, at the moment that others has chosen.
func (e *entities) draw(p *node.Picture, o *others) {
	for i := len(e.tracks) - 1; i >= 0; i-- { // backward, since forget moves the last
		t := &e.tracks[i]
		if !t.present {
			if e.spent(t, p, o.snapshots.oldest()) {
				e.forget(i)
			}
			continue
		}
		if t.outdated || p.Clock >= t.until {
			e.renew(t, o, p.Clock)
		}
		entity := &e.all[t.entity]
		b, drawn := blend[[]int32]{&t.from, &t.to, min(p.Clock, t.limit)}, entity.In(e.drawn)
		if t.from.tick == t.to.tick {
			b = hold(&t.to)
		}
		share := b.share()
		if share.Whole() && !t.arrived { // the clock never runs backward
			t.arrived = true
			copy(drawn, *t.to.content)
		}
		if share != 0 {
			e.world.Tables[entity.Table].BlendRow(drawn, *t.from.content, *t.to.content, share)
		}
		news := &e.news[t.entity]
		news.Known, news.Snapshot = b.knownTick(), b.knownFrom()
		t.present = world.Alive(drawn) || world.Alive(*t.to.content) || t.to.tick < news.Newest
	}
	p.From, p.To, p.Share, p.News = e.drawn, e.drawn, 0, e.news
}

func (e *entities) renew(t *track, o *others, clock world.Moment) {
	b, _ := blendOf(o, &t.history, clock)
	t.until, t.limit = world.MomentOf(b.to.tick), o.furthest(b.to.tick)
	if t.until <= clock {
		t.until = math.MaxInt64
	}
	// One that enters is drawn at once, where it first was, until the picture has caught up with it.
	if !world.Alive(*b.from.content) && world.Alive(*b.to.content) {
		b = hold(b.to)
	}
	t.from, t.to = *b.from, *b.to
	copy(e.all[t.entity].In(e.drawn), *b.from.content)
	e.news[t.entity].Newest, t.outdated, t.arrived = t.newest.tick, false, false
}

// spent reports whether the track of an entity that has left the screen is of no more use. Until the client refuses
// snapshots from before it left, a late one would bring it back if nothing said that it had gone.
func (e *entities) spent(t *track, p *node.Picture, oldest *worldSnapshot) bool {
	awaitsUpdate := t.changed && e.updated
	return t.to.number <= oldest.number && world.MomentOf(t.to.tick) <= min(p.Clock, p.Shown) && !awaitsUpdate
}

// forget drops a track, and puts the last one in its place.
func (e *entities) forget(i int) {
	clear(e.tracks[i].slots) // which lets their rows go
	e.spare = append(e.spare, e.tracks[i].slots)
	last := len(e.tracks) - 1
	e.trackOf[e.tracks[last].entity] = int32(i + 1)
	e.trackOf[e.tracks[i].entity] = 0
	e.tracks[i], e.tracks = e.tracks[last], e.tracks[:last]
}
