package traffic

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

const ms = time.Millisecond

var (
	served  = plan.Variant{Model: plan.Program}
	hosted  = plan.Variant{Model: plan.Program, Real: &plan.RealGame{Host: []string{"game"}}}
	relayed = plan.Variant{Model: plan.PeerProgram}
	direct  = plan.Variant{Model: plan.PeerProgram, Direct: true}
)

// watch sends a packet on each route every 10 ms for two seconds. The links of a, b and c take 10, 20 and 40 ms up, and
// a millisecond more down. A direct one takes as long as its sender's does up. One route loses all from 1 s to 1.5 s.
func watch(v plan.Variant, lossy hop) *Watcher {
	const hub = 3
	var now link.Time
	v.TickRate = 60
	p := &plan.Plan{Duration: 2 * time.Second, Players: []plan.Player{{Name: "a"}, {Name: "b"}, {Name: "c"}}}
	w := NewOpaque(Config{Recorder: tally.NewRecorder(hub, 0, p.Duration, 1), Plan: p, Variant: v, Clock: &now})
	for from := range hub {
		up := 10 * ms << from
		for to := range hub {
			if v.Direct && to != from {
				w.AddRoute(from, to, up)
			}
		}
		if !v.Direct {
			w.AddRoute(from, hub, up)
			w.AddRoute(hub, from, up+ms)
		}
	}
	for ; now < link.Time(p.Duration); now = now.Add(10 * ms) {
		for id, r := range w.routes {
			fate := link.Fate{Arrival: now.Add(r.faults.usual)}
			if (hop{r.from, r.to}) == lossy && now >= link.Time(1000*ms) && now < link.Time(1500*ms) {
				fate = link.Fate{Drop: link.Lost}
			}
			w.Sent(id, 10, fate, &node.Label{Form: node.Data})
		}
	}
	w.Finish()
	return w
}

func TestEachShapeOfGameCrossesItsOwnLinks(t *testing.T) {
	for name, c := range map[string]struct {
		variant plan.Variant
		trips   []int64
		// flights has the way up and the way down, from a to a, a to c, c to a, b to c, and b to b.
		flights []time.Duration
	}{
		"a server": {served, []int64{21, 41, 81}, []time.Duration{10, 11, 10, 41, 40, 11, 20, 41, 20, 21}},
		"a host":   {hosted, []int64{0, 21 + 41, 21 + 81}, []time.Duration{0, 0, 0, 10 + 41, 40 + 11, 0, 20 + 11, 10 + 41, 20 + 11, 10 + 21}},
		"a relay":  {relayed, []int64{21 + 81, 41 + 81, 81 + 41}, []time.Duration{0, 0, 10, 41, 40, 11, 20, 41, 0, 0}},
		"direct":   {direct, []int64{10 + 40, 20 + 40, 40 + 20}, []time.Duration{0, 0, 10, 0, 40, 0, 20, 0, 0, 0}},
	} {
		w := watch(c.variant, hop{})
		var trips []int64
		for _, stats := range w.Recorder.Players {
			trips = append(trips, stats[metric.RTT].Sum/1000)
		}
		var flights []time.Duration
		for _, press := range []hop{{0, 0}, {0, 2}, {2, 0}, {1, 2}, {1, 1}} {
			up, down := w.Flights(press.from, press.to, link.Time(100*ms), link.Time(200*ms))
			flights = append(flights, up/ms, down/ms)
		}
		if !slices.Equal(trips, c.trips) || !slices.Equal(flights, c.flights) {
			t.Errorf("%s: the round trips are %d and the flights %d, want %d and %d", name, trips, flights, c.trips, c.flights)
		}
	}
	if host := watch(hosted, hop{}).Recorder.Players[0][metric.RTT]; host.N != 0 {
		t.Errorf("the host has a round trip of %g µs, want none", host.Mean())
	}
}

func TestAnOutageIsBlamedOnlyWhereTheGameWaitsForThatLink(t *testing.T) {
	const nothing = "no one packet"
	for name, c := range map[string]struct {
		variant plan.Variant
		lossy   hop
		want    string
	}{
		"a's uplink, with a server":      {served, hop{0, 3}, "from a to server"},
		"a's downlink, with a server":    {served, hop{3, 0}, nothing},
		"the host's uplink":              {hosted, hop{0, 3}, "from a to internet"},
		"the host's downlink":            {hosted, hop{3, 0}, "from internet to a"},
		"another client's downlink":      {hosted, hop{3, 1}, nothing},
		"another peer's downlink":        {relayed, hop{3, 0}, "from server to a"},
		"a link between two other peers": {direct, hop{0, 1}, "from a to b"},
	} {
		why := watch(c.variant, c.lossy).WhyFrozen(2, link.Time(1100*ms), link.Time(1600*ms), false)
		if !strings.Contains(why.Text, c.want) {
			t.Errorf("%s: c's screen froze because %s, want %q", name, why.Text, c.want)
		}
	}
	why := watch(hosted, hop{3, 0}).WhyDelayed(0, 0, link.Time(1100*ms), link.Time(1200*ms))
	if why.Packets != nil {
		t.Errorf("the host's own press was late because %s, but it crosses no link", why.Text)
	}
}
