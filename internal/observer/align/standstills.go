package align

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
)

// This file tells a halt from a rest where the path cannot: the inputs have no numbers, and the authority never makes up those that it missed.

// standstill is a stretch of the authority's time in which it did not move a player.
type standstill struct {
	span
	place judge.Vector
	// arrival is the move that led there.
	arrival judge.Vector
}

// shortestStandstill is longer than the wait for a snapshot, so that a picture which steps is not taken to stand.
const shortestStandstill = 0.15

// judgeStandstills adds the halts that a player's own log proves, and notes the standstills that it makes suspect.
// A press within either shows no sooner than the player moves again.
func (a *Aligner) judgeStandstills(player int) {
	p := &a.players[player]
	h := p.path
	if p.byPeer || h.bunched {
		return
	}
	presses := slices.Concat(p.placed, p.presses)
	uplink := usualUplink(presses)
	for _, still := range p.standstills() {
		running := h.stoppedDead(still, presses)
		runsOn, stands, back := a.predictionIn(player, still, uplink)
		switch {
		case h.haltedAt(still.to - h.byTicks.step):
		case !runsOn && (stands || !h.defiesHands(still, running, presses)):
			continue
		case runsOn || a.cutOffIn(player, still.span):
			// A true rest may come before the halt, or after it.
			still.to = min(still.to, back)
			proven := still.span
			if first := slices.IndexFunc(presses, func(k press) bool { return k.ran > still.from+h.byTicks.step+bracketSlack }); first >= 0 && !running {
				proven.from = min(presses[first].ran, still.to)
			}
			h.halts = append(h.halts, halt{proven, running, h.byTicks.step})
			slices.SortFunc(h.halts, func(a, b halt) int { return cmp.Compare(a.from, b.from) })
		default:
			h.suspects = append(h.suspects, still.span)
		}
		p.postpone(still.span)
	}
}

// standstills leaves out those that end in a respawn, since the dead do not answer their keys.
func (p *player) standstills() (stills []standstill) {
	moves := movesOf(p.fixes)
	for i := 1; i < len(moves); i++ {
		next := p.fixes[len(p.fixes)-1]
		if i+1 < len(moves) {
			next = moves[i+1]
		}
		if last := moves[i]; next.at-last.at > max(shortestStandstill, 2.5*p.path.byTicks.step) && next.life == moves[i-1].life {
			stills = append(stills, standstill{span{last.at, next.at}, last.Vector, last.Minus(moves[i-1].Vector)})
		}
	}
	return stills
}

// predictionIn reports whether a predicted own picture ran on through a standstill, or stood too. It leaves out the start that ends it.
// back is when the picture returned there for good, or else infinite.
func (a *Aligner) predictionIn(player int, still standstill, uplink float64) (runsOn, stands bool, back float64) {
	back = math.Inf(1)
	h, s := a.players[player].path, &a.screens[player]
	frames := s.framesIn(span{still.from, still.to - uplink - bracketSlack})
	if !s.own.ahead || len(frames) < 2 {
		return false, false, back
	}
	var furthest float64 // in seconds of travel
	for _, f := range frames {
		if f.drawn[player].Life == 0 {
			return false, false, math.Inf(1)
		}
		back = min(back, seconds(f.at))
		if distance(h.flatten(f.drawn[player].Vector), still.place) > closeMiss*h.speed {
			back = math.Inf(1)
		}
		furthest = max(furthest, distance(h.flatten(f.drawn[player].Vector), h.flatten(frames[0].drawn[player].Vector))/h.speed)
	}
	// A client that does not know of an obstacle goes on for a downlink and a snapshot, and is then held back.
	return furthest > uplink+shortestStandstill, furthest < bracketSlack, back
}

// stoppedDead reports whether a player ran into a standstill with no press to stop them.
func (h *path) stoppedDead(still standstill, presses []press) bool {
	step := h.byTicks.step
	return still.arrival.Length() > h.speed*step/4 && !ranNear(presses, still.from+step, step+bracketSlack)
}

// defiesHands reports whether a player stopped dead and went on with no press for either, or stood through several with no wall in the way.
func (h *path) defiesHands(still standstill, stoppedDead bool, presses []press) bool {
	near := h.byTicks.step + bracketSlack
	unanswered := ranWithin(presses, span{still.from + 2*near, still.to - 2*near})
	return stoppedDead && !ranNear(presses, still.to, near) || (unanswered > 1 || unanswered > 0 && stoppedDead) && !h.endsAt(still)
}

// endsAt reports whether the path never goes past a standstill, along some axis by which the player came there.
func (h *path) endsAt(still standstill) bool {
	var past judge.Vector
	for _, k := range h.byTicks.knots {
		off := k.Minus(still.place)
		past = judge.Vector{X: max(past.X, off.X*still.arrival.X), Y: max(past.Y, off.Y*still.arrival.Y), Z: max(past.Z, off.Z*still.arrival.Z)}
	}
	return still.arrival.X != 0 && past.X == 0 || still.arrival.Y != 0 && past.Y == 0 || still.arrival.Z != 0 && past.Z == 0
}

// cutOffIn reports whether a player's screen got no news in the second half of some time: it drew another standing, who had moved.
func (a *Aligner) cutOffIn(player int, time span) bool {
	middle := float64((time.from + time.to) / 2)
	frames := a.screens[player].framesIn(span{middle, time.to})
	if time.to-middle < shortestStandstill-sameTick || len(frames) < 2 {
		return false
	}
	for other := range a.players {
		h, drawn := a.players[other].path, frames[0].drawn[other].Point
		if other == player || h == nil || drawn.Life == 0 || slices.ContainsFunc(frames, func(f frame) bool { return f.drawn[other].Point != drawn }) {
			continue
		}
		if t := h.byTicks; distance(t.place(t.places, time.from), t.place(t.places, middle)) > briefestRest*h.speed {
			return true
		}
	}
	return false
}

func (s *screen) framesIn(time span) []frame {
	from := func(at float64) int {
		return sort.Search(len(s.frames), func(i int) bool { return seconds(s.frames[i].at) >= at })
	}
	return s.frames[from(time.from):from(max(time.from, time.to))]
}

// suspectAt reports whether an instant of the authority's time lies in a standstill that may be a halt.
func (h *path) suspectAt(moment float64) bool {
	return slices.ContainsFunc(h.suspects, func(s span) bool { return moment > s.from && moment < s.to })
}
