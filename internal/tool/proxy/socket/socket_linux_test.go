package socket

import (
	"net"
	"testing"
	"time"
)

// pair returns a socket, and a function that sends it a datagram.
func pair(t *testing.T) (*Socket, func()) {
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return New(conn), func() {
		if _, err := conn.WriteTo(make([]byte, 1000), conn.LocalAddr()); err != nil {
			t.Fatal(err)
		}
	}
}

func TestADatagramThatWaitedIsStampedWithItsArrival(t *testing.T) {
	s, send := pair(t)
	for range 100 { // the kernel begins to stamp a moment after it is first asked
		before := time.Now().Add(-time.Millisecond)
		send()
		time.Sleep(20 * time.Millisecond)
		read := time.Now()
		d, err := s.Receive()
		if err != nil {
			t.Fatal(err)
		}
		if d.Arrived.After(before) && read.Sub(d.Arrived) > 10*time.Millisecond {
			return
		}
	}
	t.Error("no stamp lay near the sending")
}

func TestWhatOverflowsTheBufferIsCounted(t *testing.T) {
	s, send := pair(t)
	s.SetReadBuffer(4096)
	const sent = 50
	for range sent {
		send()
	}
	var received int64
	for {
		s.SetReadDeadline(time.Now().Add(200 * time.Millisecond))
		if _, err := s.Receive(); err != nil {
			break
		}
		received++
	}
	if dropped, known := s.Dropped(); !known || dropped == 0 || dropped != sent-received {
		t.Errorf("%d of %d were received; Dropped says %d, %v", received, sent, dropped, known)
	}
}
