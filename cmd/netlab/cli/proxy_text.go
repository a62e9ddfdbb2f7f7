package cli

import (
	"fmt"
	"io"
	"net/netip"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/proxy"
	"github.com/netlab/netlab/internal/view/links"
)

// announceProxy says what clients will meet, and what of the scenario they will not.
func announceProxy(w io.Writer, addr netip.AddrPort, c proxy.Config, p *plan.Plan, scenarioNamed bool) {
	var names, frozen, events []string
	for _, player := range c.Players {
		names = append(names, player.Name)
		if len(player.Hitches) > 0 {
			frozen = append(frozen, player.Name)
		}
	}
	for _, e := range p.Events {
		text := fmt.Sprintf("%s at %s", e.Name, units.FormatTime(p.Warmup+e.At))
		if e.For > 0 {
			text += " for " + units.FormatTime(e.For)
		}
		if e.Random {
			text += ", then at random every " + units.FormatTime(e.Every) + " on average"
		} else if e.Every > 0 {
			text += " every " + units.FormatTime(e.Every)
		}
		events = append(events, text)
	}
	if len(frozen) > 0 {
		say(w, "warning: A hitch freezes a machine, which a proxy cannot do to a real game. Those of %s are left out.", spell.Some(frozen))
	}
	if keys := machineKeysOf(p, c.Players); keys != "" {
		say(w, "warning: The proxy has only the players' links. It leaves out %s.", keys)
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
	whose := spell.Some(names)
	if scenarioNamed {
		whose += fmt.Sprintf(" in %q", p.Name)
	}
	say(w, "relaying %s to %s; clients take the links of %s; interrupt to end", addr, c.To, whose)
}

// machineKeysOf names what a scenario says of the server's machine and of some players', or is empty.
func machineKeysOf(p *plan.Plan, players []plan.Player) string {
	var keys []string
	add := func(key string, set func(plan.Player) bool) {
		if slices.ContainsFunc(players, set) {
			keys = append(keys, key)
		}
	}
	if s := p.Server; s.ServerSettings != (plan.ServerSettings{}) || s.Host != nil || len(s.Changes)+len(s.Hitches) > 0 {
		keys = append(keys, "the server's machine")
	}
	add("join_at", func(p plan.Player) bool { return p.JoinAt > 0 })
	add("leave_at", func(p plan.Player) bool { return p.LeaveAt > 0 })
	add("device", func(p plan.Player) bool { return p.InputLag+p.DisplayLag > 0 })
	return strings.Join(keys, ", ")
}

func proxyLines(r *proxy.Results, p *plan.Plan) []string {
	lines := []string{"No packet was relayed. Is the game's client pointed at the address of --listen?"}
	if len(r.Links) > 0 {
		lines = slices.Concat(links.Lines(r.MatchLinks()), []string{""}, clientLines(r))
		if len(p.Events) > 0 {
			lines = append(lines, "Events are in what was measured, and not in what is set.")
		}
	}
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	if r.LinkChanges+r.Outages > 0 {
		add("Link changes: %d. Outages: %d. The table has the last settings, and what was measured over the whole run.", r.LinkChanges, r.Outages)
	}
	if r.Cuts > 0 {
		add("Times that a client was cut off: %d. What it lost meanwhile counts in its link's loss.", r.Cuts)
	}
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

// clientLines is a table of each player's clients, and of what one of them sent and was sent.
func clientLines(r *proxy.Results) []string {
	addresses := map[string][]string{}
	for _, a := range r.Addresses {
		addresses[a.Player] = append(addresses[a.Player], a.Address)
	}
	figure := func(rate *float64) string {
		if rate == nil {
			return "–"
		}
		return fmt.Sprintf("%.1f", *rate)
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "player\tup kbit/s\tpackets/s\tdown kbit/s\tpackets/s\tclients")
	for both := range slices.Chunk(r.Links, 2) {
		up, down := both[0], both[1]
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", up.From, figure(up.Kbps), figure(up.PPS), figure(down.Kbps), figure(down.PPS), spell.Some(addresses[up.From]))
	}
	table.Flush()
	return strings.Split(text.String(), "\n")
}
