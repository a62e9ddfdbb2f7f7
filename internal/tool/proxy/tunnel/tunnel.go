// Package tunnel carries one TCP connection over a link that loses packets.
//
// The system's TCP never loses a byte on loopback, and a delay on the stream cannot show what loss costs.
// So the bytes ride QUIC streams, one each way, between two endpoints on either side of the link.
package tunnel

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/netlab/netlab/internal/base/quicwire"
)

const (
	// Window is the most bytes that one direction holds for a slow reader, or has unacknowledged.
	Window = 1 << 20
	// giveUp is how long packets may go unanswered, before the link counts as dead.
	// Linux goes on for 15.4 minutes, and the packet that gets through may leave a minute after an outage has ended.
	giveUp = 18 * time.Minute
	// resendsWithin is longer than quic-go ever waits to send a packet again, which is a minute.
	resendsWithin = 2 * time.Minute
	// never stands for no idle timeout, which QUIC lacks. A silent TCP connection outlasts any outage.
	never = 100 * 365 * 24 * time.Hour
)

// Conn is what a tunnel needs of a *net.TCPConn.
type Conn interface {
	io.ReadWriteCloser
	SetWriteDeadline(time.Time) error
	CloseWrite() error
	SetLinger(seconds int) error
}

// Reset closes a connection so that its peer gets an error, and not the end of the stream.
func Reset(c Conn) {
	_ = c.SetLinger(0) // both fail only on a connection that is gone already
	_ = c.Close()
}

// Carrier holds what all tunnels share.
type Carrier struct{ clientTLS, serverTLS *tls.Config }

// NewCarrier makes the certificate that QUIC insists on.
func NewCarrier() (*Carrier, error) {
	client, server, err := quicwire.NewTLS()
	if err != nil {
		return nil, err
	}
	// The default key exchange takes two packets each way, where TCP opens with one.
	client.CurvePreferences = []tls.CurveID{tls.X25519}
	return &Carrier{client, server}, nil
}

// Carry joins client to the connection that dial opens, over the link between near, on the client's side, and far.
// It returns when both connections are over or ctx ends, and has then closed them and the link.
//
// QUIC's handshake stands in for TCP's: the client's bytes set out after one round trip,
// and the server hears of the connection half a round trip later.
func (c *Carrier) Carry(ctx context.Context, client Conn, near, far net.PacketConn, dial func(context.Context) (Conn, error)) {
	dialling, listening := &quic.Transport{Conn: near}, &quic.Transport{Conn: far}
	shut := sync.OnceFunc(func() {
		// The link first, since a transport waits for its reader.
		_, _ = near.Close(), far.Close()
		_, _ = dialling.Close(), listening.Close()
	})
	defer shut()
	defer context.AfterFunc(ctx, shut)()

	config := &quic.Config{
		HandshakeIdleTimeout: giveUp, MaxIdleTimeout: never,
		InitialStreamReceiveWindow: Window, MaxStreamReceiveWindow: Window,
		InitialConnectionReceiveWindow: 2 * Window, MaxConnectionReceiveWindow: 2 * Window,
		DisablePathMTUDiscovery: true, EnableStreamResetPartialDelivery: true,
	}
	listener, err := listening.Listen(c.serverTLS, config)
	if err != nil {
		Reset(client)
		return
	}
	// The server's side waits for a handshake only while the client's side may still bring one.
	opening, stopOpening := context.WithCancel(ctx)
	var serverSide sync.WaitGroup
	serverSide.Go(func() {
		conn, err := listener.Accept(opening)
		if err == nil {
			go giveUpIfUnanswered(conn, shut)
			serve(conn, dial)
		}
	})
	conn, err := dialling.Dial(ctx, far.LocalAddr(), c.clientTLS, config)
	if err == nil {
		defer context.AfterFunc(conn.Context(), stopOpening)()
		go giveUpIfUnanswered(conn, shut)
		join(conn, client)
	} else {
		stopOpening()
		Reset(client)
	}
	serverSide.Wait()
	stopOpening()
}

// giveUpIfUnanswered calls shut once conn has kept sending for giveUp, and heard nothing. It returns when conn ends.
func giveUpIfUnanswered(conn *quic.Conn, shut func()) {
	before, ticks := conn.ConnectionStats(), time.Tick(resendsWithin)
	for unanswered := time.Duration(0); unanswered < giveUp; {
		select {
		case <-conn.Context().Done():
			return
		case <-ticks:
		}
		now := conn.ConnectionStats()
		if now.PacketsSent > before.PacketsSent && now.PacketsReceived == before.PacketsReceived {
			unanswered += resendsWithin
		} else {
			unanswered = 0
		}
		before = now
	}
	shut()
}

// serve passes on a server's refusal as a reset, since the client's own connection is open by now.
func serve(conn *quic.Conn, dial func(context.Context) (Conn, error)) {
	server, err := dial(conn.Context())
	if err == nil {
		join(conn, server)
		return
	}
	out, err := conn.OpenUniStream()
	if err == nil {
		out.CancelWrite(0)
	}
}
