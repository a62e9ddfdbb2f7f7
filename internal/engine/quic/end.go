package quic

import (
	"context"
	"sync"
	"time"

	quicgo "github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/qlog"
	"github.com/quic-go/quic-go/qlogwriter"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/lab/link"
)

// end is one side of a connection, with all that it sends to the other.
type end struct {
	name      string
	now       func() link.Time
	socket    *socket
	transport *quicgo.Transport
	conn      *quicgo.Conn

	// mu guards what the connection's goroutine reaches through RecordEvent.
	mu        sync.Mutex
	datagrams datagrams
	stream    stream
	// refused is whether a message ever found the send queue full.
	refused bool
}

// parcel is what the observer knows of a message inside QUIC. None of it is on the wire.
type parcel struct {
	label node.Label
	hash  uint64 // of its bytes, if it goes in datagrams
	// left is when the last of its bytes was first put in a packet.
	posted, left link.Time
}

// heldUntil returns the label of a message that a packet sent at an instant has
// completed. If that is not the packet it left in, it waited for a retransmission.
func (p *parcel) heldUntil(sent link.Time) node.Label {
	label := p.label
	label.Held = &node.Held{Congested: p.left.Sub(p.posted), Blocked: max(0, sent.Sub(p.left)), Earlier: label.Held}
	return label
}

func (e *end) config() *quicgo.Config {
	const never = 100 * time.Hour // longer than any match, so that no outage ends a connection
	return &quicgo.Config{
		EnableDatagrams: true, DisablePathMTUDiscovery: true, HandshakeIdleTimeout: never, MaxIdleTimeout: never,
		Tracer: func(context.Context, bool, quicgo.ConnectionID) qlogwriter.Trace { return e },
	}
}

// AddProducer, SupportsSchemas, RecordEvent and Close make an end the trace of its connection.
func (e *end) AddProducer() qlogwriter.Recorder { return e }
func (*end) SupportsSchemas(string) bool        { return false }
func (*end) Close() error                       { return nil }

// RecordEvent learns when each message leaves quic-go's queues.
func (e *end) RecordEvent(event qlogwriter.Event) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch event := event.(type) {
	case qlog.DatagramDropped:
		if event.Direction == qlog.DirectionSending {
			e.datagrams.leave(e.now())
		}
	case qlog.PacketSent:
		for _, f := range event.Frames {
			switch f := f.Frame.(type) {
			case *qlog.DatagramFrame:
				e.datagrams.leave(e.now())
			case *qlog.StreamFrame:
				e.stream.leave(f.Offset+f.Length, e.now())
			}
		}
	}
}

// close ignores errors: the match is over, and nobody is listening.
func (e *end) close() {
	if e.conn != nil {
		_ = e.conn.CloseWithError(0, "")
	}
	_ = e.socket.Close()
	_ = e.transport.Close()
}
