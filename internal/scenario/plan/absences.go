package plan

import "slices"

// HasAbsences reports whether a player can be out of the game at some time in a variant's match.
func (p *Plan) HasAbsences(v Variant) bool {
	return v.Timeout > 0 || slices.ContainsFunc(p.Players, func(player Player) bool { return player.JoinAt > 0 || player.LeaveAt > 0 })
}
