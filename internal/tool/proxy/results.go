package proxy

import (
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/match"
)

// Results is what a proxy did.
type Results struct {
	Format int `json:"format"`
	// Links has both directions of each player whose link a client took.
	Links []match.Link `json:"links"`
	// TimingErrorMS is how long after it was due each packet had been taken by the system.
	TimingErrorMS match.Spread `json:"timing_error_ms"`
	Own
}

// Own counts what happened at the proxy, and is no part of any link.
type Own struct {
	Clients int `json:"clients"`
	Expired int `json:"clients_expired"`
	// NoPlace and NoRoom are the packets refused at MaxClients and at MaxHeld.
	NoPlace int64 `json:"refused_clients_full"`
	NoRoom  int64 `json:"refused_memory_full"`
	// SendFailed is the packets that the system would not take, the last of them for LastError.
	SendFailed int64  `json:"send_failed"`
	LastError  string `json:"last_error,omitempty"`
	// SystemDropped is the packets dropped before the proxy read them, or nil where the system does not tell.
	SystemDropped *int64 `json:"system_dropped"`
	// ServerUnreachable is how often the system said that a packet found no server.
	ServerUnreachable int64 `json:"server_unreachable"`
}

func (p *Proxy) results() *Results {
	const msPerSample = 1e-3
	p.mu.Lock()
	defer p.mu.Unlock()
	r := &Results{Format: 1, Links: []match.Link{}, Own: p.own}
	var late metric.Stat
	for i, player := range p.config.Players[:min(p.own.Clients, len(p.config.Players))] {
		ends := [2]string{player.Name, plan.Server}
		for way, s := range schedulesOf(player) {
			t := &p.tallies[i][way]
			late.Merge(&t.late)
			r.Links = append(r.Links, match.Link{
				From: ends[way], To: ends[1-way], Configured: match.Configured(metric.Describe(s.Base)),
				Sent: t.sent, Duplicated: t.duplicated, Delivered: t.delay.N, Lost: t.lost, Overflowed: t.overflowed,
				InFlight:  t.sent + t.duplicated - t.delay.N - t.lost - t.overflowed - t.failed,
				Reordered: t.reordered, DelayMS: match.Spread(t.delay.Summary(msPerSample)),
			})
		}
	}
	r.TimingErrorMS = match.Spread(late.Summary(msPerSample))
	return r
}

// Counts is a glance at a running proxy.
type Counts struct {
	// Elapsed is the time on the links' clock.
	Elapsed time.Duration
	// Clients is those not yet forgotten.
	Clients  int
	Up, Down Flow
	// Refused is the packets that the proxy dropped for reasons of its own.
	Refused int64
}

// Flow counts the packets put on the links in one direction, and those that the links dropped.
type Flow struct{ Sent, Dropped int64 }

// Counts may be called at any time.
func (p *Proxy) Counts() Counts {
	p.mu.Lock()
	defer p.mu.Unlock()
	c := Counts{Clients: len(p.clients), Refused: p.own.NoPlace + p.own.NoRoom + p.own.SendFailed}
	if !p.epoch.IsZero() {
		c.Elapsed = time.Since(p.epoch)
	}
	for i := range p.tallies {
		for way, flow := range []*Flow{&c.Up, &c.Down} {
			t := &p.tallies[i][way]
			flow.Sent += t.sent
			flow.Dropped += t.lost + t.overflowed
		}
	}
	return c
}
