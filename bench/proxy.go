//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/tool/proxy"
	"github.com/netlab/netlab/internal/tool/proxy/socket"
)

const (
	relayDelay = 50 * time.Millisecond
	// plainRelayTo makes this program the baseline, which needs a process of its own as netlab has.
	plainRelayTo = "BENCH_PLAIN_RELAY_TO"
)

func init() {
	if to := os.Getenv(plainRelayTo); to != "" {
		plainRelay(netip.MustParseAddrPort(to))
	}
}

// plainRelay delays packets as most programs would: a queue, and a time.Timer.
func plainRelay(to netip.AddrPort) {
	type packet struct {
		payload []byte
		due     time.Time
	}
	conn, queue := loopback(), make(chan packet, 1024)
	fmt.Fprintln(os.Stderr, "relaying", conn.LocalAddr())
	go func() {
		for buffer := make([]byte, 2048); ; {
			n := must(conn.Read(buffer))
			queue <- packet{bytes.Clone(buffer[:n]), time.Now().Add(relayDelay)}
		}
	}()
	timer := time.NewTimer(0)
	for p := range queue {
		timer.Reset(time.Until(p.due))
		<-timer.C
		must(conn.WriteToUDPAddrPort(p.payload, to))
	}
}

func proxyRows() []row {
	var ours, plain []time.Duration
	for range 3 { // in turns, so that both meet the same load
		ours = append(ours, sendThrough(netlabRelay, 60, 200).errors...)
		plain = append(plain, sendThrough(timerRelay, 60, 200).errors...)
	}

	// A little over the target, so that the measured rate does not straddle it.
	const target, offered, packets = 50_000, 51_000, 5 * 51_000
	flood := sendThrough(netlabRelay, offered, packets)
	var r proxy.Results
	if err := json.Unmarshal(flood.output, &r); err != nil || len(r.Links) == 0 || r.SystemDropped == nil {
		log.Fatalf("the proxy's results are incomplete (%v):\n%s", err, flood.output)
	}
	log.Printf("of %d packets %d arrived; dropped by the proxy %d, by the kernel at the proxy's socket %d, and at the receiver's %d",
		packets, len(flood.errors), r.NoPlace+r.NoRoom+r.SendFailed, *r.SystemDropped, flood.sinkDropped)
	log.Printf("at that rate its timing error was %.0f µs at the median and %.0f µs at p99", 1000*r.TimingErrorMS.P50, 1000*r.TimingErrorMS.P99)
	// What the receiver's own buffer dropped had been relayed. What the proxy's dropped had not.
	relayed := float64(int64(len(flood.errors)) + flood.sinkDropped)
	return []row{
		{"proxy's median timing error, against a time.Timer relay", "µs", medianMicroseconds(ours), medianMicroseconds(plain), atMost(0.25)},
		{"proxy's rate for 5 s, against a target", "thousand packets/s", relayed / flood.span.Seconds() / 1000, target / 1000, atLeast(1)},
		{"packets that it relayed, against those sent", "thousand packets", relayed / 1000, packets / 1000, atLeast(1)},
	}
}

func netlabRelay(to string) *exec.Cmd {
	return exec.Command("bin/netlab", "proxy", "--listen", "0", "--to", to, "--delay", relayDelay.String(), "--jitter", "0", "--loss", "0", "--json")
}

func timerRelay(to string) *exec.Cmd {
	cmd := exec.Command(must(os.Executable()))
	cmd.Env = append(os.Environ(), plainRelayTo+"="+to)
	return cmd
}

// passage is what came out of a relay, measured outside it.
type passage struct {
	// errors has, for each packet, how far from relayDelay the time from its sending to the kernel's stamp was.
	errors      []time.Duration
	span        time.Duration // from the first arrival to the last
	sinkDropped int64
	output      []byte
}

func sendThrough(relay func(to string) *exec.Cmd, perSecond, packets int) (p passage) {
	sink := socket.New(loopback())
	defer sink.Close()
	var output bytes.Buffer
	cmd := relay(sink.Addr().String())
	cmd.Stdout = &output
	messages := must(cmd.StderrPipe())
	if err := cmd.Start(); err != nil {
		log.Fatal(err)
	}
	source := must(net.Dial("udp", listeningAt(messages)))
	defer source.Close()

	start := time.Now()
	go func() {
		payload := make([]byte, 100)
		for i := range packets {
			time.Sleep(time.Until(start.Add(time.Duration(i) * time.Second / time.Duration(perSecond))))
			binary.LittleEndian.PutUint64(payload, uint64(time.Since(start)))
			must(source.Write(payload))
		}
		_ = sink.SetReadDeadline(time.Now().Add(time.Second)) // it fails only if all have arrived
	}()
	var first time.Time
	for len(p.errors) < packets {
		d, err := sink.Receive()
		if err != nil {
			break
		}
		if first.IsZero() {
			first = d.Arrived
		}
		sent := start.Add(time.Duration(binary.LittleEndian.Uint64(d.Payload)))
		p.errors, p.span = append(p.errors, (d.Arrived.Sub(sent)-relayDelay).Abs()), d.Arrived.Sub(first)
	}
	p.sinkDropped, _ = sink.Dropped()
	_ = cmd.Process.Signal(os.Interrupt)
	_ = cmd.Wait() // the baseline dies of the signal
	p.output = output.Bytes()
	return p
}

func listeningAt(messages io.Reader) string {
	line := must(bufio.NewReader(messages).ReadString('\n'))
	found := regexp.MustCompile(`relaying (\S+)`).FindStringSubmatch(line)
	if found == nil {
		log.Fatal(line)
	}
	return found[1]
}

func medianMicroseconds(spans []time.Duration) float64 {
	slices.Sort(spans)
	return spans[(len(spans)-1)/2].Seconds() * 1e6
}

func loopback() *net.UDPConn {
	return must(net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
