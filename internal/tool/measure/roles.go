package measure

import (
	"context"
	"slices"

	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// rolesIn returns what the players' machines are in a plan, or for logs alone what those show.
func (m *Match) rolesIn(p *plan.Plan) align.Roles {
	if p.NoLinks {
		return m.roles
	}
	return align.RolesOf(p.Variants[0])
}

// findRoles tells peers from a host, where no server's log gives the truth. Call it once the clocks are checked.
func (m *Match) findRoles(ctx context.Context) (align.Roles, error) {
	clients := m.Logs[:m.players]
	states := func(shape string) bool {
		return slices.ContainsFunc(m.Logs, func(l *Log) bool { return l.window != nil && l.window.Shape == shape })
	}
	switch {
	case states(telemetry.HostShape):
		return align.Hosted, nil
	case states(telemetry.PeersShape):
		return align.Peers, nil
	case slices.ContainsFunc(m.Logs[m.players:], func(l *Log) bool { return l.ticks.count > 0 }):
		return align.Unstated, nil
	case slices.ContainsFunc(clients, func(l *Log) bool { return l.rollsBack }), m.sharesTruth():
		return align.Peers, nil
	case m.players == 1:
		return align.Unstated, nil
	case !m.offsets.hasServer() && m.runsOwnInputsFirst(clients[m.offsets.authority]):
		return align.Hosted, nil
	}
	authorities := slices.DeleteFunc(slices.Clone(clients), func(l *Log) bool { return l.ticks.count == 0 })
	if len(authorities) != 1 {
		return align.Unstated, nil
	}
	isHost, err := drawsAsHost(ctx, authorities[0], clients)
	if isHost {
		return align.Hosted, nil
	}
	return align.Unstated, err
}

// sharesTruth reports whether two players' machines run the inputs of one player.
func (m *Match) sharesTruth() bool {
	clients := m.Logs[:m.players]
	return slices.ContainsFunc(clients, func(player *Log) bool {
		runs := func(l *Log) bool { return l.ran[player.key()] != nil }
		first := slices.IndexFunc(clients, runs)
		return first >= 0 && slices.ContainsFunc(clients[first+1:], runs)
	})
}

// runsOwnInputsFirst proves a player's machine to be a host. A peer can confirm its own input only once it has the others'
// for that tick, so it waits about as long for each. A host runs its own at once, or after a short buffer.
func (m *Match) runsOwnInputsFirst(authority *Log) bool {
	own, known := usualWait(authority, authority)
	if !known {
		return false
	}
	const oneStep, farLonger = 1.25, 3
	if own <= oneStep*max(authority.frames.usualGap(), authority.ticks.usualGap()) {
		return true
	}
	return m.clocks == unchecked && !slices.ContainsFunc(m.Logs[:m.players], func(guest *Log) bool {
		wait, _ := usualWait(guest, authority)
		return guest != authority && wait < farLonger*own
	})
}

// usualWait returns the median time from when a client sampled an input until an authority ran it.
func usualWait(client, authority *Log) (seconds float64, known bool) {
	var waits []float64
	for _, t := range trips(&client.sampled, authority.ran[client.key()]) {
		waits = append(waits, t.ran-t.sampled)
	}
	if waits == nil {
		return 0, false
	}
	slices.Sort(waits)
	return waits[len(waits)/2], true
}
