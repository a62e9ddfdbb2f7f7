// Package gamegen plays small made-up games in virtual time, for tests of what netlab reads from telemetry.
//
// [Play] returns the logs that such a game would print, and its own record of what really happened. The package shares no
// code with netlab, so that record is an oracle. Start from [Default] or one of [Cases], and change what the test is about.
package gamegen

import "time"

const ms = time.Millisecond

// Game says how a game moves, draws, talks and prints. Its zero value does not play.
type Game struct {
	Players  int           // named p1, p2 and so on
	Duration time.Duration // how long they press; the logs go on for 3.5 s, so that the last press can be seen

	Body     Body          // how a player moves
	Jumps    bool          // adds gravity, and a third axis
	Wall     float64       // half the width of a square room, or 0 for open ground
	Bob      float64       // how far a body sways, at rest too
	Lifetime time.Duration // how often a player respawns, or 0 for never

	Hands  Hands         // how a player presses
	Period time.Duration // one round of [Strafe] or [Circle]
	Wobble float64       // the share by which each of their holds varies

	TickRate, SnapshotRate, FrameRate int // each a second

	NewestInputOnly bool          // the server takes one step a tick with the newest input, and skips the others
	Hold            time.Duration // how long the server keeps an input before it may run it
	Quantum         float64       // snapshots round positions to a multiple of this, unless it is 0

	Own       Own           // how a screen draws its own player
	InputLag  int           // the ticks by which prediction holds back the player's own input
	Remote    Remote        // how a screen draws the others
	Buffer    time.Duration // how far [Interpolate] stays behind the snapshots' arrival
	Smoothing time.Duration // the time constant by which a drawn position eases towards its target, or 0
	Hitch     time.Duration // how long each client hangs, once in 5 s
	Stall     time.Duration // how long the server hangs, once in 5 s
	CatchUp   bool          // whether it then runs the ticks that it missed, or skips them

	RTT       time.Duration   // everyone's round trip
	RTTs      []time.Duration // replaces it for the first players
	Asymmetry time.Duration   // how much longer p1's uplink is than half the round trip, and the downlink shorter
	Ramp      time.Duration   // how much round trips grow over the match
	Jitter    time.Duration   // uniform, to either side of each one-way delay
	Loss      float64         // the share of packets lost, each way
	Outage    time.Duration   // how long p1's link is dead, once in 5 s
	AllOut    bool            // everyone's link is dead then

	Numbers bool          // print `input` and `inputs`
	Ticks   bool          // print `tick`; `shows` is then a tick, and not a time
	Shows   Shows         // what clients print as `shows`
	Truth   Truth         // how often the server prints `truth`
	Clocks  []Clock       // the first players' clocks; the others agree with the server's
	Skip    time.Duration // how much is cut from the start of the logs
}

// Default returns two people who run about for 30 s in a game that predicts and interpolates, on a clean link of 100 ms.
func Default() Game {
	return Game{
		Players: 2, Duration: 30 * time.Second, Period: 600 * ms,
		TickRate: 60, SnapshotRate: 20, FrameRate: 60,
		Buffer: 100 * ms, RTT: 100 * ms, Numbers: true,
	}
}

// Step returns a tick or a frame, whichever is longer.
func (g Game) Step() time.Duration {
	return time.Second / time.Duration(min(g.TickRate, g.FrameRate))
}

// Body is a kind of movement.
type Body int

const (
	Instant Body = iota // at full speed or at rest
	Quake               // with acceleration and friction
	Car                 // steers, and never stops
	Grid                // hops from cell to cell
)

// Hands is a way to play.
type Hands int

const (
	Human     Hands = iota // any of eight directions or a rest, for uneven times
	StopAndGo              // right and left, with a rest of a second between
	Taps                   // the same in short taps
	Strafe                 // right and left, with no rest
	Circle                 // the eight directions in turn
)

// Own is a way to draw a screen's own player.
type Own int

const (
	Reconcile Own = iota // predicts, and replays the inputs that a snapshot lacks
	Overwrite            // predicts, but replays nothing after a snapshot
	Naive                // draws them as it draws the others
)

// Remote is a way to draw the other players.
type Remote int

const (
	Interpolate Remote = iota // between two snapshots
	Snap                      // at the newest snapshot
	Extrapolate               // ahead of it, in a straight line
	Rollback                  // ahead of it, by running their last input again
	Bridge                    // in a straight line from it, but only for the time since it came
	Ballistic                 // as Bridge, but a fall goes on gaining speed
	Hermite                   // between two snapshots, on the cubic that has their velocities
	CatmullRom                // between two snapshots, on the cubic whose velocities come from their neighbours
)

// Shows is what a client prints as `shows`.
type Shows int

const (
	NoShows     Shows = iota // nothing
	ShowsMoment              // the moment that the picture stands for
	ShowsNewest              // its newest snapshot, which is a lie on a screen that interpolates or smooths
)

// Truth is how often the server prints `truth`.
type Truth int

const (
	EachTick     Truth = iota // everyone, once a tick
	EachInput                 // one player, after each of their inputs
	EachSnapshot              // everyone, when it sends a snapshot
)

// Clock is how a client's clock differs from the server's.
type Clock struct {
	Offset time.Duration // how far it is ahead at the start
	Drift  float64       // how much faster it runs, in parts per million
}
