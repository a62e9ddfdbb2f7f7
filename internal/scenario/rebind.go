package scenario

import (
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// addRebinds changes the port of each client that an event strikes, whenever it starts.
func (r *resolver) addRebinds(e *event, from *origin) error {
	if err := r.checkRebind(e, from); err != nil {
		return err
	}
	for i := range r.plan.Players {
		if player := &r.plan.Players[i]; e.strikes(i) {
			for _, period := range e.periods {
				player.Rebinds = append(player.Rebinds, period.From)
			}
			slices.Sort(player.Rebinds)
		}
	}
	return nil
}

func (r *resolver) checkRebind(e *event, from *origin) error {
	simulated := slices.ContainsFunc(r.plan.Variants, func(v plan.Variant) bool { return v.RunsGame() || v.Command != nil })
	switch game := r.commands; {
	case e.onServer:
		return from.errorf("only a client's port can change; name a player, or leave player out")
	case simulated && !r.playsNoVariant:
		return from.errorf("a simulated machine has no port to change; remove this, or play a real game with playtest or proxy")
	case game == nil:
	case game.TCP:
		return from.errorf("a TCP connection cannot change its port; remove this, or --tcp")
	case game.Peer != nil:
		return from.errorf("peers know each other by their addresses, which netlab cannot change; remove this")
	case game.Host != nil && slices.Equal(e.players, []int{0}):
		return from.errorf("%q is the host, and only a client's port can change; name another player", r.plan.Players[0].Name)
	}
	return nil
}
