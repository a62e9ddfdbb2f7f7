package playtest

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"os"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/proxy"
)

var anyLoopbackPort = netip.MustParseAddrPort("127.0.0.1:0")

// network is a proxy for each player, in front of one server.
type network struct {
	plan       *plan.Plan
	packets    *packets
	serverPort uint16
	ports      []uint16

	stop    func()
	running sync.WaitGroup
	results []*proxy.Results
}

func openNetwork(p *plan.Plan, tcp bool, file *os.File) (*network, error) {
	packets, err := newPackets(p, file)
	if err != nil {
		return nil, err
	}
	// The port is held until the proxies have theirs.
	server, release, err := reservePort(tcp)
	if err != nil {
		return nil, fmt.Errorf("find a free port for the server: %w", err)
	}
	defer release()
	ctx, stop := context.WithCancel(context.Background())
	n := &network{plan: p, packets: packets, serverPort: server.Port(), stop: stop, results: make([]*proxy.Results, len(p.Players))}
	for i := range p.Players {
		relay, err := proxy.Open(proxy.Config{
			Listen: anyLoopbackPort, To: server, Players: p.Players[i : i+1], Seed: p.Seed, TCP: tcp, Carrier: packets.carrier(i),
			MaxClients: 64, MaxHeld: 16_000_000, Idle: 24 * time.Hour,
		})
		if err != nil {
			_ = n.close()
			return nil, err
		}
		n.ports = append(n.ports, relay.Addr().Port())
		n.running.Go(func() { n.results[i] = relay.Run(ctx) })
	}
	return n, nil
}

func reservePort(tcp bool) (_ netip.AddrPort, release func() error, _ error) {
	if tcp {
		listener, err := net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(anyLoopbackPort))
		if err != nil {
			return netip.AddrPort{}, nil, err
		}
		return netip.MustParseAddrPort(listener.Addr().String()), listener.Close, nil
	}
	conn, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(anyLoopbackPort))
	if err != nil {
		return netip.AddrPort{}, nil, err
	}
	return netip.MustParseAddrPort(conn.LocalAddr().String()), conn.Close, nil
}

// begin starts the warm-up, and says when that was.
func (n *network) begin() time.Time { return n.packets.begin() }

// afterwards is how long to play on after the measured time, for its last presses to be shown and its last frames to get their truth.
func (n *network) afterwards() time.Duration {
	var slowest time.Duration
	for _, player := range n.plan.Players {
		slowest = max(slowest, player.Link.RoundTrip())
	}
	return time.Second + 2*slowest
}

func (n *network) close() error {
	n.stop()
	n.running.Wait()
	return n.packets.flush()
}

// doubts gives the reasons not to trust the figures, once the network is closed.
func (n *network) doubts() (doubts []string) {
	// A quarter of a frame at 60 a second for one packet in twenty, or a whole frame for one in a hundred, shows in the delays.
	const mostP95, mostP99 = 4, 16
	var p95, p99 float64
	var dropped int64
	var unused []string
	for i, r := range n.results {
		p95, p99 = max(p95, r.TimingErrorMS.P95), max(p99, r.TimingErrorMS.P99)
		dropped += r.NoPlace + r.NoRoom + r.SendFailed
		if r.SystemDropped != nil {
			dropped += *r.SystemDropped
		}
		if r.Clients == 0 {
			unused = append(unused, n.plan.Players[i].Name)
		}
	}
	if p95 > mostP95 || p99 > mostP99 {
		doubts = append(doubts, fmt.Sprintf("The machine was too busy to trust these figures: netlab passed 5%% of packets on %.1f ms late or more, and 1%% %.1f ms. "+
			"Use fewer players, or a quieter machine.", p95, p99))
	}
	if dropped > 0 {
		doubts = append(doubts, fmt.Sprintf("The machine was too busy to trust these figures: it dropped %d packets that the links did not. Use fewer players, or a quieter machine.", dropped))
	}
	if unused != nil {
		doubts = append(doubts, fmt.Sprintf("Nothing from %s came through netlab, so their figures are not of the scenario's link. A client must connect to 127.0.0.1 at {port}.", spell.Some(unused)))
	}
	return doubts
}
