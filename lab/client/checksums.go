package client

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// checksums detects a desync between two peers. Only confirmed ticks
// count, and each checksum covers all ticks so far, so a lost one hides nothing.
type checksums struct {
	events    node.Events
	hasher    world.Hasher
	history   uint64
	confirmed game.Tick
	own       []uint32 // by tick, in a ring
	claims    []claim  // each player's checksum of a tick that is not yet confirmed here
	nextSend  node.Time
}

type claim struct {
	tick     game.Tick
	checksum uint32
}

const checksumEvery = 250 * time.Millisecond

func newChecksums(m node.Machine, memory int) checksums {
	return checksums{events: m.Events, own: make([]uint32, memory), claims: make([]claim, m.World.Players)}
}

// confirm takes the next tick that ran with every real input.
func (c *checksums) confirm(t *world.Tick, s *game.State) {
	hash := c.hasher.Hash(s)
	c.history, c.confirmed = world.Chain(c.history, hash), t.Number
	c.own[int(t.Number)%len(c.own)] = uint32(c.history)
	c.events.Confirmed(t, s, hash)
	for player := range c.claims {
		c.compare(player)
	}
}

func (c *checksums) attach(m *wire.Peer, now node.Time) {
	m.Checked = 0
	if now >= c.nextSend {
		m.Checked, m.Checksum = c.confirmed, uint32(c.history)
		c.nextSend = now + node.Time(checksumEvery)
	}
}

func (c *checksums) heard(m *wire.Peer) {
	// Keep a waiting claim until it is checked. Otherwise each claim of a peer that is ahead would replace the last too soon.
	if m.Checked != 0 && c.claims[m.Player].tick == 0 {
		c.claims[m.Player] = claim{m.Checked, m.Checksum}
		c.compare(m.Player)
	}
}

func (c *checksums) forget(player int) { c.claims[player] = claim{} }

func (c *checksums) compare(player int) {
	theirs := &c.claims[player]
	if theirs.tick == 0 || theirs.tick > c.confirmed {
		return
	}
	if int(c.confirmed-theirs.tick) < len(c.own) && c.own[int(theirs.tick)%len(c.own)] != theirs.checksum {
		c.events.Disagreed(player, theirs.tick)
	}
	theirs.tick = 0
}
