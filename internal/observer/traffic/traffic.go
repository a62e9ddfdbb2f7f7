// Package traffic counts a match's packets, and keeps those that were lost or late, to name as causes.
package traffic

import (
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// Config is what a watcher is built from.
type Config struct {
	Recorder *tally.Recorder
	Plan     *plan.Plan
	Variant  plan.Variant
	// Clock is the match's true time, which the watcher only reads.
	Clock *link.Time
	// Tap, if set, gets each packet.
	Tap func(tap.Packet)
	// OnlyTap saves the counting, in a match whose figures nobody reads.
	OnlyTap bool
}

// Watcher follows the packets of one match. Call AddRoute for every direction first, then
// Sent, Delivered and Held as they happen, and Finish once.
type Watcher struct {
	Config
	tick time.Duration
	// opaque is set by NewOpaque.
	opaque bool
	routes []route
	// routeIDs has the number of the route from each machine to each other.
	routeIDs [][]int32
	players  []struct{ up, down meter }
}

// New returns the watcher of a match that is about to start.
func New(c Config) *Watcher {
	w := &Watcher{Config: c, tick: time.Second / time.Duration(c.Variant.TickRate)}
	for range len(c.Plan.Players) + 1 {
		w.routeIDs = append(w.routeIDs, make([]int32, len(c.Plan.Players)+1))
	}
	w.players = make([]struct{ up, down meter }, len(c.Plan.Players))
	for i := range w.players {
		w.players[i].up, w.players[i].down = w.newMeter(i), w.newMeter(i)
	}
	return w
}

// NewOpaque is New for packets whose contents are unknown, as a program's are. No label then
// tells what a packet carried, so the watcher keeps the packets' times for [Watcher.Flights].
func NewOpaque(c Config) *Watcher {
	w := New(c)
	w.opaque = true
	return w
}

func (w *Watcher) newMeter(player int) meter {
	if !w.Recorder.Measures(tally.Bandwidth) {
		return meter{} // for which no time counts
	}
	return meter{present: w.presence(player), headers: int64(w.Variant.HeaderBytes()), buckets: make([]int64, w.Recorder.Buckets())}
}

func (w *Watcher) now() link.Time { return *w.Clock }

// route is one direction of a link.
type route struct {
	from, to int
	// newest is the highest number of a packet that has arrived.
	newest int64
	// bursts counts the instants at which packets were sent, of which lastSent is the latest.
	bursts   int64
	lastSent link.Time
	// delay covers only packets sent in the measured time.
	delay    metric.Stat
	faults   faultLog
	silences []silence
	// flights has the latest packets, if the watcher is opaque.
	flights ring.Queue[flight]
}

// meter counts what a player sends, or is sent.
type meter struct {
	// present is the time that counts, and headers the bytes that each packet has besides its payload.
	present plan.Period
	headers int64

	packets, payload int64
	buckets          []int64 // bytes with headers
	// newest has the packets of the latest instant, lastSecond those of the second before, and inSecond the bytes of both.
	newest         metered
	lastSecond     ring.Queue[metered]
	inSecond, peak int64
}

type metered struct {
	at    link.Time
	bytes int64
}

// AddRoute registers a direction between two machines. Routes are numbered from 0 as they are added.
func (w *Watcher) AddRoute(from, to int, delay time.Duration) {
	kept := faultsKept
	if w.opaque { // its spikes are judged some seconds late
		kept *= 8
	}
	w.routeIDs[from][to] = int32(len(w.routes))
	w.routes = append(w.routes, route{from: from, to: to, faults: faultLog{usual: delay, kept: kept}, silences: w.silencesOn(hop{from, to})})
	w.Recorder.Links = append(w.Recorder.Links, tally.Link{From: from, To: to})
}

// Reconfigure says that a route's configured delay is another from now on.
func (w *Watcher) Reconfigure(routeID int, delay time.Duration) {
	w.routes[routeID].faults.usual = delay
}

// Sent takes a packet that was put on a route, which is all of its way.
func (w *Watcher) Sent(routeID, payload int, fate link.Fate, label *node.Label) {
	w.Crossed(routeID, payload, fate, label)
	w.Addressed(routeID, payload)
}

// Addressed takes a packet that has just left its sender, and whose way ends with a route.
// It counts for the receiver now, or a link that drops or holds it on the way would hide what the game needs.
func (w *Watcher) Addressed(routeID, payload int) {
	to, now := w.routes[routeID].to, w.now()
	if !w.OnlyTap && to < len(w.players) && now >= w.Recorder.From && now < w.Recorder.To && w.Recorder.Present(to) {
		w.players[to].down.add(now, w.Recorder.Bucket(now), int64(payload))
	}
}

// Crossed takes a packet that was put on one route of its way.
func (w *Watcher) Crossed(routeID, payload int, fate link.Fate, label *node.Label) {
	r, l, now := &w.routes[routeID], &w.Recorder.Links[routeID], w.now()
	// Lateness of under half a tick seldom changes which tick a packet is in time for.
	late := fate.Drop == link.NotDropped && fate.Arrival.Sub(now) > r.faults.usual+w.tick/2
	if w.Tap != nil {
		w.Tap(tap.Packet{
			From: r.from, To: r.to, At: now, Bytes: payload + w.Variant.HeaderBytes(), Fate: fate, Usual: r.faults.usual, Late: late,
		})
	}
	if w.OnlyTap {
		return
	}
	if now > r.lastSent {
		r.bursts, r.lastSent = r.bursts+1, now
	}
	r.faults.note(now, fate, late, label)
	if w.opaque {
		r.keepFlight(now, fate)
	}
	if now >= w.Recorder.To {
		return
	}
	l.Sent++
	count(l, fate.Drop)
	switch fate.Copy {
	case link.CopyArrives:
		l.Duplicated++
		l.InFlight++
	case link.CopyOverflowed:
		l.Duplicated++
		l.Overflowed++
	}
	if now < w.Recorder.From {
		return
	}
	if fate.Drop == link.NotDropped {
		r.delay.Note(fate.Arrival.Sub(now).Microseconds())
	}
	if r.from < len(w.players) && w.Recorder.Present(r.from) {
		w.players[r.from].up.add(now, w.Recorder.Bucket(now), int64(payload))
	}
}

func count(l *tally.Link, drop link.Drop) {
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
func (w *Watcher) Delivered(routeID int, number int64, sent link.Time) {
	if w.OnlyTap || w.now() >= w.Recorder.To {
		return
	}
	r, l := &w.routes[routeID], &w.Recorder.Links[routeID]
	l.InFlight--
	l.Delay.Add(w.now().Sub(sent).Microseconds())
	if number < r.newest {
		l.Reordered++
	}
	r.newest = max(r.newest, number)
	for i := range r.silences {
		r.silences[i].heard(w.now(), w.Recorder.Present(r.silences[i].player))
	}
}

func (m *meter) add(now link.Time, bucket int, payload int64) {
	if now < m.present.From || now >= m.present.To {
		return
	}
	bytes := payload + m.headers
	m.packets++
	m.payload += payload
	m.buckets[bucket] += bytes
	if now != m.newest.at {
		*m.lastSecond.Push(), m.newest = m.newest, metered{at: now}
	}
	for ; m.lastSecond.Len() > 0; m.lastSecond.Pop() {
		oldest := m.lastSecond.At(0)
		if now.Sub(oldest.at) < time.Second {
			break
		}
		m.inSecond -= oldest.bytes
	}
	m.newest.bytes += bytes
	m.inSecond += bytes
	m.peak = max(m.peak, m.inSecond)
}

// Finish records each player's bandwidth, round trip and longest silence.
func (w *Watcher) Finish() {
	w.finishSilences()
	for player := range w.players {
		p, stats := &w.players[player], &w.Recorder.Players[player]
		w.finishMeter(player, &p.up, metric.UpKbps, metric.UpPayloadKbps, metric.UpPeakKbps, metric.UpPPS)
		w.finishMeter(player, &p.down, metric.DownKbps, metric.DownPayloadKbps, metric.DownPeakKbps, metric.DownPPS)
		if micros, ok := w.roundTrip(player); ok {
			stats[metric.RTT].Count(int64(micros+0.5), 1)
		}
	}
}

func (w *Watcher) finishMeter(player int, m *meter, kbps, payload, peak, pps metric.ID) {
	// The plan says when a player means to be there. The recorder also knows when they were dialling or dropped.
	stats, present := &w.Recorder.Players[player], min(m.present.To.Sub(m.present.From), w.Recorder.TimePresent(player))
	if present <= 0 {
		return
	}
	micros := present.Microseconds()
	stats[kbps].Count(m.payload+m.packets*m.headers, micros)
	stats[payload].Count(m.payload, micros)
	stats[pps].Count(m.packets, micros)
	if present >= time.Second {
		stats[peak].Note(m.peak)
	}
	seconds := w.Plan.Duration.Seconds() / float64(len(m.buckets))
	first, last := w.Recorder.Bucket(m.present.From), w.Recorder.Bucket(m.present.To-1)
	for bucket, bytes := range m.buckets {
		// The bucket in which a player joins or leaves would show too low a rate.
		joining, leaving := bucket == first && m.present.From > w.Recorder.From, bucket == last && m.present.To < w.Recorder.To
		if bucket < first || bucket > last || joining || leaving {
			continue
		}
		w.Recorder.Timelines[kbps][bucket].Note(int64(float64(bytes*8*tally.TimelineScale/1000) / seconds))
	}
}
