package cli

import (
	"fmt"
	"io"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/proxy"
	"github.com/netlab/netlab/internal/view/report"
)

// announceProxy says what clients will meet, and what of the scenario they will not.
func announceProxy(w io.Writer, addr netip.AddrPort, c proxy.Config, p *plan.Plan) {
	var names, frozen, events []string
	for _, player := range c.Players {
		names = append(names, player.Name)
		if len(player.Hitches) > 0 {
			frozen = append(frozen, player.Name)
		}
	}
	for _, e := range p.Events {
		events = append(events, fmt.Sprintf("%s at %s for %s", e.Name, units.FormatTime(p.Warmup+e.At), units.FormatTime(e.For)))
	}
	if len(frozen) > 0 {
		say(w, "warning: A hitch freezes a machine, which a proxy cannot do to a real game. Those of %s are left out.", spell.Some(frozen))
	}
	if len(p.Paths) > 0 {
		say(w, "warning: The proxy uses each player's link to the server, and none of the direct paths between players.")
	}
	if !addr.Addr().IsLoopback() {
		say(w, "warning: Any machine that can reach %s can send to the server through it.", addr)
	}
	if len(events) > 0 {
		say(w, "events, from the first packet and with the %s warm-up: %s", units.FormatTime(p.Warmup), spell.Some(events))
	}
	say(w, "relaying %s to %s; clients take the links of %s in %q; interrupt to end", addr, c.To, spell.Some(names), p.Name)
}

// showCounts keeps one line of a terminal up to date until stop is called.
func showCounts(w io.Writer, relay *proxy.Proxy) (stop func()) {
	if !isTerminal(w) {
		return func() {}
	}
	var drawer sync.WaitGroup
	done := make(chan struct{})
	drawer.Go(func() {
		const widest = 79 // a line that wraps cannot be drawn over
		for tick := time.Tick(250 * time.Millisecond); ; {
			select {
			case <-tick:
				fmt.Fprintf(w, "\r%-*.*s", widest, widest, countsLine(relay.Counts()))
			case <-done:
				fmt.Fprintf(w, "\r%s\r", strings.Repeat(" ", widest))
				return
			}
		}
	})
	return func() {
		close(done)
		drawer.Wait()
	}
}

func countsLine(c proxy.Counts) string {
	if c.Elapsed == 0 && c.Refused == 0 {
		return "waiting for the first packet"
	}
	return fmt.Sprintf("%v  clients %d  up %d (%d lost)  down %d (%d lost)  refused %d",
		c.Elapsed.Truncate(time.Second), c.Clients, c.Up.Sent, c.Up.Dropped, c.Down.Sent, c.Down.Dropped, c.Refused)
}

func proxyLines(r *proxy.Results, p *plan.Plan) []string {
	lines := []string{"No packet was relayed. Is the game's client pointed at the address of --listen?"}
	if len(r.Links) > 0 {
		lines = append(report.LinkLines(r.Links), "")
		if len(p.Events) > 0 {
			lines = append(lines, "Events are in what was measured, and not in what is set.")
		}
	}
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	add("Clients: %d, of which %d expired.", r.Clients, r.Expired)
	if e := r.TimingErrorMS; e.N > 0 {
		add("Timing error, included above: median %.3f ms, p99 %.3f ms, worst %.3f ms.", e.P50, e.P99, e.Max)
	}

	var drops []string
	drop := func(packets int64, why string) {
		if packets > 0 {
			drops = append(drops, fmt.Sprintf("%d %s", packets, why))
		}
	}
	drop(r.NoPlace, "from clients beyond --max-clients")
	drop(r.NoRoom, "with "+units.FormatSize(proxyHeldBytes)+" already on their way")
	drop(r.SendFailed, "that could not be sent ("+r.LastError+")")
	if r.SystemDropped != nil {
		drop(*r.SystemDropped, "by the system before the proxy could read them")
	}
	switch {
	case len(drops) > 0:
		add("Packets dropped at the proxy, beyond the loss above: %s.", strings.Join(drops, "; "))
	case r.SystemDropped == nil:
		add("Packets dropped at the proxy: none, but this system does not count overflows of its buffers.")
	default:
		add("Packets dropped at the proxy: none.")
	}
	if r.ServerUnreachable > 0 {
		add("Times that a packet found no server at --to: %d.", r.ServerUnreachable)
	}
	return lines
}
