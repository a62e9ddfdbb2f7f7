package proxy

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

func TestACutLosesOneClientsPacketsBothWaysUntilItIsRestored(t *testing.T) {
	r := newRig(t, Config{})
	cut, spared := newEnd(t, anyPort), newEnd(t, anyPort) // both on the one player's link
	cut.send(r.Addr(), "hello")
	port := r.server.expect("hello")
	for range 2 {
		player, _ := r.SetCut(cut.Addr().String(), true)
		equal(t, "the player", player, "p1")
	}
	cut.send(r.Addr(), "lost")
	r.server.send(port, "lost")
	r.await("both losses", func(c Counts) bool { return c.Up.Lost == 1 && c.Down.Lost == 1 })
	spared.send(r.Addr(), "spared")
	r.server.expect("spared")
	clients := r.Clients()
	equal(t, "who is cut", [2]bool{clients[0].Cut, clients[1].Cut}, [2]bool{true, false})

	r.SetCut(cut.Addr().String(), false)
	cut.send(r.Addr(), "back")
	equal(t, "the port", r.server.expect("back"), port)
	r.server.send(port, "welcome")
	cut.expect("welcome")
	equal(t, "the cuts", r.stop().Cuts, 1)
}

func TestACutClientIsNotForgottenHoweverSilent(t *testing.T) {
	r := newRig(t, Config{})
	cut, other := newEnd(t, anyPort), newEnd(t, anyPort)
	for _, client := range []end{cut, other} {
		client.send(r.Addr(), "hello")
		r.server.expect("hello")
	}
	r.await("both deliveries", func(c Counts) bool { return c.Up.Delivered == 2 })
	r.SetCut(cut.Addr().String(), true)
	r.mu.Lock()
	r.epoch = r.epoch.Add(-2 * time.Hour)
	r.mu.Unlock()
	r.expire()
	if got := r.Clients(); len(got) != 1 || got[0] != (Client{Address: Address{cut.Addr().String(), "p1"}, Cut: true}) {
		t.Errorf("the clients are %+v", got)
	}
}

func TestRecentFiguresAreOfTheLastThreeSecondsAndAbsentWithoutPackets(t *testing.T) {
	ms := func(n time.Duration) link.Time { return link.Time(n * time.Millisecond) }
	var w window
	w.noteSent(ms(0), false)
	w.noteDelivered(ms(0), ms(30))
	w.noteSent(ms(1000), false)
	w.noteDelivered(ms(1000), ms(1050))
	w.noteSent(ms(1010), true)
	w.noteSent(ms(2500), true)
	const none = -1
	expect := func(now time.Duration, delay, loss float64) {
		t.Helper()
		r, got := w.recent(ms(now)), [2]float64{none, none}
		for i, figure := range []*float64{r.DelayMS, r.LossPct} {
			if figure != nil {
				got[i] = *figure
			}
		}
		equal(t, "the delay and the loss", got, [2]float64{delay, loss})
	}
	expect(2999, 40, 50)
	expect(3000, 50, 200.0/3)
	expect(4000, none, 100)
	expect(5500, none, none)
	w.noteSent(ms(7000), false) // in the place that 1,000 ms had
	w.noteSent(ms(4000), true)
	expect(7000, none, 0)
}

func TestAFullQueueCountsAsRecentLoss(t *testing.T) {
	// At one bit a second nothing leaves, and the queue takes one packet of 1 + 28 bytes.
	r := newRig(t, Config{Players: []plan.Player{player("p1", link.Config{Rate: 1, Queue: 30}, perfect)}})
	client := newEnd(t, anyPort)
	for range 4 {
		client.send(r.Addr(), "x")
	}
	r.await("the packets", func(c Counts) bool { return c.Up.Sent == 4 })
	got := r.Clients()[0].Up
	if got.DelayMS != nil || *got.LossPct != 75 {
		t.Errorf("%+v", got)
	}
}
