package server

import (
	"github.com/netlab/netlab/internal/base/ring"
)

// interest is what one client has of each entity, when snapshots hold only those that matter to it.
// Each entity has a base of its own: the newest snapshot that held it and that the client has acknowledged.
//
// For each snapshot call review with what is relevant now, and then sent with what went into it.
type interest struct {
	entities []relevance
	// followed has, in order, the entities that are relevant, and those that the client has yet to hear are not.
	followed, merged []int32
	// unacked has what each of the latest snapshots held.
	unacked ring.Queue[contents]
	window  int
}

// relevance is whether one client should have one entity, and what the client has heard of that.
type relevance struct {
	// relevant is whether the client should have the entity. That last changed in the snapshot numbered `since`.
	relevant bool
	since    int32
	// acked is the newest acknowledged snapshot since then that mentioned the entity, or 0.
	acked int32
	// priority grows while the entity waits to be sent.
	priority float64
}

type contents struct {
	snapshot int32
	entities []int32
}

// newInterest starts with the entities that the client takes from the starting state.
func newInterest(entities, window int, atStart []int32) *interest {
	in := &interest{entities: make([]relevance, entities), window: window}
	in.review(0, atStart)
	return in
}

// review takes the entities that are relevant in a snapshot, in order.
func (in *interest) review(snapshot int32, relevant []int32) {
	merged, old := in.merged[:0], in.followed
	for len(old) > 0 || len(relevant) > 0 {
		var entity int32
		isRelevant := len(relevant) > 0 && (len(old) == 0 || relevant[0] <= old[0])
		if isRelevant {
			entity, relevant = relevant[0], relevant[1:]
		} else {
			entity = old[0]
		}
		if len(old) > 0 && old[0] == entity {
			old = old[1:]
		}
		s := &in.entities[entity]
		if s.relevant != isRelevant {
			*s = relevance{relevant: isRelevant, since: snapshot}
		}
		if isRelevant || s.acked == 0 {
			merged = append(merged, entity)
		}
	}
	in.followed, in.merged = merged, in.followed
}

// sent notes the entities that a snapshot told of.
func (in *interest) sent(snapshot int32, entities []int32) {
	if in.unacked.Len() == in.window {
		in.unacked.Pop()
	}
	c := in.unacked.Push()
	c.snapshot, c.entities = snapshot, append(c.entities[:0], entities...)
	for _, entity := range entities {
		in.entities[entity].priority = 0
	}
}

// acknowledge takes the client's word that it has a snapshot. That says nothing of the earlier ones.
func (in *interest) acknowledge(snapshot int32) {
	for ; in.unacked.Len() > 0 && in.unacked.At(0).snapshot <= snapshot; in.unacked.Pop() {
		c := in.unacked.At(0)
		for _, entity := range c.entities {
			if s := &in.entities[entity]; c.snapshot == snapshot && snapshot >= s.since {
				s.acked = snapshot
			}
		}
	}
}
