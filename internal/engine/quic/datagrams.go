package quic

import (
	"context"
	"slices"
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
	// parcels finds a message's parcel by its bytes, which no two share. expiry has its keys, oldest first.
	parcels map[uint64]*parcel
	expiry  ring.Queue[posting]
}

type posting struct {
	key uint64
	at  link.Time
}

const (
	// datagramQueue is where SendDatagram would block, and so freeze the game.
	datagramQueue = 32
	// A message that takes longer than parcelMemory counts as lost.
	parcelMemory = 3 * time.Minute
)

func (d *datagrams) post(e *end, message []byte, label node.Label) {
	p, key := &parcel{label: label, posted: e.now()}, xxhash.Sum64(message)
	if d.parcels == nil {
		d.parcels = map[uint64]*parcel{}
	}
	for d.expiry.Len() > 0 && p.posted.Sub(d.expiry.At(0).at) > parcelMemory {
		delete(d.parcels, d.expiry.At(0).key)
		d.expiry.Pop()
	}
	d.parcels[key], *d.expiry.Push() = p, posting{key, p.posted}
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
	(*d.queued.At(0)).left = now
	d.queued.Pop()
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

// collect hands over the messages that have come whole at the other end.
func (d *datagrams) collect(arrived func([]byte, *parcel)) {
	for _, message := range d.read.take() {
		var err error
		if wire.IsFragment(message) {
			message, err = d.joiner.Join(message)
			if err != nil {
				panic(err)
			}
			message = slices.Clone(message) // the joiner may start on another before this is delivered
		}
		key := xxhash.Sum64(message)
		if p := d.parcels[key]; p != nil {
			delete(d.parcels, key)
			arrived(message, p)
		}
	}
}
