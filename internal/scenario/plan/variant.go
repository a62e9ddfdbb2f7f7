package plan

import (
	"time"

	"github.com/netlab/netlab/lab/link"
)

const (
	// Auto in a setting lets the netcode choose from what it measures.
	Auto = -1
	// Unacked in InputCopies sends each input until it is acknowledged.
	Unacked = 0
)

// Remote is how a client of a server draws the other players.
type Remote string

// The ways to draw them.
const (
	Interpolate Remote = "interpolate"
	Snap        Remote = "snap"
	Extrapolate Remote = "extrapolate"
)

// Transport is what carries a variant's messages over the links.
type Transport string

// The transports.
const (
	UDP          Transport = "udp"
	QUICDatagram Transport = "quic-datagram"
	QUICStream   Transport = "quic-stream"
	QUICMixed    Transport = "quic-mixed"
)

// ReliableInputs reports whether the transport itself makes sure that inputs arrive, so that each is sent once.
func (t Transport) ReliableInputs() bool { return t == QUICStream || t == QUICMixed }

// Variant is one netcode with its settings. Those that do not apply to its model are zero.
type Variant struct {
	Name  string
	Model Model

	TickRate    int
	InputCopies int // or Unacked
	InputRate   int // packets a second, or 0 for no limit
	Transport   Transport
	Bug         Bug
	BlendTicks  bool // if the model owns the key
	// Timeout is the silence after which either end gives a connection up, or 0 for never.
	Timeout time.Duration
	// PacketOverhead is the bytes that each packet has besides its message and the headers of IP and UDP.
	PacketOverhead int

	// Command starts a Program: its executable and arguments. It is empty for one that netlab does not step.
	Command []string
	// Real starts a Program that netlab does not step. It is nil for one that is known only from its logs.
	Real *RealGame
	// KnownTickRate is the ticks that a Program should run a second, or 0 if nobody has said.
	// A real game's TickRate is only a default, which says nothing of it.
	KnownTickRate int

	// Server models.
	SnapshotRate     int // at most TickRate
	Delta            bool
	Remote           Remote
	InterpDelay      time.Duration // or Auto
	Buffered         bool          // server_inputs = "buffered"
	InputBufferTicks int           // or Auto
	ValidateInputs   bool
	MaxRewind        time.Duration
	RelevancyRadius  float64       // in game units, or 0 for none
	Rejoin           bool          // a dropped client dials again until it is let in
	EntitySize       int           // the least bytes of each entity that is sent, or 0
	SnapshotBudget   int           // in bytes, or 0 for none
	PredictAll       bool          // predict = "all", which leaves Remote and InterpDelay zero
	Smoothing        time.Duration // if the model owns the key

	// Peer models.
	Direct          bool        // route = "direct"
	Merged          bool        // route = "merged"
	InputDelayTicks int         // or Auto
	OwnInputDelays  map[int]int // by player, for those who set one in its place
	TimeSync        bool
	MaxPrediction   int // if the model owns the key
}

// RunsGame reports whether the variant's machines run the scenario's game, so that there are states to keep, log and draw.
// A program brings its own game.
func (v Variant) RunsGame() bool { return !v.Model.Traits().Outside }

// TicksPerPacket returns the most ticks that InputRate puts between two of a player's packets.
func (v Variant) TicksPerPacket() int {
	if v.InputRate == 0 {
		return 1
	}
	return (v.TickRate + v.InputRate - 1) / v.InputRate
}

// Internet is what a hosted game's links lead to. A packet crosses its sender's link to there, and then its receiver's.
const Internet = "internet"

// FarEnd names what is at the other end of a player's links.
func (v Variant) FarEnd() string {
	switch {
	case v.Direct:
		return "peers"
	case v.Hosted():
		return Internet
	case v.Model.Peer() && !v.Merged:
		return "relay"
	}
	return Server
}

// HeaderBytes returns what each packet has besides its message.
func (v *Variant) HeaderBytes() int { return link.HeaderBytes + v.PacketOverhead }
