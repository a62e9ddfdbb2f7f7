// Package transport is where a protocol other than plain UDP joins a match.
package transport

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/lab/link"
)

// Route is one direction between two machines. Routes 2n and 2n+1 are the two directions of one link.
type Route struct {
	Name string
	// Delay is the one-way delay as configured.
	Delay time.Duration
}

// Network is the links of a match, as a carrier sees them.
type Network interface {
	// Transmit puts a packet on a route.
	Transmit(route int, packet []byte)
	// Deliver hands a message to the machine at the end of a route. It was posted to the route at sent.
	Deliver(route int, message []byte, label node.Label, sent link.Time)
}

// Carrier takes messages from machines to links and back. It has timers of its
// own, so the match calls Connect once, then Sleep up to each event, then the event's
// Post or Arrive calls, and Flush. All happen at the instant that Sleep last returned.
type Carrier interface {
	Connect(routes []Route, network Network) error
	// Sleep lets time pass until an instant, or until the carrier has something to Flush. It returns the time then.
	Sleep(until link.Time) link.Time
	// Post takes a copy of a message.
	Post(route int, message []byte, label node.Label)
	// Arrive takes a copy of a packet that a link took at sent.
	Arrive(route int, packet []byte, sent link.Time)
	// Flush passes to the network the packets and messages that are ready.
	Flush()
}
