package proxy

import (
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

var perfect link.Config

func TestPacketsOfAnySizeCrossWholeAndNeverEarly(t *testing.T) {
	r := newRig(t, Config{Players: []plan.Player{player("p1", link.Config{Delay: 30 * time.Millisecond}, link.Config{Delay: 10 * time.Millisecond})}})
	client := newEnd(t, anyPort)
	for _, text := range []string{"", "hello", strings.Repeat("0123456789", 900)} {
		start := time.Now()
		client.send(r.Addr(), text)
		r.server.send(r.server.expect(text), text+"!")
		equal(t, "the reply's sender", client.expect(text+"!"), r.Addr())
		if took := time.Since(start); took < 40*time.Millisecond {
			t.Errorf("a round trip of 40ms took %v", took)
		}
	}
	results := r.stop()
	for way, ms := range []float64{30, 10} {
		// The delay that was measured is the link's and the timing error, to the rounding of each.
		l := results.Links[way]
		if l.Delivered != 3 || l.Configured.DelayMS != ms || l.DelayMS.Min < ms || l.DelayMS.Max > ms+results.TimingErrorMS.Max+0.002 {
			t.Errorf("a link of %g ms with an error of %+v: %+v", ms, results.TimingErrorMS, l)
		}
	}
}

func TestClientsTakeThePlayersLinksInTurnAndHearOnlyTheirOwnReplies(t *testing.T) {
	r := newRig(t, Config{Players: []plan.Player{player("once", perfect, perfect), player("twice", perfect, link.Config{Duplicate: 1})}})
	ports := map[netip.AddrPort]bool{}
	for i, copies := range []int{1, 2, 1} {
		client, name := newEnd(t, anyPort), strconv.Itoa(i)
		client.send(r.Addr(), name)
		from := r.server.expect(name)
		ports[from] = true
		r.server.send(from, name)
		for range copies {
			client.expect(name)
		}
	}
	equal(t, "ports that the server saw", len(ports), 3)
	links := r.stop().Links
	equal(t, "the first link", links[0].From+" "+links[0].To, "once server")
	equal(t, "its packets", links[0].Sent, 2)
	equal(t, "the last link", links[3].From+" "+links[3].To, "server twice")
	equal(t, "its packets, copies and deliveries", [3]int64{links[3].Sent, links[3].Duplicated, links[3].Delivered}, [3]int64{1, 1, 2})
}

func TestOnlyTheServerIsHeardOnAClientsSocket(t *testing.T) {
	r := newRig(t, Config{})
	client := newEnd(t, anyPort)
	client.send(r.Addr(), "hello")
	upstream := r.server.expect("hello")
	newEnd(t, anyPort).send(upstream, "from elsewhere")
	r.server.send(upstream, "from the server")
	client.expect("from the server")
}

func TestLossAndReorderingAreCountedAsTheServerSawThem(t *testing.T) {
	rough := link.Config{Delay: 20 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.3}
	r := newRig(t, Config{Players: []plan.Player{player("p1", rough, perfect)}})
	const sent = 200
	client := newEnd(t, anyPort)
	for i := range sent {
		client.send(r.Addr(), strconv.Itoa(i))
	}
	r.await("all packets", func(c Counts) bool { return c.Up.Sent == sent })
	var arrived, overtaken int64
	for newest := 0; arrived < sent-r.Counts().Up.Lost; arrived++ {
		i, _ := strconv.Atoi(string(r.server.next().Payload))
		if i < newest {
			overtaken++
		}
		newest = max(newest, i)
	}
	if arrived < 114 || arrived > 166 || overtaken == 0 { // 140, and four standard deviations
		t.Errorf("%d arrived, %d of them overtaken", arrived, overtaken)
	}
	l := r.stop().Links[up]
	equal(t, "delivered, lost, reordered and in flight", [4]int64{l.Delivered, l.Lost, l.Reordered, l.InFlight}, [4]int64{arrived, sent - arrived, overtaken, 0})
}

func TestHeadersCountTowardARate(t *testing.T) {
	// At one bit a second nothing leaves. The queue takes three packets of 72 + 28 bytes, and would take five of 72.
	r := newRig(t, Config{Players: []plan.Player{player("p1", link.Config{Rate: 1, Queue: 399}, perfect)}})
	client := newEnd(t, anyPort)
	for range 5 {
		client.send(r.Addr(), strings.Repeat("x", 72))
	}
	r.await("all packets", func(c Counts) bool { return c.Up.Sent == 5 })
	l := r.stop().Links[up]
	equal(t, "in flight and overflowed", [2]int64{l.InFlight, l.Overflowed}, [2]int64{3, 2})
}

func TestEventsCountFromTheFirstPacketOfAnyClient(t *testing.T) {
	const change = 50 * time.Millisecond
	p := player("p1", link.Config{Delay: time.Hour}, perfect)
	p.Link.Up.Changes = []link.Change{{At: link.Time(change)}}
	r := newRig(t, Config{Players: []plan.Player{p}})
	time.Sleep(2 * change)
	newEnd(t, anyPort).send(r.Addr(), "before")
	r.await("the change", func(c Counts) bool { return c.Elapsed > change })
	// This must also wake a sender that is asleep for an hour.
	newEnd(t, anyPort).send(r.Addr(), "after")
	r.server.expect("after")
	equal(t, "in flight", r.stop().Links[up].InFlight, 1)
}

func TestAClientTooManyIsRefusedAndTheOthersPlayOn(t *testing.T) {
	r := newRig(t, Config{MaxClients: 1})
	first, second := newEnd(t, anyPort), newEnd(t, anyPort)
	first.send(r.Addr(), "first")
	r.server.expect("first")
	second.send(r.Addr(), "second")
	r.await("a refusal", func(c Counts) bool { return c.Refused == 1 })
	first.send(r.Addr(), "again")
	r.server.expect("again")
	equal(t, "refused", r.stop().NoPlace, 1)
}

func TestAnIdleClientLeavesItsPlaceOnceItsPacketsAreOut(t *testing.T) {
	slow := player("p1", link.Config{Delay: 100 * time.Millisecond}, perfect)
	r := newRig(t, Config{Players: []plan.Player{slow}, MaxClients: 1, Idle: 10 * time.Millisecond})
	for _, text := range []string{"first", "second"} {
		newEnd(t, anyPort).send(r.Addr(), text)
		r.server.expect(text)
		r.await("the client expire", func(c Counts) bool { return c.Clients == 0 })
	}
	results := r.stop()
	equal(t, "clients and expired", [2]int{results.Clients, results.Expired}, [2]int{2, 2})
}

func TestPacketsPastTheMemoryLimitAreRefusedAndNotBlamedOnTheLink(t *testing.T) {
	r := newRig(t, Config{Players: []plan.Player{player("p1", link.Config{Delay: time.Hour}, perfect)}, MaxHeld: 3500})
	client := newEnd(t, anyPort)
	for range 10 {
		client.send(r.Addr(), strings.Repeat("x", 1000))
	}
	r.await("all packets", func(c Counts) bool { return c.Up.Sent+c.Refused == 10 })
	results := r.stop()
	equal(t, "held, lost and refused", [3]int64{results.Links[up].InFlight, results.Links[up].Lost, results.NoRoom}, [3]int64{3, 0, 7})
}

func TestAServerThatRestartsIsReachedAgain(t *testing.T) {
	r := newRig(t, Config{})
	client, addr := newEnd(t, anyPort), r.server.Addr()
	client.send(r.Addr(), "before")
	upstream := r.server.expect("before")

	r.server.Close()
	for range 5 {
		client.send(r.Addr(), "unheard")
	}
	r.await("them go out", func(Counts) bool { l := r.Results().Links[up]; return l.Sent == 6 && l.InFlight == 0 })

	server := newEnd(t, addr)
	client.send(r.Addr(), "after")
	equal(t, "the client's address at the server", server.expect("after"), upstream)
	server.send(upstream, "welcome back")
	client.expect("welcome back")
	if results := r.stop(); results.SendFailed > 0 || results.ServerUnreachable == 0 {
		t.Errorf("%+v", results.Own)
	}
}
