package server

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
)

// uplink is what a client's packets show of their link. The zero value is ready.
type uplink struct {
	// hold is the longest that input_rate keeps a packet back.
	hold time.Duration
	// gap is the time from one packet to the next, lost ones included, and jitter how much their transit changes.
	gap, jitter node.Average
	// transit is the last packet's, plus an unknown difference between the clocks.
	transit time.Duration

	// newest is the packet that left last, of those that came.
	newest   wire.Inputs
	newestAt node.Time
	// missing has bit n set if the n-th packet before the newest has not come.
	missing     uint32
	losingUntil node.Time
}

const (
	uplinkMemory = 2 * time.Second
	// lossMemory outlasts the wait between losses at half a percent of 30 packets a second.
	lossMemory = 30 * time.Second
	// A longer silence is an outage or a hitch, which says nothing of the packets to come.
	longestSilence = 250 * time.Millisecond
	mostJitter     = 100 * time.Millisecond
	// A missing packet counts as lost, and not as overtaken, once this many later ones have been sent.
	overtakers = 4
)

// arrived takes a packet. sentAt is by the client's ticks.
func (u *uplink) arrived(packet wire.Inputs, at, sentAt node.Time) {
	transit := at.Sub(sentAt)
	if u.newest.Last == 0 {
		u.newest, u.newestAt, u.transit = packet, at, transit
		return
	}
	if packet.Last > u.newest.Last {
		u.advance(packet, at)
	} else {
		u.missing &^= u.bitOf(packet)
	}
	u.jitter.Add(min((transit-u.transit).Abs(), mostJitter), u.memory())
	u.transit = transit
}

// bitOf returns the place in missing of a packet that is not newer than the newest.
func (u *uplink) bitOf(packet wire.Inputs) uint32 {
	return 1 << ((u.newest.Packet - packet.Packet) % wire.PacketNumbers)
}

// hasHeard reports whether a packet is a duplicate, which must not weigh twice in the averages.
func (u *uplink) hasHeard(packet wire.Inputs) bool {
	return packet.Last <= u.newest.Last && u.missing&u.bitOf(packet) == 0
}

// advance takes a packet that left after all the others.
func (u *uplink) advance(packet wire.Inputs, at node.Time) {
	sent := (packet.Packet - u.newest.Packet) % wire.PacketNumbers
	silence := at.Sub(u.newestAt)
	u.newest, u.newestAt = packet, at
	if sent == 0 || silence > longestSilence+2*u.hold { // two holds, if one packet was lost
		u.missing = 0
		return
	}
	u.gap.Add(silence/time.Duration(sent), u.memory())
	u.missing = u.missing<<sent | (1<<sent - 2)
	// Only a lone loss counts, since room for one packet is little help against a run of them.
	lone := u.missing &^ (u.missing << 1) &^ (u.missing >> 1)
	if lone>>overtakers&(1<<sent-1) != 0 {
		u.losingUntil = at + node.Time(lossMemory)
	}
}

// memory returns how many packets come in uplinkMemory.
func (u *uplink) memory() int { return int(uplinkMemory / max(u.gap.Mean, time.Millisecond)) }

// losing reports whether a packet was lost lately.
func (u *uplink) losing() bool { return u.newestAt < u.losingUntil }
