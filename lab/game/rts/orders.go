package rts

import (
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

func (r *rts) Legal(in game.Input) bool { return fixed.WithinTilt(in[steerX], in[steerY]) }

// Steer walks the leader.
func (r *rts) Steer(in game.Input, dx, dy float64) float64 {
	in[steerX], in[steerY] = fixed.Tilt(dx), fixed.Tilt(dy)
	return speed
}

// Skill calls every squad to the leader, whom smoothing may draw beyond the edge, and beyond what an order can hold.
func (r *rts) Skill(in game.Input, player int, screen *game.State) {
	leader := screen.Row(r.Focus(player))
	goal := func(axis int) int32 { return fixed.Within(int64(leader[axis]/fixed.Unit), 1<<(goalBits-1)-1) }
	in[order], in[squad], in[goalX], in[goalY] = goNow, squads, goal(x), goal(y)
}

func (r *rts) Apply(s *game.State, m *game.Move) {
	in, army := m.Input, s.Row(armies, m.Player)
	army[headingX], army[headingY] = in[steerX], in[steerY]
	if in[order] == 0 {
		return
	}
	for i := range r.size(m.Player) {
		row := m.Player*r.rows + i
		if in[squad] != squads && in[squad] != int32(i%squads) || !s.Alive(units, row) {
			continue
		}
		unit, toX, toY := s.Row(units, row), in[goalX], in[goalY]
		if in[order] == goNow {
			clear(unit[queued:])
		}
		if i > 0 {
			toX, toY = toX+m.Rand.Int(-spread, spread), toY+m.Rand.Int(-spread, spread)
		}
		enqueue(unit, toX, toY)
	}
}

func enqueue(unit []int32, toX, toY int32) {
	unit[queued] = min(unit[queued]+1, queueLength)
	goal := unit[queue+2*(unit[queued]-1):]
	goal[0], goal[1] = fixed.Within(int64(toX), edge), fixed.Within(int64(toY), edge)
}

// march takes a unit one tick toward the goal of its first order, which ends on arrival.
func (r *rts) march(unit []int32) {
	dx, dy := int64(unit[queue]*fixed.Unit-unit[x]), int64(unit[queue+1]*fixed.Unit-unit[y])
	if distance := fixed.Length(dx, dy); distance > r.stride {
		dx, dy = dx*r.stride/distance, dy*r.stride/distance
	} else {
		unit[queued]--
		clear(unit[queue+copy(unit[queue:], unit[queue+2:]):])
	}
	unit[x], unit[y] = unit[x]+int32(dx), unit[y]+int32(dy)
}

func (r *rts) lead(leader, army []int32) {
	if army[headingX] != 0 || army[headingY] != 0 {
		leader[x] = fixed.Within(int64(leader[x])+r.stride*int64(army[headingX])/fixed.FullTilt, edge*fixed.Unit)
		leader[y] = fixed.Within(int64(leader[y])+r.stride*int64(army[headingY])/fixed.FullTilt, edge*fixed.Unit)
	} else if leader[queued] > 0 {
		r.march(leader)
	}
}
