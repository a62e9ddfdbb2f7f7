package playtest

import (
	"bytes"
	"context"
	"fmt"
	"net/netip"
	"os"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/proxy/tunnel"
	"github.com/netlab/netlab/lab/link"
)

const (
	// maxSources bounds the ports from which one machine sends to another, and maxHeld the bytes on their way for each player.
	maxSources = 64
	maxHeld    = 16_000_000
	// maxRebinds bounds the ports that clients have left, which stay open to the end.
	maxRebinds = 1000
)

// network carries the programs' packets over the plan's links. Each machine has a gate for each machine that it dials,
// which is a port that stands for the other.
type network struct {
	world   world
	plan    *plan.Plan
	routes  []route
	packets *packets
	// ports has those on which the programs listen, by machine.
	ports map[int]uint16

	ctx     context.Context
	stop    func()
	carrier *tunnel.Carrier
	tunnels sync.WaitGroup

	mu    sync.Mutex
	gates map[route]udpPort
	held  int
	health
}

func openNetwork(w world, p *plan.Plan, seed uint64, file *os.File) (_ *network, err error) {
	rebinds := 0
	for _, player := range p.Players {
		rebinds += len(player.Rebinds)
	}
	if rebinds > maxRebinds {
		return nil, fmt.Errorf("%w: the events change a port %d times, past the limit of %d; lengthen every", ErrGame, rebinds, maxRebinds)
	}
	n := &network{world: w, plan: p, routes: routesOf(p), ports: map[int]uint16{}, gates: map[route]udpPort{}, health: newHealth(p)}
	n.packets, err = newPackets(p, seed, w.now(), file)
	tcp := p.Variants[0].Real.TCP
	if err == nil && tcp {
		n.carrier, err = tunnel.NewCarrier()
	}
	if err != nil {
		return nil, err
	}
	n.ctx, n.stop = context.WithCancel(context.Background())
	for machine := range len(p.Players) + 1 {
		if err := n.connect(machine, tcp); err != nil {
			n.stop()
			return nil, fmt.Errorf("open a port for %s: %w", p.Machine(machine), err)
		}
	}
	return n, nil
}

// connect gives a machine its gates, and a port of its own unless it is only a client.
func (n *network) connect(machine int, tcp bool) (err error) {
	game, others := n.plan.Variants[0].Real, dials(n.plan, machine)
	if game.CommandOf(machine, len(n.plan.Players)) != nil && (others == nil || game.Peer != nil) {
		n.ports[machine], err = n.world.reservePort(tcp)
	}
	for _, other := range others {
		var gate udpPort
		switch pair := (route{machine, other}); {
		case err != nil:
		case tcp:
			gate.number, err = n.world.listenTCP(n.plan.Machine(machine), func(conn tunnel.Conn) { n.tunnel(pair, conn) })
		default:
			gate, err = n.world.openUDP(n.plan.Machine(machine), n.forward(pair))
		}
		n.mu.Lock()
		n.gates[route{machine, other}] = gate
		n.mu.Unlock()
	}
	return err
}

func (n *network) gate(pair route) udpPort {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.gates[pair]
}

func (n *network) paths(pair route) [2]path {
	return [2]path{pathOf(n.plan, n.routes, pair.from, pair.to), pathOf(n.plan, n.routes, pair.to, pair.from)}
}

