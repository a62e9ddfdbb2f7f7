package plan

import (
	"time"

	"github.com/netlab/netlab/lab/link"
)

// ServerMachine is the machine that runs the authority, the relay or the turn server. The zero value is a perfect one of its own.
type ServerMachine struct {
	ServerSettings
	// Changes are in order of time, and each holds until the next.
	Changes []ServerChange
	// Hitches are in order and do not overlap.
	Hitches []Period
	// Host is the player on whose machine it runs, or nil. They have no link to it, and the others' packets cross theirs.
	Host *int
}

// ServerSettings are those that an event can change.
type ServerSettings struct {
	// TickTime is how long a tick takes to compute.
	TickTime time.Duration
	// Upload is the one bottleneck that all its packets share. It has only Rate, Queue and CrossTraffic, and is none if Rate is 0.
	Upload link.Config
}

// ServerChange gives the settings from an instant, which counts from the start of the warm-up.
type ServerChange struct {
	At link.Time
	ServerSettings
}
