package plan

import "time"

// Model is a kind of netcode.
type Model string

// The models.
const (
	Naive      Model = "naive"
	Predicted  Model = "predicted"
	Reconciled Model = "reconciled"
	Lockstep   Model = "lockstep"
	Rollback   Model = "rollback"
)

// Models lists every model in the order in which they are shown.
var Models = []Model{Naive, Predicted, Reconciled, Lockstep, Rollback}

// Summary returns one line on what the model does.
func (m Model) Summary() string {
	return map[Model]string{
		Naive:      "draws your avatar where the server's newest snapshot has it",
		Predicted:  "moves your avatar at once, and lets each snapshot overwrite it",
		Reconciled: "moves your avatar at once, and replays unacknowledged inputs on each snapshot",
		Lockstep:   "runs a tick on every peer once all players' inputs for it are there",
		Rollback:   "runs ahead on guessed inputs, and simulates again from the first wrong guess",
	}[m]
}

// Peer reports whether every player simulates the game, with no server as the authority.
func (m Model) Peer() bool { return m == Lockstep || m == Rollback }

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
	Transport   Transport
	Bug         Bug

	// Server models.
	SnapshotRate     int // at most TickRate
	Delta            bool
	Remote           Remote
	InterpDelay      time.Duration // or Auto
	Buffered         bool          // server_inputs = "buffered"
	InputBufferTicks int           // or Auto
	ValidateInputs   bool
	MaxRewind        time.Duration
	Smoothing        time.Duration // reconciled only

	// Peer models.
	Direct          bool // route = "direct"
	InputDelayTicks int  // or Auto
	TimeSync        bool
	MaxPrediction   int // rollback only
}

// FarEnd names what is at the other end of a player's links.
func (v Variant) FarEnd() string {
	switch {
	case v.Direct:
		return "peers"
	case v.Model.Peer():
		return "relay"
	}
	return Server
}
