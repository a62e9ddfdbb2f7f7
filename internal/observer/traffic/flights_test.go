package traffic

import (
	"testing"
	"time"

	"github.com/netlab/netlab/lab/link"
)

func TestALinkKeepsAMessageFromTheNextPacketUntilOneArrives(t *testing.T) {
	const ms = link.Time(time.Millisecond)
	w := Watcher{routes: make([]route, 1), routeIDs: [][]int32{{0, 0}}}
	// A packet leaves every 50 ms and takes 30. Those at 100 and 150 ms are lost, and so is the last.
	for at := 0 * ms; at <= 250*ms; at += 50 * ms {
		fate := link.Fate{Arrival: at + 30*ms}
		if at == 100*ms || at == 150*ms || at == 250*ms {
			fate = link.Fate{Drop: link.Lost}
		}
		w.routes[0].keepFlight(at, fate)
	}
	for ready, want := range map[link.Time]link.Time{10 * ms: 30 * ms, 60 * ms: 130 * ms, 150 * ms: 80 * ms, 151 * ms: 30 * ms, 201 * ms: 0} {
		if got, _ := w.flight([]hop{{0, 1}}, ready); got != time.Duration(want) {
			t.Errorf("a message that was ready at %v took %v, want %v", time.Duration(ready), got, time.Duration(want))
		}
	}
}
