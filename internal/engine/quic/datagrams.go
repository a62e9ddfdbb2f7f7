package quic

import (
	"context"
	"slices"
	"sort"
	"testing/synctest"
	"time"

	"github.com/cespare/xxhash/v2"
	quicgo "github.com/quic-go/quic-go"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/lab/link"
)

// datagrams sends messages unreliably, fragmented as on UDP.
type datagrams struct {
	splitter wire.Splitter
	joiner   wire.Joiner
	read     mailbox
	// queued has the parcel of each datagram that quic-go has not sent yet.
	queued ring.Queue[*parcel]
	// departures has those that it has sent, in order. A message's bytes alone do not tell its parcel, since several may have the same.
	departures ring.Queue[departure]
}

// departure is one datagram that was sent. Its parcel is nil once it has completed a message.
type departure struct {
	at     link.Time
	parcel *parcel
}

const (
	// datagramQueue is where SendDatagram would block, and so freeze the game.
	datagramQueue = 32
	// A message that takes longer than parcelMemory counts as lost.
	parcelMemory = 3 * time.Minute
)

func (d *datagrams) post(e *end, message []byte, label node.Label) {
	p := &parcel{label: label, hash: xxhash.Sum64(message), posted: e.now()}
	d.splitter.Split(message, func(datagram []byte) {
		e.mu.Lock()
		full := d.queued.Len() == datagramQueue
		e.refused = e.refused || full
		if !full {
			*d.queued.Push() = p
		}
		e.mu.Unlock()
		if !full {
			_ = e.conn.SendDatagram(datagram) // it fails only on a connection that has ended, which the notes report
			synctest.Wait()
		}
	})
}

func (d *datagrams) leave(now link.Time) {
	for d.departures.Len() > 0 && now.Sub(d.departures.At(0).at) > parcelMemory {
		d.departures.Pop()
	}
	p := *d.queued.At(0)
	d.queued.Pop()
	p.left, *d.departures.Push() = now, departure{now, p}
}

// claim returns the parcel of a message that a packet sent at an instant has completed, or nil if it is forgotten.
func (d *datagrams) claim(message []byte, sent link.Time) *parcel {
	all, hash := &d.departures, xxhash.Sum64(message)
	for i := sort.Search(all.Len(), func(i int) bool { return all.At(i).at >= sent }); i < all.Len() && all.At(i).at == sent; i++ {
		if p := all.At(i).parcel; p != nil && p.hash == hash {
			all.At(i).parcel = nil
			return p
		}
	}
	return nil
}

// receive reads the datagrams at the other end until the match is over.
func (d *datagrams) receive(life context.Context, other *quicgo.Conn) {
	for {
		datagram, err := other.ReceiveDatagram(life)
		if err != nil {
			return
		}
		d.read.put(datagram)
	}
}

// collect hands over the messages that have come whole at the other end, with a packet sent at an instant.
func (d *datagrams) collect(sent link.Time, arrived func([]byte, *parcel)) {
	for _, message := range d.read.take() {
		var err error
		if wire.IsFragment(message) {
			message, err = d.joiner.Join(message)
			if err != nil {
				panic(err)
			}
			message = slices.Clone(message) // the joiner may start on another before this is delivered
		}
		if p := d.claim(message, sent); p != nil {
			arrived(message, p)
		}
	}
}
