// Package telemetry reads the lines in which a program tells what it drew, and feeds them to the judge.
// docs/reference/protocol.md is the protocol.
package telemetry

import (
	"encoding/json"

	"github.com/netlab/netlab/internal/observer/judge"
)

const (
	// Protocol is the protocol's version.
	Protocol = 1
	// Mark comes before the object of a telemetry line.
	Mark = "netlab:"
	// MaxLine is the most bytes in a line.
	MaxLine = 1 << 20
)

// Line is one telemetry line. A member that it lacks is nil or zero.
type Line struct {
	T      *float64        `json:"t,omitzero"`
	Press  bool            `json:"press,omitzero"`
	Me     *Key            `json:"me,omitzero"`
	Draw   Keyed[Position] `json:"draw,omitzero"`
	Input  *Count          `json:"input,omitzero"`
	Truth  Keyed[Position] `json:"truth,omitzero"`
	Inputs Keyed[Count]    `json:"inputs,omitzero"`
	Warped []Key           `json:"warped,omitzero"`
	// Tick is the tick that Truth is of, or a client's newest.
	Tick  *Count `json:"tick,omitzero"`
	Shows Shows  `json:"shows,omitzero"`
	// RolledBack is the ticks that a peer's frame simulated again.
	RolledBack *Count `json:"rolled_back,omitzero"`
	// Send is for a program in virtual time, whose host decodes it.
	Send json.RawMessage `json:"send,omitzero"`
	// Window is on a line of its own, which needs no T.
	Window *Window `json:"playtest_window,omitzero"`
}

// Window says which part of a match's logs to judge, in seconds. Playtest writes it.
type Window struct {
	// Start is when the warm-up starts, on the logs' clock.
	Start    float64 `json:"start"`
	Warmup   float64 `json:"warmup"`
	Duration float64 `json:"duration"`
	// Shape is HostShape or PeersShape. It is empty for a game with a server, and in older logs.
	Shape string `json:"shape,omitzero"`
	// Late is only in the log of a client that was started during the match.
	Late Late `json:"late,omitzero"`
}

// Late says when a client's program was started, and when it first drew itself. Both are on the logs' clock.
type Late struct {
	Started float64 `json:"started"`
	Joined  float64 `json:"joined"`
}

// These are the shapes of a game that has no server of its own.
const HostShape, PeersShape = "host", "peers"

// Key names a player in draw and truth: a string, or an integer as text.
type Key string

// Count is the number of an input or a tick.
type Count int64

// Position is two or three numbers.
type Position judge.Vector

// MarshalJSON leaves out a Z of 0.
func (p Position) MarshalJSON() ([]byte, error) {
	if p.Z == 0 {
		return json.Marshal([2]float64{p.X, p.Y})
	}
	return json.Marshal([3]float64{p.X, p.Y, p.Z})
}

// Keyed is an object with a value for each key. It is a list, since a map for each line would cost more than reading the line.
type Keyed[T any] []Entry[T]

// Entry is one key's value, or its null.
type Entry[T any] struct {
	Key   string
	Value T
	Null  bool
}

// Of returns a key's value, and whether the object names the key. The value is nil if it does not, and for a null.
func (k Keyed[T]) Of(key string) (value *T, named bool) {
	for i := len(k) - 1; i >= 0; i-- { // of two with one key, JSON readers take the last
		if k[i].Key != key {
			continue
		}
		if k[i].Null {
			return nil, true
		}
		return &k[i].Value, true
	}
	return nil, false
}

// MarshalJSON prints an object.
func (k Keyed[T]) MarshalJSON() ([]byte, error) {
	object := make(map[string]*T, len(k))
	for _, entry := range k {
		object[entry.Key], _ = k.Of(entry.Key)
	}
	return json.Marshal(object)
}

// Shows is the authority's tick that a picture's other players stand for, or its time if it prints no tick.
// It is one number for all of them, or one for each.
type Shows struct {
	All  *float64
	Each Keyed[float64]
}

// Of returns what the picture shows of a key, if the line says.
func (s Shows) Of(key string) (float64, bool) {
	shown := s.All
	if shown == nil {
		shown, _ = s.Each.Of(key)
	}
	if shown == nil {
		return 0, false
	}
	return *shown, true
}

// MarshalJSON prints a number or an object.
func (s Shows) MarshalJSON() ([]byte, error) {
	if s.All != nil {
		return json.Marshal(s.All)
	}
	return json.Marshal(s.Each)
}
