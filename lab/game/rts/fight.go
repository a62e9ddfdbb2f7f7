package rts

import (
	"math"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

const (
	fullHealth              = 100
	leastDamage, mostDamage = 15, 35

	unitReach   = 150 * fixed.Unit
	leaderReach = 500 * fixed.Unit
	// glances is how many random rows a unit looks at for a target. A fixed number keeps Step linear in the units.
	glances = 8
)

func distance(a, b []int32) int64 { return fixed.Length(int64(a[x]-b[x]), int64(a[y]-b[y])) }

// prey reports whether a row holds a unit that a player may harm.
func (r *rts) prey(s *game.State, player, row int) bool {
	return row < s.Rows(units) && row/r.rows != player && row%r.rows != 0 && s.Alive(units, row)
}

func (r *rts) fight(s *game.State, player int, unit []int32, random *game.Rand) {
	for range glances {
		row := int(random.Int(0, int32(s.Rows(units)-1)))
		if r.prey(s, player, row) && distance(unit, s.Row(units, row)) <= unitReach {
			wound(s, player, row, random)
			return
		}
	}
}

// Attack has the leader strike the nearest enemy unit.
func (r *rts) Attack(in game.Input, player int, screen *game.State) {
	leader, nearest := screen.Row(r.Focus(player)), int64(math.MaxInt64)
	// With no enemy in sight the press still happens, at a row that cannot be harmed.
	in[strike] = int32(screen.Rows(units))
	for row := range screen.Rows(units) {
		if d := distance(leader, screen.Row(units, row)); d < nearest && r.prey(screen, player, row) {
			in[strike], nearest = int32(row), d
		}
	}
}

// Shoots leaves out orders, whose strike is row 0: a leader, who cannot be harmed.
func (r *rts) Shoots(in game.Input) bool { return in[strike] != 0 }

func (r *rts) Hits(s *game.State, m *game.Move, hits []game.Hit) []game.Hit {
	row := int(m.Input[strike])
	if !r.prey(s, m.Player, row) || distance(s.Row(r.Focus(m.Player)), s.Row(units, row)) > leaderReach {
		return hits
	}
	return append(hits, game.Hit{Player: m.Player, Table: units, Row: row})
}

// wound harms a unit. The kill goes to the first whose blow is enough.
func wound(s *game.State, player, row int, random *game.Rand) {
	if !s.Alive(units, row) {
		return
	}
	unit := s.Row(units, row)
	unit[health] -= random.Int(leastDamage, mostDamage)
	if unit[health] <= 0 {
		s.Remove(units, row)
		fixed.Count(&s.Row(armies, player)[kills])
	}
}
