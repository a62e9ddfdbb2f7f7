package tunnel

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
)

// lastWords is how long a program has to take the bytes that were sent before its peer went away.
const lastWords = time.Second

// end is one side of a tunnel: a program's connection, and the QUIC connection that stands in for it on the link.
type end struct {
	outer Conn
	inner *quic.Conn
	out   *quic.SendStream
	// broken is set once a write to outer fails. The system reports a reset once, and to later reads as a plain close.
	broken atomic.Bool
}

// join passes bytes both ways until both directions are over, and closes outer.
func join(inner *quic.Conn, outer Conn) {
	out, err := inner.OpenUniStream()
	if err != nil {
		Reset(outer)
		return
	}
	e := &end{outer: outer, inner: inner, out: out}
	defer context.AfterFunc(inner.Context(), func() { Reset(outer) })()
	defer context.AfterFunc(out.Context(), func() {
		if e.cutOff() { // or a program that only writes would never learn of it
			_ = outer.SetWriteDeadline(time.Now().Add(lastWords))
		}
	})()

	var sender sync.WaitGroup
	defer sender.Wait()
	sender.Go(e.send)
	err = e.receive()
	if err == nil || e.broken.Load() { // the program may have more to say, even if it has gone
		<-out.Context().Done()
	} else {
		out.CancelWrite(0) // nobody is left to read it
	}
	if err != nil || e.cutOff() {
		Reset(outer)
		return
	}
	_ = outer.Close()
}

// cutOff reports whether the outgoing stream ended in any way but the program's own close.
func (e *end) cutOff() bool { return !errors.Is(context.Cause(e.out.Context()), context.Canceled) }

// send ends the stream as the program ended its own. A reset follows the bytes that came before it.
func (e *end) send() {
	_, err := io.Copy(e.out, e.outer)
	if err == nil && !e.broken.Load() {
		_ = e.out.Close()
		return
	}
	e.out.SetReliableBoundary()
	e.out.CancelWrite(0)
}

// receive returns nil once it has passed on a close.
func (e *end) receive() error {
	in, err := e.inner.AcceptUniStream(context.Background())
	if err != nil {
		return err
	}
	_, err = io.Copy(e, in)
	if err != nil {
		in.CancelRead(0)
		return err
	}
	_ = e.outer.CloseWrite() // if the program has gone, send finds out
	return nil
}

// Write gives bytes to the program.
func (e *end) Write(p []byte) (int, error) {
	n, err := e.outer.Write(p)
	if err != nil {
		e.broken.Store(true)
	}
	return n, err
}
