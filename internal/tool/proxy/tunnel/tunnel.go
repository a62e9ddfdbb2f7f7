// Package tunnel carries one TCP connection over a link that loses packets.
//
// The system's TCP never loses a byte on loopback, and a delay on the stream cannot show what loss costs.
// So the bytes ride QUIC streams, one each way, between two endpoints on either side of the link.
package tunnel

import (
	"context"
	"crypto/tls"
	"net"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/netlab/netlab/internal/base/quicwire"
)

const (
	// Window is the most bytes that one direction holds for a slow reader, or has unacknowledged.
	Window = 1 << 20
	// giveUp is how long a link may carry nothing, which is about how long Linux goes on sending again.
	giveUp = 15 * time.Minute
	// keepAlive is the silence after which a packet is sent, so that only a dead link reaches giveUp.
	keepAlive = 4 * time.Minute
)

// Conn is what a tunnel needs of a *net.TCPConn.
type Conn interface {
	net.Conn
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
		HandshakeIdleTimeout: giveUp, MaxIdleTimeout: giveUp, KeepAlivePeriod: keepAlive,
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
			serve(conn, dial)
		}
	})
	conn, err := dialling.Dial(ctx, far.LocalAddr(), c.clientTLS, config)
	if err == nil {
		defer context.AfterFunc(conn.Context(), stopOpening)()
		join(conn, client)
	} else {
		stopOpening()
		Reset(client)
	}
	serverSide.Wait()
	stopOpening()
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
