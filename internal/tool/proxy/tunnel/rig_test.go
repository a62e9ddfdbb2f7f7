package tunnel

import (
	"context"
	"io"
	"net"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/vnet"
)

const oneWay = 50 * time.Millisecond

// pipe is a connection in memory, with no buffer, whose directions close apart.
type pipe struct {
	net.Conn // for writing
	in       net.Conn
}

func newPipe() (a, b pipe) {
	a.Conn, b.in = net.Pipe()
	b.Conn, a.in = net.Pipe()
	return a, b
}

func (p pipe) Read(b []byte) (int, error) { return p.in.Read(b) }
func (p pipe) CloseWrite() error          { return p.Conn.Close() }
func (p pipe) SetLinger(int) error        { return nil }

func (p pipe) Close() error {
	p.in.Close()
	return p.Conn.Close()
}

// rig is a tunnel in virtual time.
type rig struct {
	client, server pipe
	// dialled is closed when the server hears of the connection, and over when Carry returns.
	dialled, over chan struct{}
}

// lossy returns a link with a 100 ms round trip, which is out for a while if outage is not 0.
func lossy(loss float64, seed uint64, at, outage time.Duration) vnet.Link {
	usual := link.Config{Delay: oneWay, Loss: loss}
	var changes []link.Change
	if outage > 0 {
		changes = []link.Change{{At: link.Time(at), Config: link.Config{Delay: oneWay, Loss: 1}}, {At: link.Time(at + outage), Config: usual}}
	}
	return vnet.Link{Up: usual, Down: usual, UpChanges: changes, DownChanges: changes, Seed: seed}
}

func newRig(t *testing.T, l vnet.Link) *rig {
	carrier, err := NewCarrier()
	if err != nil {
		t.Fatal(err)
	}
	near, far, err := vnet.Pair(l)
	if err != nil {
		t.Fatal(err)
	}
	client, accepted := newPipe()
	server, upstream := newPipe()
	r := &rig{client, server, make(chan struct{}), make(chan struct{})}
	go func() {
		defer close(r.over)
		carrier.Carry(t.Context(), accepted, near, far, func(context.Context) (Conn, error) {
			close(r.dialled)
			return upstream, nil
		})
	}()
	t.Cleanup(func() { <-r.over })
	return r
}

func say(t *testing.T, from, to pipe, text string) {
	t.Helper()
	go io.WriteString(from, text)
	got := make([]byte, len(text))
	_, err := io.ReadFull(to, got)
	if err != nil || string(got) != text {
		t.Fatalf("got %q and %v, want %q", got, err, text)
	}
}
