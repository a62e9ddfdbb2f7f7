package measure

import (
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// route is the observer's working state for one direction of a link.
type route struct {
	from, to int
	// newest is the highest number of a packet that has arrived.
	newest int64
	// delay covers only packets sent in the measured time.
	delay    metric.Stat
	troubles troubles
}

// meter counts what a player sends, or is sent.
type meter struct {
	packets, payload int64
	buckets          []int64 // bytes with headers
	// lastSecond has the packets of the second up to the newest, and inSecond their bytes.
	lastSecond     ring.Queue[metered]
	inSecond, peak int64
}

type metered struct {
	at    link.Time
	bytes int64
}

// AddRoute registers a direction between two machines. Routes are numbered from 0 as they are added.
func (o *Observer) AddRoute(from, to int, delay time.Duration) {
	o.routeIDs[Place{from, to}] = len(o.routes)
	o.routes = append(o.routes, route{from: from, to: to, troubles: troubles{usual: delay}})
	o.tally.Links = append(o.tally.Links, Link{From: from, To: to})
}

// Reconfigure says that a route's configured delay is another from now on.
func (o *Observer) Reconfigure(routeID int, delay time.Duration) {
	o.routes[routeID].troubles.usual = delay
}

// Sent takes a packet that was put on a route.
func (o *Observer) Sent(routeID, payload int, fate link.Fate, label *node.Label) {
	r, l := &o.routes[routeID], &o.tally.Links[routeID]
	if o.Tap.Sent != nil {
		o.Tap.Sent(tap.Packet{From: r.from, To: r.to, At: o.Now, Bytes: payload + link.HeaderBytes, Fate: fate})
	}
	r.troubles.note(o.Now, fate, label, o.World.Span)
	if o.Now >= o.to {
		return
	}
	l.Sent++
	l.count(fate.Drop)
	switch fate.Copy {
	case link.CopyArrives:
		l.Duplicated++
		l.InFlight++
	case link.CopyOverflowed:
		l.Duplicated++
		l.Overflowed++
	}
	if o.Now < o.from {
		return
	}
	if fate.Drop == link.NotDropped {
		r.delay.Note(fate.Arrival.Sub(o.Now).Microseconds())
	}
	bucket := o.bucket(o.Now)
	if r.from < len(o.players) {
		o.players[r.from].up.add(o.Now, bucket, int64(payload))
	}
	if r.to < len(o.players) {
		o.players[r.to].down.add(o.Now, bucket, int64(payload))
	}
}

func (l *Link) count(drop link.Drop) {
	switch drop {
	case link.Lost:
		l.Lost++
	case link.Overflowed:
		l.Overflowed++
	default:
		l.InFlight++
	}
}

// Delivered takes a packet, by its number on its route, that has reached the far end.
func (o *Observer) Delivered(routeID int, number int64, sent link.Time) {
	if o.Now >= o.to {
		return
	}
	r, l := &o.routes[routeID], &o.tally.Links[routeID]
	l.InFlight--
	l.Delay.Add(o.Now.Sub(sent).Microseconds())
	if number < r.newest {
		l.Reordered++
	}
	r.newest = max(r.newest, number)
}

func (m *meter) add(now link.Time, bucket int, payload int64) {
	bytes := payload + link.HeaderBytes
	m.packets++
	m.payload += payload
	m.buckets[bucket] += bytes
	for m.lastSecond.Len() > 0 && now.Sub(m.lastSecond.At(0).at) >= time.Second {
		m.inSecond -= m.lastSecond.At(0).bytes
		m.lastSecond.Pop()
	}
	if m.lastSecond.Len() == 0 || m.lastSecond.Back().at != now {
		*m.lastSecond.Push() = metered{at: now}
	}
	m.lastSecond.Back().bytes += bytes
	m.inSecond += bytes
	m.peak = max(m.peak, m.inSecond)
}

func (o *Observer) finishTraffic(player int) {
	p := &o.players[player]
	o.finishMeter(p.stats, &p.up, metric.UpKbps, metric.UpPayloadKbps, metric.UpPeakKbps, metric.UpPPS)
	o.finishMeter(p.stats, &p.down, metric.DownKbps, metric.DownPayloadKbps, metric.DownPeakKbps, metric.DownPPS)
	if micros, ok := o.roundTrip(player); ok {
		p.stats[metric.RTT].Count(int64(micros+0.5), 1)
	}
}

func (o *Observer) finishMeter(stats *metric.Set, m *meter, kbps, payload, peak, pps metric.ID) {
	micros := o.Plan.Duration.Microseconds()
	stats[kbps].Count(m.payload+m.packets*link.HeaderBytes, micros)
	stats[payload].Count(m.payload, micros)
	stats[pps].Count(m.packets, micros)
	if o.Plan.Duration >= time.Second {
		stats[peak].Note(m.peak)
	}
	seconds := o.Plan.Duration.Seconds() / float64(len(m.buckets))
	for bucket, bytes := range m.buckets {
		o.tally.Timelines[kbps][bucket].Note(int64(float64(bytes*8*TimelineScale/1000) / seconds))
	}
}

// roundTrip returns the mean microseconds there and back to whoever a player
// waits for. There is none if a link on the way delivered nothing.
func (o *Observer) roundTrip(player int) (float64, bool) {
	server := len(o.players)
	// trips has the round trip between each machine and the player, or else the server.
	hub, trips, dead := player, make([]float64, server+1), make([]bool, server+1)
	if !o.peers || !o.Variant.Direct {
		hub = server
	}
	for i := range o.routes {
		if r := &o.routes[i]; r.from == hub || r.to == hub {
			other := r.from + r.to - hub
			if dead[other] = dead[other] || r.delay.N == 0; !dead[other] {
				trips[other] += r.delay.Mean()
			}
		}
	}
	micros, ok := trips[player], !dead[player]
	for other := 0; o.peers && other < server; other++ {
		if other != player {
			micros, ok = max(micros, trips[player]+trips[other]), ok && !dead[other]
		}
	}
	return micros, ok
}
