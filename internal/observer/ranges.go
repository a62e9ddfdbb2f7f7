package observer

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// ranges follows which entities each screen should have, when snapshots hold only some. It
// goes by the authority's state, and takes no client's or server's word for what was sent.
type ranges struct {
	places *world.Map
	// near has, for each viewer, the entities in range at the last snapshot's tick, in order.
	near [][]stay
	// snapshots counts those ticks, and lastAt is when the last one was.
	snapshots int32
	lastAt    link.Time

	relevant []int32 // scratch
	merged   []stay
	ages     []int64
}

// stay is an entity's time in range, which may have begun as early as since.
type stay struct {
	entity int32
	since  link.Time
}

func (o *Observer) startRanges() {
	o.ranges = &ranges{places: o.World.NewMap(o.Variant.RelevancyRadius), near: make([][]stay, o.World.Players), lastAt: link.Time(-time.Hour)}
	o.updateRanges(o.World.Start())
}

// followRanges takes the state after each of the authority's ticks.
func (o *Observer) followRanges(tick game.Tick, s *game.State) {
	if tick == wire.SnapshotTick(o.ranges.snapshots+1, o.Variant.SnapshotRate, o.Variant.TickRate) {
		o.ranges.snapshots++
		o.updateRanges(s)
	}
}

func (o *Observer) updateRanges(s *game.State) {
	r := o.ranges
	r.places.Place(s)
	for viewer, old := range r.near {
		r.relevant, r.merged = r.places.Relevant(r.relevant[:0], viewer), r.merged[:0]
		for _, entity := range r.relevant {
			for len(old) > 0 && old[0].entity < entity {
				old = old[1:]
			}
			if len(old) > 0 && old[0].entity == entity {
				r.merged = append(r.merged, old[0])
			} else if o.World.Entities[entity].Owner != int32(viewer) {
				r.merged = append(r.merged, stay{entity, r.lastAt.Add(o.World.Span)})
			}
		}
		r.near[viewer] = append(r.near[viewer][:0], r.merged...)
	}
	r.lastAt = *o.Clock
}

// sightInRange judges the entities that have been in range for long enough to be on a screen, and lists the players among them in the frame.
func (o *Observer) sightInRange(viewer int, p *node.Picture) {
	now, server, stats := *o.Clock, o.World.Players, &o.Recorder.Players[viewer]
	// That takes a round trip, a snapshot period and the buffer, and then the next tick and frame.
	wait := o.Traffic.Usual(viewer, server) + o.Traffic.Usual(server, viewer) + time.Second/time.Duration(o.Variant.SnapshotRate) +
		p.Buffer + o.World.Span + time.Second/time.Duration(o.Plan.Players[viewer].FrameRate)
	counts, ages, missing := o.Recorder.Counts(now), o.ranges.ages[:0], int64(0)
	for _, s := range o.ranges.near[viewer] {
		e, news := &o.World.Entities[s.entity], &p.News[s.entity]
		if now.Sub(s.since) < wait || !o.owes(p, int(e.Owner)) {
			continue
		}
		drawn := world.Alive(p.From.Cells()[e.Start:])
		if drawn {
			ages = append(ages, o.age(news.Newest))
		} else {
			missing++
		}
		if drawn && e.Object >= 0 {
			o.objects.sight(viewer, int(e.Object), now, p)
		}
		if player := int(e.Player); player != world.Nobody {
			o.frame.Drawn = o.frame.Drawn[:len(o.frame.Drawn)+1]
			s := &o.frame.Drawn[len(o.frame.Drawn)-1]
			s.Player, s.Point, s.Tick, s.Source = player, pointOf(o.World, player, o.World.Focus(p.From, player)), 0, 0
			if drawn {
				s.Tick, s.Source = judge.Tick(news.Known), news.Snapshot
			}
		}
	}
	if counts {
		stats[metric.Missing].Count(missing, missing+int64(len(ages)))
		o.Recorder.RecordAll(metric.Staleness, viewer, now, ages)
	}
	o.ranges.ages = ages
}

// recordStaleness is for whole snapshots, in which all entities are as old.
func (o *Observer) recordStaleness(viewer int, p *node.Picture) {
	if !o.Recorder.Counts(*o.Clock) || !o.Recorder.Measures(tally.Ages) {
		return
	}
	count := &o.othersDrawn[viewer]
	if count.in != p.From || count.tick != p.KnownTick {
		count.in, count.tick, count.entities = p.From, p.KnownTick, o.World.CountOthers(p.From, viewer)
	}
	o.Recorder.RecordTimes(metric.Staleness, viewer, *o.Clock, o.age(p.OwnTick), count.entities)
}

// age returns the microseconds since one of the server's ticks.
func (o *Observer) age(tick game.Tick) int64 {
	return o.Clock.Sub(link.Time(node.TimeOf(int64(tick), o.World.TickRate)).Add(o.ServerBehind(tick))).Microseconds()
}
