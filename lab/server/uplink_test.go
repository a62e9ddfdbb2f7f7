package server

import (
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
)

// hear delivers the n-th packet of a client that sends four inputs every 40 ms.
func (u *uplink) hear(n int, transit time.Duration) {
	sent := node.TimeOf(int64(n), 25)
	packet := wire.Inputs{Packet: uint8(n % wire.PacketNumbers), Run: wire.Run{Last: world.InputNumber(4 * n)}}
	u.arrived(packet, sent+node.Time(transit), sent)
}

func (u *uplink) hearAll(first, last int, but ...int) {
	for n := first; n <= last; n++ {
		if !slices.Contains(but, n) {
			u.hear(n, 0)
		}
	}
}

func TestOnlyALoneLossCounts(t *testing.T) {
	for _, c := range []struct {
		lost []int
		want bool
	}{{nil, false}, {[]int{5}, true}, {[]int{16}, true}, {[]int{5, 8, 9}, true}, {[]int{5, 6}, false}, {[]int{5, 6, 7}, false}} {
		var u uplink
		u.hearAll(1, 40, c.lost...)
		if u.losing() != c.want || u.gap.Mean != 40*ms || u.jitter.Mean != 0 {
			t.Errorf("without %v: losing %v, gap %v, jitter %v", c.lost, u.losing(), u.gap.Mean, u.jitter.Mean)
		}
	}
}

func TestAnOutageIsNoLossThoughThePacketNumbersWrap(t *testing.T) {
	var u uplink
	u.hearAll(1, 10)
	u.hearAll(12+wire.PacketNumbers, 60)
	if u.losing() || u.gap.Mean != 40*ms {
		t.Errorf("losing %v, gap %v", u.losing(), u.gap.Mean)
	}
}

func TestAnOvertakenOrDoubledPacketIsNotLost(t *testing.T) {
	var u uplink
	u.hearAll(1, 7, 5)
	u.hear(5, 90*ms)
	u.hear(7, 20*ms)
	u.hearAll(8, 40)
	if u.losing() {
		t.Error("it counts as lost")
	}
}

// The loss of packet 5 is known four packets later, and 750 more take 30 s.
func TestALossIsRememberedFor30Seconds(t *testing.T) {
	var u uplink
	u.hearAll(1, 758, 5)
	before := u.losing()
	u.hear(759, 0)
	if !before || u.losing() {
		t.Errorf("losing is %v and then %v", before, u.losing())
	}
}

func TestJitterIsTheMeanChangeInTransit(t *testing.T) {
	var u uplink
	for n, transit := range []time.Duration{30, 40, 20, 20, 30} {
		u.hear(n+1, transit*ms)
	}
	if u.jitter.Mean != 10*ms {
		t.Errorf("jitter is %v, want 10 ms", u.jitter.Mean)
	}
}
