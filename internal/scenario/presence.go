package scenario

import (
	"errors"
	"fmt"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/lab/link"
)

// presence gives the players the times at which they join and leave.
func (r *resolver) presence() error {
	for i, t := range r.playerTables() {
		name := nameOf(players, i, t)
		join, leave := r.use(t.find(joinKey.name)), r.use(t.find(leaveKey.name))
		var joinAt, leaveAt link.Time
		if join != nil {
			at := join.value.(time.Duration)
			if at >= r.plan.Duration {
				return blame(join.from, r.top.place("duration")).errorf("%q joins at %s, and measuring ends at %s; join earlier, or play for longer",
					name, units.FormatTime(at), units.FormatTime(r.plan.Duration))
			}
			if err := r.checkLateStart(name); err != nil {
				return join.from.wrap(err)
			}
			joinAt = max(1, link.Time(r.plan.Warmup+at)) // 0 stands for a player who need not dial
		}
		if leave != nil {
			at := leave.value.(time.Duration)
			leaveAt = link.Time(r.plan.Warmup + at)
			if leaveAt <= joinAt {
				return blame(leave.from, join.from).errorf("%q leaves at %s, and joins only at %s; leave later, or join earlier",
					name, units.FormatTime(at), units.FormatTime(join.value.(time.Duration)))
			}
			if at >= r.plan.Duration {
				r.warnf("%s leaves at %s, and measuring ends at %s, so the results do not show it.", name, units.FormatTime(at), units.FormatTime(r.plan.Duration))
			}
		}
		for _, player := range r.members[name] {
			r.plan.Players[player].JoinAt, r.plan.Players[player].LeaveAt = joinAt, leaveAt
		}
	}
	return nil
}

// firstJoiner returns the first player or group that has join_at, and that setting, or nil.
func (r *resolver) firstJoiner() (name string, given *setting) {
	for i, t := range r.playerTables() {
		if given := t.find(joinKey.name); given != nil {
			return nameOf(players, i, t), given
		}
	}
	return "", nil
}

// checkLateStart refuses to start a real game's program late, unless it is a client.
func (r *resolver) checkLateStart(name string) error {
	switch game := r.commands; {
	case game == nil:
	case game.Peer != nil:
		return errors.New("peers start together, and only a client can join late; remove this")
	case game.Host != nil && r.members[name][0] == 0:
		return fmt.Errorf("%q is the host, who must be there from the start; list another player first", r.plan.Players[0].Name)
	}
	return nil
}
