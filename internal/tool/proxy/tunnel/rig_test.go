package tunnel

import (
	"context"
	"io"
	"net"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/vnet"
)

const oneWay = 50 * time.Millisecond

// pipe is a connection in memory, with no buffer, whose directions close apart.
type pipe struct {
	net.Conn         // for writing
	in               net.Conn
	reset, peerReset *atomic.Bool
}

func newPipe() (a, b pipe) {
	a.Conn, b.in = net.Pipe()
	b.Conn, a.in = net.Pipe()
	a.reset, b.reset = new(atomic.Bool), new(atomic.Bool)
	a.peerReset, b.peerReset = b.reset, a.reset
	return a, b
}

func (p pipe) Read(b []byte) (int, error)  { return p.orReset(p.in.Read(b)) }
func (p pipe) Write(b []byte) (int, error) { return p.orReset(p.Conn.Write(b)) }
func (p pipe) CloseWrite() error           { return p.Conn.Close() }

func (p pipe) orReset(n int, err error) (int, error) {
	if err != nil && p.peerReset.Load() {
		return n, syscall.ECONNRESET
	}
	return n, err
}

func (p pipe) SetLinger(int) error {
	p.reset.Store(true)
	return nil
}

func (p pipe) Close() error {
	p.in.Close()
	return p.Conn.Close()
}

// likeLinux tells a reset to a write in progress alone. A read that wakes just before that write sees a plain close.
type likeLinux struct {
	pipe
	writing atomic.Bool
}

func (c *likeLinux) Write(b []byte) (int, error) {
	c.writing.Store(true)
	defer c.writing.Store(false)
	n, err := c.pipe.Write(b)
	if err != nil {
		time.Sleep(time.Millisecond)
	}
	return n, err
}

func (c *likeLinux) Read(b []byte) (int, error) {
	n, err := c.pipe.Read(b)
	if err == syscall.ECONNRESET && c.writing.Load() {
		err = io.EOF
	}
	return n, err
}

// rig is a tunnel in virtual time.
type rig struct {
	client, server pipe
	// dialled is closed when the server hears of the connection, and over when Carry returns.
	dialled, over chan struct{}
}

// lossy returns a link with a 100 ms round trip.
func lossy(loss float64, seed uint64, at, outage time.Duration) vnet.Link {
	return withOutage(link.Config{Delay: oneWay, Loss: loss}, seed, at, outage)
}

// withOutage returns a link that is alike both ways, and is out for a while if outage is not 0.
func withOutage(usual link.Config, seed uint64, at, outage time.Duration) vnet.Link {
	var changes []link.Change
	if outage > 0 {
		changes = []link.Change{{At: link.Time(at), Config: link.Config{Delay: usual.Delay, Loss: 1}}, {At: link.Time(at + outage), Config: usual}}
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
		carrier.Carry(t.Context(), &likeLinux{pipe: accepted}, near, far, func(context.Context) (Conn, error) {
			close(r.dialled)
			return &likeLinux{pipe: upstream}, nil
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

// awaitEnd fails if the tunnel does not end by itself. synctest then fails if a goroutine is left.
func (r *rig) awaitEnd(t *testing.T, within time.Duration) {
	t.Helper()
	select {
	case <-r.over:
	case <-time.After(within):
		t.Errorf("the tunnel is still open after %v", within)
	}
}
