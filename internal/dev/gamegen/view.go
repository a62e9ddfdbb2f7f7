package gamegen

import (
	"math"
	"slices"
	"sort"
)

const (
	maxExtrapolation = 0.25 // seconds
	maxRollback      = 30   // ticks
)

// view turns the snapshots that a client has into pictures of the players.
type view struct {
	game      *Game
	snapshots []snapshot      // in the order of sending
	transit   float64         // a running mean of how long they take to come
	drawn     map[int]picture // each player's last picture
}

// picture is one player in one frame.
type picture struct {
	at      vector
	moment  float64 // the mean server time of the data in it
	target  float64 // that moment before any smoothing
	source  state   // the player in the last snapshot up to the target
	time    float64 // when it was drawn
	repeats bool    // the frame before drew the player in the same place
}

func (v *view) newest() snapshot { return v.snapshots[len(v.snapshots)-1] }

// after returns the index of the first snapshot that was sent after a moment.
func (v *view) after(moment float64) int {
	return sort.Search(len(v.snapshots), func(i int) bool { return v.snapshots[i].sent > moment })
}

func (v *view) add(now float64, s snapshot) {
	if len(v.snapshots) == 0 {
		v.transit = now - s.sent
	}
	v.transit += 0.05 * (now - s.sent - v.transit)
	s.arrived = now
	v.snapshots = slices.Insert(v.snapshots, v.after(s.sent), s)
}

// draw returns a player's next picture. A rollback runs them up to the client's own tick.
func (v *view) draw(now float64, player, tick int) picture {
	g, newest := v.game, v.newest()
	last, wasDrawn := v.drawn[player]
	p := picture{target: newest.sent, source: newest.players[player], time: now}
	a := p.source.avatar
	switch g.Remote {
	case Interpolate, Hermite, CatmullRom:
		wanted := min(newest.sent, now-v.transit-g.Buffer.Seconds())
		p.target = max(wanted, last.target, v.snapshots[0].sent)
		p.at, p.source = v.interpolate(player, p.target)
	case Snap:
		p.at = g.place(a)
	case Extrapolate:
		a.at = a.ahead(min(maxExtrapolation, now-newest.sent))
		p.at = g.place(a)
	case Bridge:
		a.at = a.ahead(min(maxExtrapolation, now-newest.arrived))
		p.at = g.place(a)
	case Ballistic:
		ahead := min(maxExtrapolation, now-newest.arrived)
		if a.at[2] > 0 {
			a.velocity[2] -= gravity * ahead / 2
		}
		a.at = a.ahead(ahead)
		p.at = g.place(a)
	case Rollback:
		for range min(maxRollback, tick-p.source.number) {
			a = g.step(a, p.source.held)
		}
		p.at = g.place(a)
	}
	p.moment = p.target
	if wasDrawn && g.Smoothing > 0 {
		share := 1 - math.Exp(-(now-last.time)/g.Smoothing.Seconds())
		p.at = last.at.towards(p.at, share)
		p.moment = last.moment + (p.target-last.moment)*share
	}
	p.repeats = wasDrawn && p.at.distance(last.at) < 1/positionScale
	v.drawn[player] = p
	return p
}

// interpolate returns a player's place at a moment, and their state in the last snapshot up to it.
func (v *view) interpolate(player int, moment float64) (vector, state) {
	next := v.after(moment)
	from, to := v.snapshots[next-1], v.snapshots[min(next, len(v.snapshots)-1)]
	a, b := from.players[player], to.players[player]
	at := v.game.place(a.avatar)
	// Nobody is drawn on the way to where they respawn.
	if to.sent > from.sent && a.avatar.lives == b.avatar.lives {
		gap, end := to.sent-from.sent, v.game.place(b.avatar)
		start, share := at, (moment-from.sent)/gap
		at = start.towards(end, share)
		if v.game.Remote != Interpolate {
			leaving, arriving := v.tangent(player, next-1), v.tangent(player, next)
			for axis := range at {
				chord := end[axis] - start[axis]
				at[axis] += share * (1 - share) * ((1-share)*(leaving[axis]*gap-chord) - share*(arriving[axis]*gap-chord))
			}
		}
	}
	return at, a
}

// tangent returns the velocity with which a cubic passes a player's place in a snapshot.
func (v *view) tangent(player, snapshot int) vector {
	velocity := v.snapshots[snapshot].players[player].avatar.velocity
	if v.game.Remote == CatmullRom {
		before, after := v.snapshots[max(0, snapshot-1)], v.snapshots[min(snapshot+1, len(v.snapshots)-1)]
		for axis := range velocity {
			velocity[axis] = (after.players[player].avatar.at[axis] - before.players[player].avatar.at[axis]) / (after.sent - before.sent)
		}
	}
	return velocity
}
