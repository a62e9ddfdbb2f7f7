// Package tap is how netlab's own pages look into a match as it is played.
package tap

import (
	"time"

	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// Tap has a function for each thing to be told of; any may be nil. None changes
// the match. Players are machines 0 and up, and the server is the next.
type Tap struct {
	// Drew is a player's frame. screen renders what it shows, which is valid during the call.
	Drew func(viewer int, at link.Time, screen func() *game.State)
	// DrewPoints takes the place of Drew for a program, which has no state to show: where its frame drew each
	// player, with a Life of 0 for one that it did not. The points are valid during the call.
	DrewPoints func(viewer int, at link.Time, drawn []judge.Point)
	// Wants reports whether a viewer's frame matters to the tap. If it is set, other frames may go unjudged
	// and packets uncounted. The match then plays the same, but its figures must not be used.
	Wants func(viewer int, at link.Time) bool
	// Judged gives the true position of a player in a viewer's frame of the measured time, once that is known.
	Judged func(viewer int, at link.Time, player int, truth Point)
	// JudgedObject is Judged for one of a game's tracked objects, by its place among them. It gives what object_error uses.
	JudgedObject func(viewer int, at link.Time, object int, truth Point)
	// Corrected is a snapshot or rollback that moved a player's predicted avatar.
	Corrected func(player int, at link.Time, from, to Point)
	// Confirmed is the authoritative state after a tick, which is valid during the call.
	Confirmed func(tick game.Tick, at link.Time, s *game.State)
	// Desynced is the earliest tick found so far at which two peers' confirmed states differ.
	Desynced func(tick game.Tick)
	// Marked is something that the netcode did.
	Marked func(Mark)
	// Sent is a packet put on a link.
	Sent func(Packet)
}

// Point is a position in game units. Only a program has a Z.
type Point = judge.Vector

// Packet is one packet and its fate.
type Packet struct {
	From, To int
	At       link.Time
	// Bytes includes the headers.
	Bytes int
	Fate  link.Fate
	// Usual is its link's configured delay, and Late whether it takes so much longer that it may cause a spike.
	Usual time.Duration
	Late  bool
}
