package align

import (
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
)

// halt is a stretch of the authority's time in which it had no input of a player's to run. On its path that looks like a rest.
type halt struct {
	span
	// running is whether the last input before it moved them.
	running bool
	// usualGap is the usual time from one input's tick to the next.
	usualGap float64
}

// findHalts takes the player's hitches, in which their machine sampled nothing.
func (h *path) findHalts(p *player, hitches []span) (halts []halt) {
	heard := p.named
	if !p.numbered() {
		heard = movesOf(p.fixes)
	}
	usual := usualGap(gaps(heard, func(f fix) float64 { return f.at }))
	newest := p.fixes[len(p.fixes)-1].at
	for i := 1; i < len(heard); i++ {
		last := heard[i]
		silence := span{last.at, newest}
		if i+1 < len(heard) {
			silence.to = heard[i+1].at
		}
		if silence.to-silence.from < 1.5*usual {
			continue
		}
		running, silent, leap := last.Vector != heard[i-1].Vector, !p.ticksIn(silence), h.leapAfter(heard[i:], silence, usual)
		// An authority that is silent while a player stands would have them start with a step, and not a leap.
		// After a long silence the leap may be far shorter, since a client sends only so many inputs again.
		caughtUp := leap > max(2.5*usual, min((silence.to-silence.from)/3, 0.1)) || silent && (leap > 4*usual || p.ticksAtRest)
		// A smaller leap will do after a stop that is too brief for a hand, or one through which the hand went on pressing.
		caughtUp = caughtUp || !p.numbered() && leap > 1.5*h.byTicks.step && (silence.to-silence.from < briefestRest || p.pressesUnanswered(silence))
		if p.numbered() && h.wasOwed(p, last, silence, hitches) || running && caughtUp {
			halts = append(halts, halt{silence, running, usual})
		}
	}
	return halts
}

// briefestRest is about the least time for which a player lets go of the keys, in seconds.
const briefestRest = 0.08

// pressesUnanswered reports whether the player pressed more than once in a silence, too early to have ended it.
func (p *player) pressesUnanswered(silence span) bool {
	const longestUplink = 0.25
	count := 0
	for _, k := range slices.Concat(p.placed, p.presses) {
		if at := seconds(k.at); !k.follows && at > silence.from && at < silence.to-longestUplink {
			count++
		}
	}
	return count > 1
}

// movesOf leaves out the positions that repeat the one before.
func movesOf(fixes []fix) []fix {
	return slices.CompactFunc(slices.Clone(fixes), func(a, b fix) bool { return a.Vector == b.Vector })
}

// wasOwed reports whether inputs should have come in a silence. Some games number none at rest, or run none.
func (h *path) wasOwed(p *player, last fix, silence span, hitches []span) bool {
	from := h.sampledAt(p, last.input)
	to := from + silence.to - silence.from
	if slices.ContainsFunc(hitches, func(hitch span) bool { return hitch.from < to && hitch.to > from }) {
		return true
	}
	sampled := sort.Search(len(p.inputs), func(i int) bool { return p.inputs[i].at > to }) - p.firstSampling(last.input+1)
	return (p.toldAtRest || p.ticksIn(silence)) && float64(sampled)*h.inputGap > (to-from)/3
}

// ticksIn reports whether the authority gave the player's position within some time.
func (p *player) ticksIn(time span) bool {
	next := sort.Search(len(p.fixes), func(i int) bool { return p.fixes[i].at > time.from })
	return next < len(p.fixes) && p.fixes[next].at < time.to
}

// leapAfter returns how far a player leapt after a silence, in seconds of travel. heard starts before the silence.
func (h *path) leapAfter(heard []fix, silence span, usual float64) float64 {
	after := sort.Search(len(heard), func(i int) bool { return heard[i].at > silence.to+float64(usual/2) }) - 1
	if after < 1 || heard[after].life != heard[0].life {
		return 0
	}
	return distance(heard[after].Vector, heard[0].Vector) / h.speed
}

// haltAt returns the halt in which the player's moment stands still at an instant of the authority's time, or nil.
func (h *path) haltAt(moment float64) *halt {
	i := sort.Search(len(h.halts), func(i int) bool { return h.halts[i].to > moment })
	if i == len(h.halts) || moment <= h.halts[i].from {
		return nil
	}
	// The silence lasts at least until the tick toward which the picture moves.
	t := &h.halts[i]
	if !judge.Halted(duration(moment-t.from+h.byTicks.step), duration(t.usualGap), t.running) {
		return nil
	}
	return t
}

func (h *path) haltedAt(moment float64) bool { return h.haltAt(moment) != nil }

// holdInHalt keeps a frame's moment from reaching inputs that the authority has yet to get. A guess may go where they would have led.
func (h *path) holdInHalt(m *moment, t *track, now float64) {
	if t != h.byInputs {
		return
	}
	if halt := h.haltAt(now); halt != nil && now-halt.from > briefestRest {
		_, newest := h.byTicks.times(halt.from)
		newest += float64(h.perInput / 2)
		m.reached, m.bounds.from = min(m.reached, newest), min(m.bounds.from, newest)
	}
}

// holdsPicture reports whether a halt is why a picture hardly moves. In a brief one it must repeat exactly, since a
// player who turns round is as slow. In a long one it may creep, as at the tail of an easing.
func (h *path) holdsPicture(moment float64, repeats bool) bool {
	t := h.haltAt(moment)
	return t != nil && (repeats || t.to-t.from > briefestRest)
}
