package vnet_test

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/vnet"
)

// quic-go takes an endpoint in place of a socket.
func Example_quic() {
	wifi := link.Config{Delay: 10 * time.Millisecond, Jitter: 3 * time.Millisecond, Loss: 0.02}
	server := vnet.Listen()
	defer server.Close()
	client := must(server.Join(vnet.Link{Up: wifi, Down: wifi, Seed: 1}))
	defer client.Close()

	fmt.Println(sendOverQUIC(client, server, "hello over QUIC"))
	// Output: hello over QUIC
}

// sendOverQUIC sends text on a stream and returns what the server reads.
func sendOverQUIC(client, server net.PacketConn, text string) string {
	ctx := context.Background()
	clientTLS, serverTLS := selfSigned()
	dialing, listening := &quic.Transport{Conn: client}, &quic.Transport{Conn: server}
	defer dialing.Close()
	defer listening.Close()
	listener := must(listening.Listen(serverTLS, nil))

	go func() {
		conn := must(dialing.Dial(ctx, server.LocalAddr(), clientTLS, nil))
		stream := must(conn.OpenUniStream())
		must(io.WriteString(stream, text))
		stream.Close()
	}()
	conn := must(listener.Accept(ctx))
	return string(must(io.ReadAll(must(conn.AcceptUniStream(ctx)))))
}

// selfSigned dates its certificate by time.Now, which under synctest is in 2000.
func selfSigned() (client, server *tls.Config) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{DNSNames: []string{"game.test"}, NotAfter: time.Now().Add(time.Hour)}
	der := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	roots := x509.NewCertPool()
	roots.AddCert(must(x509.ParseCertificate(der)))
	protocols := []string{"game"}
	return &tls.Config{RootCAs: roots, ServerName: "game.test", NextProtos: protocols},
		&tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}, NextProtos: protocols}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
