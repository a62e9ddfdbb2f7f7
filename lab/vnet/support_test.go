package vnet_test

import (
	"net"
	"testing"

	"github.com/netlab/netlab/lab/vnet"
)

func pair(t *testing.T, l vnet.Link) (client, server *vnet.Conn) {
	server = vnet.Listen()
	t.Cleanup(func() { server.Close() })
	return join(t, server, l), server
}

func join(t *testing.T, server *vnet.Conn, l vnet.Link) *vnet.Conn {
	client, err := server.Join(l)
	succeed(t, err)
	t.Cleanup(func() { client.Close() })
	return client
}

func write(t *testing.T, from net.PacketConn, to net.Addr, b []byte) {
	if n, err := from.WriteTo(b, to); n != len(b) || err != nil {
		t.Errorf("wrote %d of %d bytes: %v", n, len(b), err)
	}
}

func read(t *testing.T, c net.PacketConn, room int) string {
	t.Helper()
	b := make([]byte, room)
	n, _, err := c.ReadFrom(b)
	succeed(t, err)
	return string(b[:n])
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
