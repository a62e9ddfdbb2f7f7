package proxy

import (
	"bytes"
	"container/heap"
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

// enter puts a datagram on a link.
func (p *Proxy) enter(l *lane, d socket.Datagram) {
	l.entered = max(l.entered, p.at(d.Arrived)) // a link needs its packets in order of time
	if p.held.bytes+costOf(d.Payload) > p.config.MaxHeld {
		p.own.NoRoom++
		return
	}
	p.held.numbered++
	if l.revision != l.setting.revision {
		p.revise(l)
	}
	size := len(d.Payload) + link.HeaderBytes
	fate := l.direction.Send(l.entered, size)
	l.count(size)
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
	k := &packet{bytes.Clone(payload), l, p.held.numbered, l.entered, due}
	l.inFlight++
	l.busyUntil = max(l.busyUntil, due)
	heap.Push(&p.held, k)
	if p.held.packets[0] == k {
		p.sooner.Store(true)
		if p.asleep {
			p.alarm.set(due.Sub(p.at(time.Now())) - spin)
		}
	}
}

// sendAll sends each packet when it is due, and never before.
func (p *Proxy) sendAll() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.stopped {
		if p.held.Len() == 0 {
			p.sleep()
			continue
		}
		due := p.epoch.Add(time.Duration(p.held.packets[0].due))
		switch wait := time.Until(due); {
		case wait <= 0:
			p.send(heap.Pop(&p.held).(*packet))
		case wait > spin:
			p.alarm.set(wait - spin)
			p.sleep()
		default:
			p.spinUntil(due)
		}
	}
}

// sleep, spinUntil and send let go of the lock while they take time.
func (p *Proxy) sleep() {
	p.asleep = true
	p.mu.Unlock()
	p.alarm.wait()
	p.mu.Lock()
	p.asleep = false
}

func (p *Proxy) spinUntil(due time.Time) {
	p.sooner.Store(false)
	p.mu.Unlock()
	for time.Until(due) > 0 && !p.sooner.Load() {
	}
	p.mu.Lock()
}

func (p *Proxy) send(k *packet) {
	l := k.lane
	p.mu.Unlock()
	err := l.write(k.payload)
	now := time.Now() // after the write, which is most of the error on a quiet machine
	p.mu.Lock()

	l.inFlight--
	if err != nil {
		l.tally.failed++
		p.own.SendFailed++
		p.own.LastError = err.Error()
		return
	}
	since := func(t link.Time) int64 { return p.at(now).Sub(t).Round(time.Microsecond).Microseconds() }
	l.tally.delay.Add(since(k.entered))
	l.tally.late.Add(since(k.due))
	if k.number < l.newest {
		l.tally.reordered++
	}
	l.newest = max(l.newest, k.number)
}
