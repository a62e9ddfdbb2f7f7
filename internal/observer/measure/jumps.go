package measure

import (
	"math"
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/metric"
)

// judgeJumps compares how far a frame moved each other player with how far they ran in
// a frame's time, at the moment that the frame stands for.
func (o *Observer) judgeJumps(viewer int, f *frame) {
	s := &o.players[viewer].screen
	if s.judgedAt != 0 && o.truth.knows(f.clock) {
		end := float64(f.clock) / float64(world.MomentOf(1))
		start := end - float64(f.at.Sub(s.judgedAt))*float64(o.World.TickRate)/float64(time.Second)
		from, to := o.truth.evenAt(max(0, start)), o.truth.evenAt(end)
		for i, drawn := range f.drawn {
			if last := s.judged[i]; i != viewer && drawn.Comparable(last) {
				ran := to.of(i).minus(from.of(i))
				jump := between(last, drawn).minus(ran)
				o.record(metric.RemoteJump, viewer, f.at, o.World.Milliunits(i, jump.x, jump.y))
			}
		}
	}
	s.judgedAt = f.at
	copy(s.judged, f.drawn)
}

// vector is a movement in a player's stored values.
type vector struct{ x, y float64 }

func between(from, to world.Point) vector {
	return vector{float64(to.X) - float64(from.X), float64(to.Y) - float64(from.Y)}
}

func (v vector) plus(w vector) vector  { return vector{v.x + w.x, v.y + w.y} }
func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y} }

// evenPlaces is where every player is on their even path, a share of the way through a tick.
type evenPlaces struct {
	from, to []vector
	share    float64
}

func (t *truth) evenAt(ticks float64) evenPlaces {
	whole := math.Floor(ticks)
	return evenPlaces{t.even(int(whole)), t.even(int(whole) + 1), ticks - whole}
}

func (e evenPlaces) of(player int) vector {
	stride := e.to[player].minus(e.from[player])
	// The conversions keep each product from being fused with its sum.
	return e.from[player].plus(vector{float64(stride.x * e.share), float64(stride.y * e.share)})
}
