package client

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
)

// dialPeriod is how often a client repeats its Dial.
const dialPeriod = 100 * time.Millisecond

// session is a client's connection to its server. Each time that it is let in it starts a new core, which knows
// nothing of the one before.
//
//	client   Dial ... Dial                      Dial ... Dial       inputs ...
//	server              Welcome, whole state ...             deltas ...
//	         ◄────── waiting ──────►◄──────────── loading ─────────►◄── running
type session struct {
	config     Config
	codec      *wire.Codec
	connection node.Connection
	number     int32
	nextDial   node.Time
	// core is nil while the client waits for a Welcome. player is that core, with its bug if it has one.
	core   *core
	player node.Player
	// shown has the picture that is on the screen. It stays there until the next core can draw.
	shown *core
	// firstSnapshot is the first of this session, and lastInput the last of those before it.
	firstSnapshot int32
	lastInput     world.InputNumber
	// loadedAt is the moment of the first snapshot that came, or 0.
	loadedAt world.Moment
}

func newSession(c Config) *session {
	s := &session{config: c, codec: wire.NewCodec(c.Machine.World), connection: node.Connection{Timeout: c.Variant.Timeout}}
	s.core, s.player = newServerClient(c)
	s.shown = s.core
	if c.JoinsLate {
		s.connection.Drop()
	}
	return s
}

func (s *session) Picture() *node.Picture { return s.shown.Picture() }

// Join starts to dial.
func (s *session) Join() {
	s.connection.Dial()
	s.number++
	s.lastInput, s.nextDial = s.shown.sampled, 0
	s.core, s.player, s.loadedAt = nil, nil, 0
	s.config.Machine.Events.Connection(s.config.Machine.ID, node.Dialling)
}

// Leave says goodbye, once. If that is lost, the server finds out by its timeout.
func (s *session) Leave() {
	if s.connection.Stage() != node.Dropped {
		s.connection.Drop()
		s.tell(wire.Goodbye, 0)
	}
}

func (s *session) tell(verb wire.Verb, snapshot int32) {
	m := wire.Control{Verb: verb, Session: s.number, Input: s.lastInput, Snapshot: snapshot}
	machine := &s.config.Machine
	machine.Host.Send(machine.World.Players, s.codec.EncodeControl(m), node.Label{Control: true})
}

func (s *session) Receive(m *node.Message) {
	switch {
	case s.connection.Stage() == node.Dropped:
	case wire.IsControl(m.Bytes):
		s.control(m)
	case s.core != nil && s.codec.SnapshotNumber(m.Bytes) >= s.firstSnapshot:
		s.connection.Heard(m.Arrival)
		s.player.Receive(m)
		if s.loadedAt == 0 {
			// Acknowledge it at once, since the server sends whole states until then.
			s.loadedAt, s.nextDial = world.MomentOf(s.core.snapshots.newest.tick), 0
		}
	}
}

func (s *session) control(m *node.Message) {
	said, err := s.codec.DecodeControl(m.Bytes)
	if err != nil {
		panic(err)
	}
	switch {
	case said.Session != s.number:
	case said.Verb == wire.Goodbye && s.connection.Open():
		s.dropped()
	case said.Verb == wire.Goodbye: // the server gave up on this attempt
		s.Join()
	case s.core == nil:
		s.core, s.player = newServerClient(s.config)
		s.core.startAfter(said.Input)
		s.firstSnapshot = said.Snapshot
	}
}

func (s *session) dropped() {
	s.connection.Drop()
	s.config.Machine.Events.Connection(s.config.Machine.ID, node.Dropped)
	if s.config.Variant.Rejoin {
		s.Join()
	}
}

func (s *session) Frame(now node.Time) {
	if s.connection.Expired(now) {
		s.tell(wire.Goodbye, 0) // in case only the way down is dead
		s.dropped()
	}
	if s.connection.Stage() == node.Dialling {
		s.dial(now)
	}
	if s.connection.Open() {
		s.player.Frame(now)
	}
}

// dial plays a frame of a client that is not in the game yet, and opens the connection once it can draw.
func (s *session) dial(now node.Time) {
	if s.loadedAt > 0 && s.core.readyToPlay(now, s.loadedAt) {
		s.connection.Accept(now)
		s.shown = s.core
		s.config.Machine.Events.Connection(s.config.Machine.ID, node.Running)
		return
	}
	if now < s.nextDial {
		return
	}
	var newest int32
	if s.core != nil {
		newest = s.core.snapshots.newest.number
	}
	s.tell(wire.Dial, newest)
	s.nextDial = now + node.Time(dialPeriod)
}

// startAfter readies a new core for a game that is under way, in which its player has used some input numbers.
func (c *core) startAfter(input world.InputNumber) {
	c.inputBefore, c.sampled, c.acked = input, input, input
	if e := c.snapshots.entities; e != nil {
		// The starting state is long out of date, and the server knows that the client has nothing.
		clear(e.trackOf)
		clear(e.news)
		clear(e.own.Cells())
		clear(e.drawn.Cells())
		e.tracks = nil
	}
}

// readyToPlay takes the place of Frame while a joiner waits out its interpolation delay. It reports whether
// a Frame at this instant would run a tick, and draw the moment of the first snapshot or a later one.
func (c *core) readyToPlay(now node.Time, first world.Moment) bool {
	c.draw(now)
	c.smoothing.full = node.Offset{} // the leap from the starting state is no correction to hide
	c.ticker.SkipTo(now)
	next := c.ticker
	return c.picture.Clock >= first && next.Due(now) > 0
}
