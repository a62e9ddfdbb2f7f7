package plan

import (
	"cmp"
	"slices"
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

// HasUpload reports whether the upload is ever a bottleneck.
func (s *ServerMachine) HasUpload() bool {
	return s.Upload.Rate > 0 || slices.ContainsFunc(s.Changes, func(c ServerChange) bool { return c.Upload.Rate > 0 })
}

// HasTickTime reports whether a tick ever takes time.
func (s *ServerMachine) HasTickTime() bool {
	return s.TickTime > 0 || slices.ContainsFunc(s.Changes, func(c ServerChange) bool { return c.TickTime > 0 })
}

// ServerHitches returns the server's own hitches and its host's, in order of their starts. They may overlap.
func (p *Plan) ServerHitches() []Period {
	hitches := slices.Clone(p.Server.Hitches)
	if host := p.Server.Host; host != nil {
		hitches = append(hitches, p.Players[*host].Hitches...)
	}
	slices.SortStableFunc(hitches, func(a, b Period) int { return cmp.Compare(a.From, b.From) })
	return hitches
}

// HostOf returns the player whose machine serves a variant's match, if any does.
func (p *Plan) HostOf(v Variant) (player int, hosted bool) {
	if p.Server.Host != nil {
		return *p.Server.Host, true
	}
	return 0, v.Hosted()
}
