package node

import "time"

// Stage is where a connection is in its life.
type Stage uint8

// The stages. A connection starts as Running or Dialling.
//
//	Dialling ──► Running ◄──► Interrupted ──► Dropped ──► Dialling
const (
	// Running has heard from the other end lately.
	Running Stage = iota
	// Interrupted has heard nothing for half of its timeout. It plays on.
	Interrupted
	// Dropped was given up. It sends nothing, and ignores what still comes.
	Dropped
	// Dialling waits to be let in, for as long as that takes.
	Dialling
)

func (s Stage) String() string {
	return [...]string{"running", "interrupted", "dropped", "dialling"}[s]
}

// Connection is one end's view of the other. It has no socket and no clock.
//
// Call Heard for each message, and then Expired once a frame. The zero value has been running since time 0, and never expires.
type Connection struct {
	// Timeout is the silence after which it is given up, or 0 for never.
	Timeout time.Duration
	stage   Stage
	heardAt Time
}

// Stage returns the stage as of the last call.
func (c *Connection) Stage() Stage { return c.stage }

// Open reports whether the connection carries the game: it is running or interrupted.
func (c *Connection) Open() bool { return c.stage == Running || c.stage == Interrupted }

// Heard takes the arrival of a message from the other end. It does not open a connection.
func (c *Connection) Heard(at Time) {
	if c.Open() {
		c.stage, c.heardAt = Running, max(c.heardAt, at)
	}
}

// Expired lets time pass, and reports whether silence has dropped the connection in this call.
func (c *Connection) Expired(now Time) bool {
	if !c.Open() || c.Timeout == 0 {
		return false
	}
	switch silence := now.Sub(c.heardAt); {
	case silence >= c.Timeout:
		c.stage = Dropped
	case silence >= c.Timeout/2:
		c.stage = Interrupted
	}
	return c.stage == Dropped
}

// Drop gives the connection up at once, as when the other end says goodbye.
func (c *Connection) Drop() { c.stage = Dropped }

// Dial starts to wait for Accept.
func (c *Connection) Dial() { c.stage = Dialling }

// Accept opens the connection. Silence counts from that instant.
func (c *Connection) Accept(at Time) { c.stage, c.heardAt = Running, at }
