package client

import (
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
)

func TestARoundTripLeavesOutTheTimeThatThePingWasHeld(t *testing.T) {
	const ms, tick = node.Time(time.Millisecond), 20 * time.Millisecond
	a, b := newPings(0, 2, tick, tick), newPings(1, 2, tick, tick)
	// b's clock is 5 s ahead. The ping takes 30 ms, is held for 12, and comes back in 40.
	b.heard(&wire.Peer{Player: 0, Ping: wire.StampOf(100 * ms)}, 5130*ms)
	a.heard(&wire.Peer{Player: 1, Echoes: b.echo(nil, 0, 5142*ms)}, 182*ms)
	if got := a.trips[1].Mean; got != 70*time.Millisecond {
		t.Errorf("the round trip is %v, want 70ms", got)
	}
	if again := b.echo(nil, 0, 5162*ms); again != nil {
		t.Errorf("the ping was echoed twice: %v", again)
	}
}

func TestEchoesGoToTheOthersInTurn(t *testing.T) {
	const tick = 50 * time.Millisecond // two packets in 100 ms must serve three others
	p := newPings(1, 4, tick, tick)
	var got []int
	for range 3 {
		for _, player := range []int{0, 2, 3} {
			p.heard(&wire.Peer{Player: player}, 0)
		}
		for _, echo := range p.echoInTurn(nil, 0) {
			got = append(got, echo.Player)
		}
	}
	if want := []int{2, 3, 0, 2, 3, 0}; !slices.Equal(got, want) {
		t.Errorf("echoed %v, want %v", got, want)
	}
}

func TestTheSlowOneWayTime(t *testing.T) {
	for name, c := range map[string]struct {
		trips []time.Duration // ms
		want  time.Duration   // µs
	}{
		"steady is half":                  {[]time.Duration{80, 80, 80}, 40_000},
		"jitter adds one and a half":      {[]time.Duration{76, 84, 76, 84}, 40_000 + 12_000},
		"two slow trips count in full":    {append(slices.Repeat([]time.Duration{40}, 30), 400, 400), 200_000},
		"a leap adds only a tick's worth": {[]time.Duration{40, 400}, 110_000 + 30_000},
	} {
		var r roundTrip
		for _, trip := range c.trips {
			r.add(trip*time.Millisecond, 20*time.Millisecond)
		}
		if got := r.slowOneWay().Round(time.Microsecond); got != c.want*time.Microsecond {
			t.Errorf("%s: %v, want %v", name, got, c.want*time.Microsecond)
		}
	}
}
