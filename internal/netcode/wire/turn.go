package wire

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// Turn is what a turn server sends one peer on a tick.
//
//	8 bits   kind
//	28 bits  Heard
//	         for each other player:
//	offset   First, from that of the player before, or from Heard
//	         the run of inputs
//	count    Reports, each:
//	8 bits     Sequence
//	offset     Tick, from the run's Last
//	6 bits     SinceTick
//	offset     Advantage
//	24 bits    Ping
//	count      Held, in a Stamp's steps
//	1 bit      whether an echo for the receiver follows: 24 bits of Stamp and 1 of Lossy
//	1 bit      whether a checksum follows, as in Peer
type Turn struct {
	// Heard acknowledges the receiver's inputs up to it.
	Heard world.InputNumber
	// Parts has one for each player. The receiver's is not sent.
	Parts []Part
}

// Part is what a turn has of one player.
type Part struct {
	Run
	// Reports has one for each of their messages that reached the server since the last turn.
	Reports []Report
}

// Report is the timing and checksum of a peer's message. Its Heard and Run are not sent.
type Report struct {
	Peer
	// Held is how long it waited at the server.
	Held time.Duration
}

// MostReports bounds a part's reports.
const MostReports = 8

// AddReport appends a report and returns it, to be filled in. If the part is full, the oldest makes room.
func (p *Part) AddReport() *Report {
	if p.Reports == nil {
		p.Reports = make([]Report, 0, MostReports)
	}
	if len(p.Reports) == MostReports {
		oldest := p.Reports[0]
		p.Reports = append(append(p.Reports[:0], p.Reports[1:]...), oldest) // so that its echoes' memory is used again
	} else {
		p.Reports = p.Reports[:len(p.Reports)+1]
	}
	return &p.Reports[len(p.Reports)-1]
}

// EncodeTurn returns a turn server's message to a player. inputs has every player's.
func (c *Codec) EncodeTurn(m *Turn, to int, inputs []*world.Inputs) []byte {
	w, first := c.begin(kindTurn), m.Heard
	w.bits(uint32(m.Heard), counterBits)
	for player := range m.Parts {
		if player == to {
			continue
		}
		part := &m.Parts[player]
		w.offset(int32(part.First - first))
		first = part.First
		c.writeRun(part.Run, inputs[player], false)
		w.count(uint32(len(part.Reports)))
		for i := range part.Reports {
			w.report(&part.Reports[i], to, part.Last)
		}
	}
	return w.finish()
}

func (w *writer) report(m *Report, to int, last world.InputNumber) {
	w.bits(uint32(m.Sequence), 8)
	w.offset(int32(m.Tick) - int32(last))
	w.bits(uint32(m.SinceTick), sinceTickBits)
	w.offset(int32(m.Advantage))
	w.bits(uint32(m.Ping), stampBits)
	w.count(uint32(m.Held / stampStep))
	if echo := m.EchoFor(to); w.flag(echo != nil) {
		w.bits(uint32(echo.Stamp), stampBits)
		w.flag(echo.Lossy)
	}
	w.checksum(&m.Peer)
}

// DecodeTurn reads the message to a player into m, which has a part for every player.
// It hands the sink each one's inputs after known[player].
func (c *Codec) DecodeTurn(message []byte, m *Turn, to int, known []world.InputNumber, sink InputSink) error {
	r := c.open(message, kindTurn)
	m.Heard = world.InputNumber(r.bits(counterBits))
	first := m.Heard
	for player := range m.Parts {
		if player == to {
			continue
		}
		first += world.InputNumber(r.offset())
		if first < 0 || first >= 1<<counterBits {
			return errMalformed
		}
		part := &m.Parts[player]
		part.Run, part.Reports = c.readRun(r, first, known[player], player, sink, false), part.Reports[:0]
		reports := r.count()
		if reports > MostReports {
			return errMalformed
		}
		for range reports {
			report := part.AddReport()
			report.Player = player
			r.report(report, to, part.Last)
		}
	}
	return r.err()
}

func (r *reader) report(m *Report, to int, last world.InputNumber) {
	m.Sequence = uint8(r.bits(8))
	m.Tick = game.Tick(int32(last) + r.offset())
	m.SinceTick, m.Advantage = Steps(r.bits(sinceTickBits)), Steps(r.offset())
	m.Ping = Stamp(r.bits(stampBits))
	m.Held = time.Duration(r.count()) * stampStep
	m.Echoes = m.Echoes[:0]
	if r.flag() {
		m.Echoes = append(m.Echoes, Echo{to, Stamp(r.bits(stampBits)), r.flag()})
	}
	r.checksum(&m.Peer)
}
