package proxy

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// skip moves the links' clock on.
func (r *rig) skip(span time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.epoch = r.epoch.Add(-span)
}

func TestAfterARebindOnlyTheNewPortReachesTheClient(t *testing.T) {
	r := newRig(t, Config{Players: []plan.Player{{Name: "p1", Rebinds: []link.Time{link.Time(time.Minute)}}}})
	client := newEnd(t, anyPort)
	client.send(r.Addr(), "one")
	old := r.server.expect("one")
	client.send(r.Addr(), "two")
	equal(t, "the port before the event", r.server.expect("two"), old)

	r.skip(time.Minute)
	r.server.send(old, "lost")
	client.send(r.Addr(), "three")
	fresh := r.server.expect("three")
	equal(t, "the port is the same", fresh == old, false)
	r.server.send(fresh, "found")
	client.expect("found")
	client.send(r.Addr(), "four")
	equal(t, "the port afterwards", r.server.expect("four"), fresh)
	equal(t, "clients", r.stop().Clients, 1)
}

func TestTheProxyPassesHeldPacketsOnInOrder(t *testing.T) {
	p := player("p1", link.Config{Hold: true}, link.Config{})
	p.Link.Up.Changes = []link.Change{{At: link.Time(300 * time.Millisecond)}}
	r := newRig(t, Config{Players: []plan.Player{p}})
	client, start := newEnd(t, anyPort), time.Now()
	const letters = "abcdefghijklmnop"
	for _, letter := range letters {
		client.send(r.Addr(), string(letter))
	}
	for _, letter := range letters {
		r.server.expect(string(letter))
		equal(t, "it came before the end", time.Since(start) < 300*time.Millisecond, false)
	}
}
