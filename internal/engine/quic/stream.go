package quic

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"testing/synctest"

	quicgo "github.com/quic-go/quic-go"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/lab/link"
)

// stream sends messages reliably and in order, each after its length as a varint.
type stream struct {
	out     *quicgo.SendStream
	written int64
	// parcels has the messages that have not arrived, and left counts those at its front that quic-go has sent.
	parcels ring.Queue[streamed]
	left    int
	read    mailbox
}

type streamed struct {
	parcel
	end int64 // the offset just past it
}

func (s *stream) post(e *end, message []byte, label node.Label) {
	framed := append(binary.AppendUvarint(nil, uint64(len(message))), message...)
	// Held across the write, so that the parcel is there before the connection can say that it has left.
	e.mu.Lock()
	// Flow control bounds the queue, at half a megabyte or more.
	if err := s.out.TryWriteAll(framed); err != nil {
		e.refused = true
	} else {
		s.written += int64(len(framed))
		*s.parcels.Push() = streamed{parcel{label: label, posted: e.now()}, s.written}
	}
	e.mu.Unlock()
	synctest.Wait()
}

func (s *stream) leave(upTo int64, now link.Time) {
	for ; s.left < s.parcels.Len() && s.parcels.At(s.left).end <= upTo; s.left++ {
		s.parcels.At(s.left).left = now
	}
}

// receive reads the stream at the other end until the match is over.
func (s *stream) receive(life context.Context, other *quicgo.Conn) {
	in, err := other.AcceptUniStream(life)
	if err != nil {
		return
	}
	for r := bufio.NewReader(in); ; {
		size, err := binary.ReadUvarint(r)
		if err != nil {
			return
		}
		message := make([]byte, size)
		if _, err := io.ReadFull(r, message); err != nil {
			return
		}
		s.read.put(message)
	}
}

// collect hands over the messages that the other end has read.
func (s *stream) collect(arrived func([]byte, *parcel)) {
	for _, message := range s.read.take() {
		arrived(message, &s.parcels.At(0).parcel)
		s.parcels.Pop()
		s.left--
	}
}
