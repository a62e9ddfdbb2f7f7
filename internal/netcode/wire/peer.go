package wire

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// Peer is what one peer sends the others.
//
//	8 bits   kind
//	5 bits   Player
//	8 bits   Sequence
//	28 bits  Tick
//	6 bits   SinceTick
//	offset   Advantage
//	offset   Heard, from Tick
//	24 bits  Ping
//	count    Echoes, each 5 bits of Player, 24 of Stamp and 1 of Lossy
//	1 bit    whether a checksum follows: Checked as an offset from Tick, 32 bits, and FrameRate as a count
//	offset   First, from Tick
//	         the run of inputs
type Peer struct {
	Player int
	// Sequence counts the sender's packets, and wraps.
	Sequence uint8
	// Tick is the last that the sender ran, and SinceTick how far its game's clock is past that: under two ticks.
	Tick      game.Tick
	SinceTick Steps
	// Advantage is how far the sender finds its game ahead of the mean of all.
	Advantage Steps
	// Heard acknowledges the receivers' inputs up to it.
	Heard  world.InputNumber
	Ping   Stamp
	Echoes []Echo
	// Checksum covers the confirmed states up to Checked, unless that is 0.
	Checked  game.Tick
	Checksum uint32
	// FrameRate is the sender's. It never changes, so it goes only with a checksum, and is 0 otherwise.
	FrameRate int
	Run
}

// Echo returns a player's ping to them, moved on by the time that it was held.
type Echo struct {
	Player int
	Stamp  Stamp
	// Lossy says that some of that player's recent packets never came.
	Lossy bool
}

// EchoFor returns the echo of a player's ping, or nil.
func (m *Peer) EchoFor(player int) *Echo {
	for i := range m.Echoes {
		if m.Echoes[i].Player == player {
			return &m.Echoes[i]
		}
	}
	return nil
}

// Steps is a span in 32nds of a tick.
type Steps int32

const (
	stepsPerTick  = 32
	sinceTickBits = 6
)

// StepsOf returns the steps nearest to a span.
func StepsOf(d, tickSpan time.Duration) Steps {
	return Steps((d * stepsPerTick).Round(tickSpan) / tickSpan)
}

// Span returns the time that the steps take.
func (s Steps) Span(tickSpan time.Duration) time.Duration {
	return time.Duration(s) * tickSpan / stepsPerTick
}

// Stamp is a clock reading in steps of 20 µs that wraps after 335 s.
type Stamp uint32

const (
	peerBits  = 5
	stampBits = 24
	stampStep = 20 * time.Microsecond
)

// StampOf returns the reading at an instant.
func StampOf(t node.Time) Stamp { return Stamp(0).Add(time.Duration(t)) }

// Add returns the reading a span later.
func (s Stamp) Add(d time.Duration) Stamp { return (s + Stamp(d/stampStep)) % (1 << stampBits) }

// Sub returns the span since an earlier reading.
func (s Stamp) Sub(earlier Stamp) time.Duration {
	const spare = 32 - stampBits
	return time.Duration(max(0, int32(s-earlier)<<spare>>spare)) * stampStep
}

// EncodePeer returns a peer's message.
func (c *Codec) EncodePeer(m *Peer, inputs *world.Inputs) []byte {
	w, tick := c.begin(kindPeer), int32(m.Tick)
	w.bits(uint32(m.Player), peerBits)
	w.bits(uint32(m.Sequence), 8)
	w.bits(uint32(tick), counterBits)
	w.bits(min(uint32(m.SinceTick), 1<<sinceTickBits-1), sinceTickBits)
	w.offset(int32(m.Advantage))
	w.offset(int32(m.Heard) - tick)
	w.bits(uint32(m.Ping), stampBits)
	w.count(uint32(len(m.Echoes)))
	for _, echo := range m.Echoes {
		w.bits(uint32(echo.Player), peerBits)
		w.bits(uint32(echo.Stamp), stampBits)
		w.flag(echo.Lossy)
	}
	w.checksum(m)
	w.offset(int32(m.First) - tick)
	c.writeRun(m.Run, inputs, false)
	return w.finish()
}

// DecodePeer reads a peer's message into m, and hands the sink the inputs after known[sender].
func (c *Codec) DecodePeer(message []byte, m *Peer, known []world.InputNumber, sink InputSink) error {
	r := c.open(message, kindPeer)
	m.Player = int(r.bits(peerBits))
	m.Sequence = uint8(r.bits(8))
	tick := int32(r.bits(counterBits))
	m.SinceTick, m.Advantage = Steps(r.bits(sinceTickBits)), Steps(r.offset())
	m.Tick, m.Heard = game.Tick(tick), world.InputNumber(tick+r.offset())
	m.Ping = Stamp(r.bits(stampBits))
	echoes := r.count()
	if m.Player >= len(known) || echoes > 1<<peerBits {
		return errMalformed
	}
	m.Echoes = m.Echoes[:0]
	for range echoes {
		m.Echoes = append(m.Echoes, Echo{int(r.bits(peerBits)), Stamp(r.bits(stampBits)), r.flag()})
	}
	r.checksum(m)
	first := world.InputNumber(tick + r.offset())
	if first < 0 || first >= 1<<counterBits {
		return errMalformed
	}
	m.Run = c.readRun(r, first, known[m.Player], m.Player, sink, false)
	return r.err()
}

func (w *writer) checksum(m *Peer) {
	if w.flag(m.Checked != 0) {
		w.offset(int32(m.Checked - m.Tick))
		w.bits(m.Checksum, 32)
		w.count(uint32(m.FrameRate))
	}
}

func (r *reader) checksum(m *Peer) {
	m.Checked, m.FrameRate = 0, 0
	if r.flag() {
		m.Checked, m.Checksum = m.Tick+game.Tick(r.offset()), r.bits(32)
		m.FrameRate = int(r.count())
	}
}
