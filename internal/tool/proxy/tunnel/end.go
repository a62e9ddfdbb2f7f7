package tunnel

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/quic-go/quic-go"
)

const (
	// lastWords is how long a program may take no bytes, once its peer has gone, before the rest are dropped.
	// Without it a program that only writes would never learn that nobody listens.
	lastWords = time.Second
	// writeSettles is ample time for a write to return, unless it waits for the program to read.
	writeSettles = 100 * time.Millisecond
)

// end is one side of a tunnel: a program's connection, and the QUIC connection that stands in for it on the link.
type end struct {
	outer Conn
	inner *quic.Conn
	out   *quic.SendStream
	// writing is full during a write to outer.
	writing chan struct{}
	// writeSawReset matters because Linux reports a reset once, and to later reads as a plain close.
	writeSawReset atomic.Bool
}

// join passes bytes both ways until both directions are over, and closes outer.
func join(inner *quic.Conn, outer Conn) {
	out, err := inner.OpenUniStream()
	if err != nil {
		Reset(outer)
		return
	}
	e := &end{outer: outer, inner: inner, out: out, writing: make(chan struct{}, 1)}
	defer context.AfterFunc(inner.Context(), func() { Reset(outer) })()
	defer context.AfterFunc(out.Context(), e.limitWriteIfPeerIsGone)()

	var sender sync.WaitGroup
	defer sender.Wait()
	sender.Go(e.send)
	err = e.receive()
	if isStreamReset(err) {
		out.CancelWrite(0) // nobody is left to read it
	}
	<-out.Context().Done() // the program may have more to say, even if it has gone
	if err != nil {
		Reset(outer)
		return
	}
	_ = outer.Close() // the system still delivers what it holds
}

func isStreamReset(err error) bool {
	_, is := errors.AsType[*quic.StreamError](err)
	return is
}

// limitWriteIfPeerIsGone sets no limit after the program's own half-close, since its answer may take any time.
func (e *end) limitWriteIfPeerIsGone() {
	if isStreamReset(context.Cause(e.out.Context())) {
		_ = e.outer.SetWriteDeadline(time.Now().Add(lastWords))
	}
}

// send ends the stream as the program ended its own. A reset follows the bytes that came before it.
func (e *end) send() {
	_, err := io.Copy(e.out, e.outer)
	if err == nil && !e.wasReset() {
		_ = e.out.Close()
		return
	}
	e.out.SetReliableBoundary()
	e.out.CancelWrite(0)
}

// wasReset reports whether what read as a close was a reset. A reset wakes the reader and the writer together,
// so it waits for what a write in progress has found.
func (e *end) wasReset() bool {
	select {
	case e.writing <- struct{}{}:
		<-e.writing
	case <-time.After(writeSettles):
	}
	return e.writeSawReset.Load()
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
	e.writing <- struct{}{}
	defer func() { <-e.writing }()
	e.limitWriteIfPeerIsGone()
	n, err := e.outer.Write(p)
	if errors.Is(err, syscall.ECONNRESET) { // after a plain close, the error is EPIPE
		e.writeSawReset.Store(true)
	}
	return n, err
}
