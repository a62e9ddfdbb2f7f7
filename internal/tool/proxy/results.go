package proxy

import (
	"math"
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// Results is what a proxy did.
type Results struct {
	Format int `json:"format"`
	// Links has both directions of each player whose link a client took.
	Links []Link `json:"links"`
	// TimingErrorMS is how long after it was due each packet had been taken by the system.
	TimingErrorMS result.Spread `json:"timing_error_ms"`
	Own
}

// Link is one direction of one player's link. It is configured as it was last set.
type Link struct {
	result.Link
	// Kbps and PPS are what one client put on the link, with headers, between its first packet and its last.
	// They are nil until packets span leastSpan.
	Kbps *float64 `json:"kbps"`
	PPS  *float64 `json:"pps"`
}

// leastSpan keeps a lone burst of packets from passing for a rate.
const leastSpan = 100 * time.Millisecond

func (t *tally) rates() (kbps, pps *float64) {
	if t.pacedSpan < leastSpan {
		return nil, nil
	}
	perSecond := func(amount float64) *float64 { return new(math.Round(amount/t.pacedSpan.Seconds()*1000) / 1000) }
	return perSecond(float64(t.pacedBytes) * 8 / 1000), perSecond(float64(t.paced))
}

// MatchLinks returns the links as a match's results have them.
func (r *Results) MatchLinks() (links []result.Link) {
	for _, l := range r.Links {
		links = append(links, l.Link)
	}
	return links
}

// Address is where a client sends from, and the player whose link it took.
type Address struct {
	Address string `json:"address"`
	Player  string `json:"player"`
}

const maxAddresses = 4096

// Own counts what happened at the proxy, and is no part of any link.
type Own struct {
	Clients int `json:"clients"`
	Expired int `json:"clients_expired"`
	// Addresses has the first maxAddresses clients, in order of arrival.
	Addresses []Address `json:"client_addresses"`
	// LinkChanges counts the calls of SetLinks, Outages those of CauseOutage, and Cuts the times that a client was cut.
	LinkChanges int `json:"link_changes"`
	Outages     int `json:"outages"`
	Cuts        int `json:"cuts"`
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

// Results may be called at any time.
func (p *Proxy) Results() *Results {
	const msPerSample = 1e-3
	p.mu.Lock()
	defer p.mu.Unlock()
	r := &Results{Format: 1, Links: []Link{}, Own: p.own}
	r.Addresses = append([]Address{}, r.Addresses...)
	if !p.stopped && !p.config.TCP {
		r.SystemDropped = withDrops(r.SystemDropped, p.front)
		for _, c := range p.clients {
			r.SystemDropped = withDrops(r.SystemDropped, c.upstream)
		}
	}
	var late metric.Stat
	for i, player := range p.config.Players[:min(p.own.Clients, len(p.config.Players))] {
		ends := [2]string{player.Name, plan.Server}
		for way, s := range p.settings[i] {
			t := &p.tallies[i][way]
			late.Merge(&t.late)
			l := Link{Link: result.Link{
				From: ends[way], To: ends[1-way], Configured: result.Configured(metric.Describe(s.Base)),
				Sent: t.sent, Duplicated: t.duplicated, Delivered: t.delay.N, Lost: t.lost, Overflowed: t.overflowed,
				InFlight:  t.sent + t.duplicated - t.delay.N - t.lost - t.overflowed - t.failed,
				Reordered: t.reordered, DelayMS: result.Spread(t.delay.Summary(msPerSample)),
			}}
			l.Kbps, l.PPS = t.rates()
			r.Links = append(r.Links, l)
		}
	}
	r.TimingErrorMS = result.Spread(late.Summary(msPerSample))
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
	// ServerUnreachable is as in Own.
	ServerUnreachable int64
}

// Flow counts the packets put on the links in one direction, and what became of them.
type Flow struct{ Sent, Delivered, Lost, Overflowed int64 }

// Counts may be called at any time.
func (p *Proxy) Counts() Counts {
	p.mu.Lock()
	defer p.mu.Unlock()
	c := Counts{Clients: len(p.clients), Refused: p.own.NoPlace + p.own.NoRoom + p.own.SendFailed, ServerUnreachable: p.own.ServerUnreachable}
	if !p.epoch.IsZero() {
		c.Elapsed = time.Since(p.epoch)
	}
	for i := range p.tallies {
		for way, flow := range []*Flow{&c.Up, &c.Down} {
			t := &p.tallies[i][way]
			flow.Sent += t.sent
			flow.Delivered += t.delay.N
			flow.Lost += t.lost
			flow.Overflowed += t.overflowed
		}
	}
	return c
}
