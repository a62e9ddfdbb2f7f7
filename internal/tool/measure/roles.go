package measure

import (
	"slices"

	"github.com/netlab/netlab/internal/observer/align"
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
func (m *Match) findRoles() align.Roles {
	clients := m.Logs[:m.players]
	switch {
	case slices.ContainsFunc(m.Logs[m.players:], func(l *Log) bool { return l.ticks.count > 0 }):
		return align.Unstated
	case slices.ContainsFunc(clients, func(l *Log) bool { return l.rollsBack }), m.sharesTruth():
		return align.Peers
	case m.offsets.authority < m.players && m.serves(clients[m.offsets.authority]):
		return align.Hosted
	}
	return align.Unstated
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

// serves reports whether a player's machine is a host. A peer can confirm its own input only once it has the others'
// for that tick, so it waits about as long for each. A host runs its own at once, or after a short buffer.
func (m *Match) serves(authority *Log) bool {
	own, known := usualWait(authority, authority)
	if !known || m.players == 1 {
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
