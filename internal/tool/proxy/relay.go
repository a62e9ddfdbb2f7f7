package proxy

import (
	"bytes"
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/tool/proxy/socket"
	"github.com/netlab/netlab/lab/link"
)

// tally is what happened in one direction of one player's link. Its times are in microseconds.
type tally struct {
	sent, duplicated, lost, overflowed, failed, reordered int64
	// paced counts each client's packets after its first, with their bytes and the time since the packet before.
	paced, pacedBytes int64
	pacedSpan         time.Duration
	// delay runs from a packet's coming in to its going out, and late from when the link had it due.
	delay, late metric.Stat
}

// packet is a datagram on its way.
type packet struct {
	payload      []byte
	lane         *lane
	number       uint64 // in order of coming in; a duplicate shares it
	entered, due link.Time
}

// costOf returns the bytes that holding a payload counts for. An empty one takes memory too.
func costOf(payload []byte) int {
	const bookkeeping = 100
	return len(payload) + bookkeeping
}

// enter puts a datagram on a link.
func (p *Proxy) enter(l *lane, d socket.Datagram) {
	l.entered = max(l.entered, p.at(d.Arrived)) // a link needs its packets in order of time
	if p.heldBytes+costOf(d.Payload) > p.config.MaxHeld {
		p.own.NoRoom++
		return
	}
	p.numbered++
	if l.revision != l.setting.revision {
		p.revise(l)
	}
	size := len(d.Payload) + link.HeaderBytes
	fate := link.Fate{Drop: link.Lost}
	if !l.client.cut {
		fate = l.direction.Send(l.entered, size)
	}
	l.count(size)
	l.window.noteSent(l.entered, fate.Drop != link.NotDropped)
	switch fate.Drop {
	case link.NotDropped:
		p.hold(l, d.Payload, fate.Arrival)
	case link.Overflowed:
		l.tally.overflowed++
	default:
		l.tally.lost++
	}
	switch fate.Copy {
	case link.CopyArrives:
		l.tally.duplicated++
		p.hold(l, d.Payload, fate.CopyArrival)
	case link.CopyOverflowed:
		l.tally.duplicated++
		l.tally.overflowed++
	}
}

// count tallies a packet that has just been put on the link.
func (l *lane) count(size int) {
	l.tally.sent++
	if l.used {
		l.tally.paced++
		l.tally.pacedBytes += int64(size)
		l.tally.pacedSpan += l.entered.Sub(l.lastSent)
	}
	l.used, l.lastSent = true, l.entered
}

func (p *Proxy) hold(l *lane, payload []byte, due link.Time) {
	k := &packet{bytes.Clone(payload), l, p.numbered, l.entered, due}
	l.inFlight++
	l.busyUntil = max(l.busyUntil, due)
	p.heldBytes += costOf(payload)
	p.held.Add(p.epoch.Add(time.Duration(due)), func() { p.send(k) })
}

func (p *Proxy) send(k *packet) {
	l := k.lane
	err := l.write(k.payload)
	now := time.Now() // after the write, which is most of the error on a quiet machine
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heldBytes -= costOf(k.payload)
	l.inFlight--
	if err != nil {
		l.tally.failed++
		p.own.SendFailed++
		p.own.LastError = err.Error()
		return
	}
	since := func(t link.Time) int64 { return p.at(now).Sub(t).Round(time.Microsecond).Microseconds() }
	l.tally.delay.Add(since(k.entered))
	l.window.noteDelivered(k.entered, p.at(now))
	l.tally.late.Add(since(k.due))
	if k.number < l.newest {
		l.tally.reordered++
	}
	l.newest = max(l.newest, k.number)
}
