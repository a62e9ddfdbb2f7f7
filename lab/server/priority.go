package server

import (
	"cmp"
	"math"
	"slices"

	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// packer fills each client's snapshot with the entities that matter to it. When they do not all fit the budget,
// each gains priority, the nearer the faster, and those with the most go first. So none waits for ever.
type packer struct {
	world    *world.World
	codec    *wire.Codec
	settings *plan.Variant
	history  *snapshots
	places   *world.Map
	// near is the distance at which an entity gains priority half as fast as one beside the player.
	near float64

	// state is what the newest snapshot is taken from. changedIn has the snapshot in which each entity last changed.
	state     *game.State
	changedIn []int32

	relevant, queue, gone []int32 // scratch
	body                  []byte
}

const (
	// urgent puts an entity that is entering or leaving before all that have only moved.
	urgent = 1e6
	// idleShare slows the priority of an entity that is as the client has it. It is sent only to say so.
	idleShare = 0.25
)

func newPacker(w *world.World, codec *wire.Codec, v *plan.Variant, history *snapshots) *packer {
	p := &packer{world: w, codec: codec, settings: v, history: history, places: w.NewMap(v.RelevancyRadius), state: w.Start()}
	p.near = cmp.Or(v.RelevancyRadius, max(w.Schema.Width, w.Schema.Height)/2, 1000) / 4
	p.changedIn = make([]int32, len(p.world.Entities))
	p.places.Place(p.state)
	for _, e := range p.world.Entities {
		p.gone = append(p.gone, make([]int32, max(0, int(e.End-e.Start)-len(p.gone)))...)
	}
	return p
}

func (p *packer) newInterest(player int) *interest {
	return newInterest(len(p.changedIn), p.settings.DeltaWindow(), p.places.Relevant(nil, player))
}

// take makes a state that of the newest snapshot.
func (p *packer) take(s *game.State) {
	for i := range p.world.Entities {
		if e := &p.world.Entities[i]; !slices.Equal(e.In(s), e.In(p.state)) {
			p.changedIn[i] = p.history.sent
		}
	}
	world.Copy(p.state, s)
	p.places.Place(s)
}

// pack returns the body of a client's snapshot, whose header takes so many bytes. It holds until the next call.
func (p *packer) pack(player int, in *interest, header int) []byte {
	number, room := p.history.sent, math.MaxInt
	if p.settings.SnapshotBudget > 0 {
		room = wire.Room(p.settings.SnapshotBudget) - header
	}
	p.relevant = p.places.Relevant(p.relevant[:0], player)
	in.review(number, p.relevant)

	// If all that the client lacks fits, saying so tells it that the rest is unchanged.
	p.queue = slices.DeleteFunc(append(p.queue[:0], in.followed...), func(entity int32) bool { return p.upToDate(in, entity) })
	w, written := p.write(in, room)
	complete, told := written == len(p.queue), in.followed
	if !complete {
		p.rank(player, in)
		w, written = p.write(in, room)
		told = p.queue[:written]
	}
	in.sent(number, told)
	p.body = w.End(complete)
	return p.body
}

func (p *packer) upToDate(in *interest, entity int32) bool {
	s := &in.entities[entity]
	return p.settings.Delta && s.relevant && s.acked > 0 && s.acked >= p.changedIn[entity]
}

// rank queues all that the client follows by priority. Its own focus is first, since prediction starts from that.
func (p *packer) rank(player int, in *interest) {
	for _, entity := range in.followed {
		s := &in.entities[entity]
		gain := p.near / (p.near + p.places.Distance(player, int(entity)))
		switch {
		case int(entity) == p.world.FocusEntity[player]:
			gain = math.Inf(1)
		case s.since == p.history.sent:
			gain += urgent
		case p.upToDate(in, entity):
			gain = float64(gain * idleShare)
		}
		s.priority += gain
	}
	p.queue = append(p.queue[:0], in.followed...)
	slices.SortFunc(p.queue, func(a, b int32) int {
		return cmp.Or(cmp.Compare(in.entities[b].priority, in.entities[a].priority), cmp.Compare(a, b))
	})
}

// write encodes the queue up to the first entity that does not fit, and returns how many did.
func (p *packer) write(in *interest, room int) (w wire.EntityWriter, written int) {
	w = p.codec.WriteEntities(p.body, p.world.Entities)
	for i, entity := range p.queue {
		e, s, before := &p.world.Entities[entity], &in.entities[entity], w
		switch age := p.history.sent - s.acked; {
		case !s.relevant:
			w.Add(entity, p.gone, nil, 0)
		case s.acked > 0 && int(age) < len(p.history.bases):
			w.Add(entity, e.In(p.state), e.In(*p.history.base(s.acked)), age)
		default:
			w.Add(entity, e.In(p.state), nil, 0)
		}
		if w.Size() > room {
			return before, i
		}
	}
	return w, len(p.queue)
}
