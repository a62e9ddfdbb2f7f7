package proxy

import (
	"time"

	"github.com/netlab/netlab/internal/tool/proxy/socket"
)

// rebindsOf returns how often a client's port should have changed by an instant.
func (p *Proxy) rebindsOf(c *client, at time.Time) int {
	if p.epoch.IsZero() {
		return 0
	}
	return c.player.RebindsBy(p.at(at))
}

// bind gives a client a new port towards the server. The old one is closed only afterwards, so the two differ.
func (p *Proxy) bind(c *client) error {
	conn, err := dial(p.config.To)
	if err != nil {
		return err
	}
	if c.upstream != nil {
		p.retire(c.upstream)
	}
	upstream, rebinds := socket.New(conn), p.rebindsOf(c, time.Now())
	upstream.AskForRefusals()
	c.upstream, c.rebinds = upstream, rebinds
	p.readers.Go(func() {
		p.read(upstream, func(d socket.Datagram) {
			// A router that has forgotten a port passes on nothing that is sent to it.
			if p.rebindsOf(c, d.Arrived) <= rebinds {
				p.enter(&c.lanes[down], d)
			}
		})
	})
	return nil
}

// toServer sends a client's packet from the port that it has now.
func (p *Proxy) toServer(c *client, payload []byte) error {
	if err := p.rebindIfDue(c); err != nil {
		return err
	}
	_, err := c.upstream.Write(payload)
	if err == nil {
		return nil
	}
	// A write may fail only to report that an earlier packet found no server, so try again.
	_, err = c.upstream.Write(payload)
	if err == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.own.ServerUnreachable++
	}
	return err
}

func (p *Proxy) rebindIfDue(c *client) error {
	if c.player.Rebinds == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.rebindsOf(c, time.Now()) == c.rebinds {
		return nil
	}
	return p.bind(c)
}
