package proxy

import (
	"net/netip"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

func TestAnOutageLiesOverEventsAndLeavesThemInPlace(t *testing.T) {
	usual, slow := link.Config{Delay: 1, Loss: 0.1, Burst: time.Second}, link.Config{Delay: 2}
	s := plan.Schedule{Base: usual, Changes: []link.Change{{At: 10, Config: slow}, {At: 20, Config: usual}, {At: 30, Config: slow}, {At: 40, Config: usual}}}
	want := []link.Change{
		{At: 15, Config: link.Config{Delay: 2, Loss: 1}}, {At: 20, Config: link.Config{Delay: 1, Loss: 1}}, {At: 30, Config: link.Config{Delay: 2, Loss: 1}},
		{At: 35, Config: slow}, {At: 40, Config: usual},
	}
	if got := changesFrom(s, 15, 35); !slices.Equal(got, want) {
		t.Errorf("%+v", got)
	}
}

func TestAChangeOfDelayKeepsTheQueue(t *testing.T) {
	// At one bit a second nothing leaves, and the queue takes three packets of 72 + 28 bytes.
	narrow := link.Config{Rate: 1, Queue: 399}
	r := newRig(t, Config{Players: []plan.Player{player("p1", narrow, perfect)}})
	client := newEnd(t, anyPort)
	for i := range int64(5) {
		client.send(r.Addr(), strings.Repeat("x", 72))
		r.await("the packet", func(c Counts) bool { return c.Up.Sent == i+1 })
		narrow.Delay += time.Millisecond
		r.SetLinks(map[int]plan.Link{0: player("", narrow, perfect).Link})
	}
	equal(t, "the flow", r.Counts().Up, Flow{Sent: 5, Overflowed: 2})
	equal(t, "the delay as set", r.stop().Links[up].Configured.DelayMS, 5)
}

func TestAnOutageStrikesAClientThatComesLaterAndOutlastsAChange(t *testing.T) {
	r := newRig(t, Config{Players: []plan.Player{{Name: "p1"}, {Name: "p2"}}})
	first, second := newEnd(t, anyPort), newEnd(t, anyPort)
	r.CauseOutage([]int{0}, time.Hour)
	r.SetLinks(map[int]plan.Link{0: {}})
	first.send(r.Addr(), "lost")
	r.await("the loss", func(c Counts) bool { return c.Up.Lost == 1 })
	second.send(r.Addr(), "spared")
	r.server.expect("spared")

	r.CauseOutage([]int{0}, time.Millisecond)
	r.await("its end", func(Counts) bool { return !r.InOutage(0) })
	time.Sleep(time.Millisecond) // the kernel's stamps are on another clock
	first.send(r.Addr(), "back")
	r.server.expect("back")
	want := []Address{{first.Addr().String(), "p1"}, {second.Addr().String(), "p2"}}
	if got := r.stop().Addresses; !slices.Equal(got, want) {
		t.Errorf("the clients are %v, want %v", got, want)
	}
}

func TestRatesAreThoseOfOneClientWhileItSends(t *testing.T) {
	var shared tally
	for _, start := range []time.Duration{0, 3 * time.Millisecond, time.Hour} {
		l := lane{tally: &shared}
		for i := range 30 {
			l.entered = link.Time(start + time.Duration(i)*20*time.Millisecond)
			l.count(125)
			if kbps, _ := shared.rates(); shared.sent <= 5 && kbps != nil {
				t.Errorf("%d packets gave a rate", shared.sent)
			}
		}
	}
	kbps, pps := shared.rates()
	equal(t, "kbit/s and packets a second", [2]float64{*kbps, *pps}, [2]float64{50, 50})
}

func TestOnAWildcardAReplyLeavesFromWhereTheClientSent(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has all of 127.0.0.0/8")
	}
	for _, wildcard := range []string{"0.0.0.0:0", "[::]:0"} {
		t.Run(wildcard, func(t *testing.T) {
			r := newRig(t, Config{Listen: netip.MustParseAddrPort(wildcard)})
			client := newEnd(t, anyPort)
			for _, host := range []string{"127.0.0.2", "127.0.0.1", "127.0.0.3"} {
				to := netip.AddrPortFrom(netip.MustParseAddr(host), r.Addr().Port())
				client.send(to, "ping")
				r.server.send(r.server.expect("ping"), "pong")
				equal(t, "the reply's source", client.expect("pong"), to)
			}
			equal(t, "the client", r.stop().Addresses[0].Address, client.Addr().String())
		})
	}
}

func TestOverTCPAChangeAppliesAndAnOutageBecomesWaiting(t *testing.T) {
	r, listener := newTCPRig(t, Config{})
	client, server := r.opened(r.dialTCP()), r.opened(listener.AcceptTCP())
	takesAtLeast := func(least time.Duration, change func()) {
		start := time.Now()
		change()
		client.Write([]byte{1})
		if _, err := server.Read(make([]byte, 1)); err != nil || time.Since(start) < least {
			t.Errorf("a byte took %v, want %v: %v", time.Since(start), least, err)
		}
	}
	takesAtLeast(200*time.Millisecond, func() { r.CauseOutage([]int{0}, 200*time.Millisecond) })
	slow := player("", link.Config{Delay: 300 * time.Millisecond}, perfect)
	takesAtLeast(300*time.Millisecond, func() { r.SetLinks(map[int]plan.Link{0: slow.Link}) })
	equal(t, "the client", r.Results().Addresses[0].Address, client.LocalAddr().String())
}
