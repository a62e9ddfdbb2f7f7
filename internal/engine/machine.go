package engine

import (
	"time"

	"github.com/netlab/netlab/internal/engine/sim"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// machine is a computer with its own clock and frame rate, and the host of one node.
type machine struct {
	match *Match
	id    int
	name  string
	world *world.World
	node  node.Node

	clock     clock
	frameRate int // 0 for the relay, which acts as each message arrives
	frames    int64
	nextFrame node.Time
	hitches   []plan.Period

	// inbox has the messages that arrived since the last frame.
	inbox   []*sim.Event
	message node.Message
	// label belongs to the message that is being sent. A local one would escape to the heap, through the participant.
	label node.Label
	// routeTo has the route to each machine that this one has a link to.
	routeTo []int

	// Only the server uses these two.
	processor processor
	outbox    outbox

	// The server has neither of these. On a player's machine, `node` is the `player`.
	hands  *hands
	player player
}

// inboxSize is a socket's buffer, in messages. In a long hitch those beyond it are dropped.
const inboxSize = 1 << 14

func (m *Match) newMachine(id int, name string, frameRate int) *machine {
	return &machine{match: m, id: id, name: name, world: m.newWorld(), frameRate: frameRate, routeTo: make([]int, len(m.plan.Players)+1)}
}

func (m *Match) newServer() *machine {
	s := m.newMachine(len(m.plan.Players), plan.Server, m.variant.TickRate)
	s.hitches = m.plan.ServerHitches()
	s.processor = processor{tickTime: m.plan.Server.TickTime, changes: m.plan.Server.Changes}
	// A script's presses can be in step with the order of sending, so the seed decides where that starts.
	random := m.random("outbox")
	s.outbox.first = int(random.Int(0, int32(len(m.plan.Players)-1)))
	s.node = m.participant.newServer(s)
	if m.variant.Model.Peer() && !m.variant.Merged {
		s.frameRate = 0
	} else {
		s.schedule(m.queue.New())
	}
	return s
}

func (m *Match) newPlayer(id int, bot game.Bot) *machine {
	settings := &m.plan.Players[id]
	p := m.newMachine(id, settings.Name, settings.FrameRate)
	p.hitches, p.clock.ppm = settings.Hitches, int64(settings.DriftPPM)
	if settings.Phase != nil {
		p.clock.phase = link.Time(*settings.Phase)
	} else {
		// The clock starts anywhere in a tick or a frame, whichever is longer, so that no alignment with the server is favoured.
		random := m.random("phase", p.name)
		slowest := min(p.frameRate, m.variant.TickRate)
		p.clock.phase = link.Time(random.Duration(0, time.Second-1)) / link.Time(slowest)
		if rate := m.variant.InputRate; rate > 0 && !m.variant.Model.Peer() {
			// Nor is any alignment of its packets with the snapshots. Whole steps keep the rest as in other variants.
			p.clock.phase += link.Time(node.TimeOf(int64(random.Int(0, int32((slowest-1)/rate))), slowest))
		}
	}
	p.player = m.participant.newPlayer(p)
	p.node = p.player
	p.hands = newHands(p, bot)
	p.schedule(m.queue.New())
	return p
}

// schedule queues the machine's next frame.
func (m *machine) schedule(e *sim.Event) {
	m.nextFrame = node.TimeOf(m.frames, m.frameRate)
	e.At, e.Machine, e.Frame = m.clock.actual(m.nextFrame), m.id, true
	m.match.queue.Push(e)
}

func (m *machine) frame(e *sim.Event) {
	if m.player == nil {
		m.serve(e)
		return
	}
	m.player.playFrame(m.nextFrame)
	m.frames++
	m.schedule(e)
}

func (m *machine) run(now node.Time) {
	for _, e := range m.inbox {
		m.match.held -= len(e.Packet.Bytes)
		m.receive(e)
	}
	m.inbox = m.inbox[:0]
	m.node.Frame(now)
}

func (m *machine) frozenAt(t link.Time) bool {
	for len(m.hitches) > 0 && m.hitches[0].To <= t {
		m.hitches = m.hitches[1:]
	}
	return len(m.hitches) > 0 && m.hitches[0].From <= t
}

// accept takes over an event that holds a whole message.
func (m *machine) accept(e *sim.Event) {
	if len(m.inbox) == inboxSize {
		m.match.queue.Free(e)
		return
	}
	m.match.participant.arrived(m.id, &e.Packet.Label, e.Packet.Sent)
	if m.frameRate == 0 {
		m.receive(e)
	} else {
		m.inbox = append(m.inbox, e)
		m.match.held += len(e.Packet.Bytes)
	}
}

func (m *machine) receive(e *sim.Event) {
	in, p := &m.message, &e.Packet
	in.From, in.Arrival, in.Bytes, in.Label = m.match.routes[p.Route].from, m.clock.local(e.At), p.Bytes, &p.Label
	m.node.Receive(in)
	m.match.queue.Free(e)
}

func (m *machine) Send(to int, message []byte, label node.Label) {
	if m.outbox.open {
		m.outbox.add(to, message, label)
		return
	}
	if m.frameRate > 0 { // the relay only passes messages on
		label.Posted = m.match.now
	}
	m.label = label
	m.match.post(m.routeTo[to], message, &m.label)
}
