package proxy

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

// A Client is one that the proxy has not forgotten.
type Client struct {
	Address
	Cut  bool   `json:"cut"`
	Up   Recent `json:"up"`
	Down Recent `json:"down"`
}

// Clients returns the present clients, in order of arrival.
func (p *Proxy) Clients() []Client {
	p.mu.Lock()
	defer p.mu.Unlock()
	now, all := p.at(time.Now()), []Client{}
	byArrival := func(a, b *client) int { return a.number - b.number }
	for _, c := range slices.SortedFunc(maps.Values(p.clients), byArrival) {
		all = append(all, Client{c.address, c.cut, c.lanes[up].window.recent(now), c.lanes[down].window.recent(now)})
	}
	return all
}

// SetCut makes one client lose every packet both ways from now on, or restores it. It returns the client's player.
// Packets that are on their way keep their fates.
func (p *Proxy) SetCut(address string, cut bool) (player string, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.clients {
		if c.address.Address != address {
			continue
		}
		if cut && !c.cut {
			p.own.Cuts++
		}
		c.cut = cut
		return c.address.Player, nil
	}
	return "", fmt.Errorf("no present client has the address %.60q", address)
}

// RestoreAll ends every cut.
func (p *Proxy) RestoreAll() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.clients {
		c.cut = false
	}
}
