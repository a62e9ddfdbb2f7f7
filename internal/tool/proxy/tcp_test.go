package proxy

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"syscall"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// newTCPRig returns a running proxy, and the server behind it.
func newTCPRig(t *testing.T, c Config) (*rig, *net.TCPListener) {
	server, err := net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(anyPort))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	c.TCP, c.To = true, server.Addr().(*net.TCPAddr).AddrPort()
	return newRig(t, c), server
}

func (r *rig) opened(conn *net.TCPConn, err error) *net.TCPConn {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
	conn.SetDeadline(time.Now().Add(3 * patience))
	r.t.Cleanup(func() { conn.Close() })
	return conn
}

func (r *rig) dialTCP() (*net.TCPConn, error) {
	return net.DialTCP("tcp4", nil, net.TCPAddrFromAddrPort(r.Addr()))
}

// through returns both ends of a connection that has carried a byte, so that the proxy has finished dialling.
func (r *rig) through(listener *net.TCPListener) []*net.TCPConn {
	client, server := r.opened(r.dialTCP()), r.opened(listener.AcceptTCP())
	client.Write([]byte{0})
	server.Read(make([]byte, 1))
	return []*net.TCPConn{client, server}
}

// expectReset also takes a reset that came so soon that dialling reported it.
func expectReset(t *testing.T, conn *net.TCPConn, err error, after string) {
	t.Helper()
	var got []byte
	if err == nil {
		defer conn.Close()
		conn.SetDeadline(time.Now().Add(patience))
		got, err = io.ReadAll(conn)
	}
	if string(got) != after || !errors.Is(err, syscall.ECONNRESET) {
		t.Errorf("got %q and %v, want %q and a reset", got, err, after)
	}
}

func TestOracleT1EveryByteArrivesOnceAndInOrder(t *testing.T) {
	rough := link.Config{Delay: 3 * time.Millisecond, Jitter: time.Millisecond, Loss: 0.05, Duplicate: 0.05}
	r, listener := newTCPRig(t, Config{Players: []plan.Player{player("p1", rough, rough)}})
	client, server := r.opened(r.dialTCP()), r.opened(listener.AcceptTCP())
	sent := make([]byte, 200_000)
	rand.NewChaCha8([32]byte{}).Read(sent)
	go func() {
		client.Write(sent)
		client.CloseWrite()
	}()
	go func() { // answers only after the half-close
		heard, _ := io.ReadAll(server)
		server.Write(heard)
		server.Close()
	}()
	got, err := io.ReadAll(client)
	if err != nil || !bytes.Equal(got, sent) {
		t.Fatalf("%d of %d bytes came back, or not as sent: %v", len(got), len(sent), err)
	}
	r.await("the client leave", func(c Counts) bool { return c.Clients == 0 })
	for _, l := range r.stop().Links {
		if l.Lost == 0 || l.Duplicated == 0 {
			t.Errorf("the link did no harm: %+v", l)
		}
	}
}

func TestAResetPassesEitherWayAfterTheBytesBeforeIt(t *testing.T) {
	slow := link.Config{Delay: 5 * time.Millisecond}
	r, listener := newTCPRig(t, Config{Players: []plan.Player{player("p1", slow, slow)}})
	for way := range 2 {
		ends := r.through(listener)
		ends[way].Write([]byte("bye"))
		ends[way].SetLinger(0)
		ends[way].Close()
		expectReset(t, ends[1-way], nil, "bye")
	}
	r.await("the clients leave", func(c Counts) bool { return c.Clients == 0 })
}

func TestWritingToAClosedConnectionFails(t *testing.T) {
	r, listener := newTCPRig(t, Config{})
	client := r.opened(r.dialTCP())
	r.opened(listener.AcceptTCP()).Close()
	_, err := io.Copy(client, rand.NewChaCha8([32]byte{}))
	if !errors.Is(err, syscall.EPIPE) && !errors.Is(err, syscall.ECONNRESET) {
		t.Errorf("writing ended with %v", err)
	}
	r.await("the client leave", func(c Counts) bool { return c.Clients == 0 })
}

func TestAServerThatRefusesResetsTheClient(t *testing.T) {
	r, listener := newTCPRig(t, Config{})
	listener.Close()
	conn, err := r.dialTCP()
	expectReset(t, conn, err, "")
	r.await("the client leave", func(c Counts) bool { return c.Clients == 0 })
	equal(t, "refusals", r.stop().ServerUnreachable, 1)
}

func TestConnectionsTakePlayersInTurnUpToTheLimitAndEndWithTheProxy(t *testing.T) {
	r, listener := newTCPRig(t, Config{Players: []plan.Player{{Name: "a"}, {Name: "b"}, {Name: "c"}}, MaxClients: 2, Idle: time.Millisecond})
	var open []*net.TCPConn
	for range 2 {
		open = append(open, r.through(listener)...)
	}
	conn, err := r.dialTCP()
	expectReset(t, conn, err, "")
	results := r.stop()
	equal(t, "links", len(results.Links), 4)
	equal(t, "refused", results.NoPlace, 1)
	equal(t, "forgotten", results.Expired, 0)
	for _, conn := range open {
		expectReset(t, conn, nil, "")
	}
}
