package engine

import (
	"fmt"

	"github.com/netlab/netlab/lab/link"
)

// This file has what lies between the server and the players' links:
//
//	a machine of its own   server ─ upload ─ player's link ─ player
//	a player's machine     server ─ upload ─ host's link ─ internet ─ player's link ─ player
//
// The upload is only on the way out. A host's own messages cross nothing.

// layUpload gives the server its bottleneck, if it ever has one.
func (m *Match) layUpload() (err error) {
	s := &m.plan.Server
	if !s.HasUpload() {
		return nil
	}
	// The links behind it must get packets in order of time, even when an event lifts the limit.
	ordered := func(c link.Config) link.Config {
		c.Ordered = true
		return c
	}
	var changes []link.Change
	for _, change := range s.Changes {
		changes = append(changes, link.Change{At: change.At, Config: ordered(change.Upload)})
	}
	random := m.random("upload")
	m.upload, err = link.New(ordered(s.Upload), random.Uint64(), changes...)
	if err != nil {
		return fmt.Errorf("the server's upload: %w", err)
	}
	return nil
}

// routeThroughHost has the others' packets cross a host's link too, and the host's own cross none.
func (m *Match) routeThroughHost(host *machine) {
	server := m.machines[len(m.plan.Players)]
	hostUp, hostDown := host.routeTo[server.id], server.routeTo[host.id]
	for _, player := range m.playerMachines() {
		up, down := player.routeTo[server.id], server.routeTo[player.id]
		m.routes[up].hops, m.routes[down].hops = []int{up, hostDown}, []int{hostUp, down}
	}
	m.routes[hostUp].hops, m.routes[hostDown].hops = nil, nil
}