// forward returns what a gate does with a datagram. Each port that sends to it gets one of its own on the far side, as behind
// a home router. But what a peer sends from its own port leaves by the other's gate for it, so peers know each other by address.
func (n *network) forward(pair route) func(netip.AddrPort, []byte, time.Time) {
	paths, exits, bound := n.paths(pair), map[netip.AddrPort]udpPort{}, 0
	return func(source netip.AddrPort, payload []byte, at time.Time) {
		rebinds := n.rebindsBy(pair.from, at)
		if rebinds != bound {
			bound = rebinds
			clear(exits)
		}
		exit, known := exits[source]
		var err error
		switch {
		case known:
		case source.Port() == n.ports[pair.from]:
			exit = n.gate(route{pair.to, pair.from})
		case len(exits) >= maxSources:
			n.dropped.Add(1)
			return
		default:
			gate := n.gate(pair)
			exit, err = n.world.openUDP(n.plan.Machine(pair.to), func(_ netip.AddrPort, reply []byte, at time.Time) {
				// A router that has forgotten a port passes on nothing that is sent to it.
				if n.rebindsBy(pair.from, at) <= rebinds {
					n.carry(paths[1], at, bytes.Clone(reply), func(reply []byte) error { return gate.send(reply, source) })
				}
			})
		}
		if err != nil {
			n.dropped.Add(1)
			return
		}
		exits[source] = exit
		n.carry(paths[0], at, bytes.Clone(payload), func(payload []byte) error { return exit.send(payload, loopback(n.ports[pair.to])) })
	}
}

// rebindsBy returns how often a client's port has changed by an instant.
func (n *network) rebindsBy(player int, at time.Time) int {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.packets.begun() {
		return 0
	}
	return n.plan.Players[player].RebindsBy(link.Time(at.Sub(n.packets.epoch)))
}

// tunnel carries a connection that a gate has accepted.
func (n *network) tunnel(pair route, conn tunnel.Conn) {
	paths := n.paths(pair)
	var ends tunnel.Link
	ends = tunnel.NewLink(func(way int, packet []byte) {
		n.carry(paths[way], n.world.now(), bytes.Clone(packet), func(packet []byte) error { return ends.Deliver(way, packet) })
	})
	n.tunnels.Go(func() {
		n.carrier.Carry(n.ctx, conn, ends[0], ends[1], func(ctx context.Context) (tunnel.Conn, error) {
			return n.world.dialTCP(ctx, n.plan.Machine(pair.to), n.ports[pair.to])
		})
	})
}

// carry puts a packet on the first link of a path at an instant, and delivers each copy of it that comes off the last.
func (n *network) carry(over path, at time.Time, payload []byte, deliver func([]byte) error) {
	const bookkeeping = 200
	cost := len(payload) + bookkeeping
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.ctx.Err() != nil {
		return
	}
	n.sent[n.routes[over[0]].from] = true
	if n.held+cost > maxHeld*len(n.plan.Players) {
		n.dropped.Add(1)
		return
	}
	for _, due := range n.packets.send(over[0], at, len(payload)+link.HeaderBytes) {
		n.held += cost
		n.world.at(due, func() {
			if len(over) > 1 {
				n.carry(over[1:], due, payload, deliver)
			} else if deliver(payload) != nil && n.ctx.Err() == nil {
				n.dropped.Add(1)
			}
			late := n.world.now().Sub(due) // after the write, which is most of the error on a quiet machine
			n.mu.Lock()
			defer n.mu.Unlock()
			n.held -= cost
			n.late[min(n.routes[over[0]].from, n.routes[over[0]].to)].Add(late.Microseconds())
		})
	}
}

// begin starts the warm-up, and says when that was.
func (n *network) begin() time.Time {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.packets.begin(n.world.now())
	return n.packets.epoch
}

// afterwards is how long to play on after the measured time, for its last presses to be shown and its last frames to get their truth.
func (n *network) afterwards() time.Duration {
	var slowest time.Duration
	for machine := range n.plan.Players {
		for _, other := range dials(n.plan, machine) {
			var trip time.Duration
			for _, way := range n.paths(route{machine, other}) {
				for _, leg := range way {
					trip += n.routes[leg].schedule(n.plan).Base.Delay
				}
			}
			slowest = max(slowest, trip)
		}
	}
	return time.Second + 2*slowest
}

func (n *network) close() error {
	n.stop()
	n.dropped.Add(n.world.closeSockets())
	n.tunnels.Wait()
	return n.packets.flush()
}
