package align

import (
	"math"
	"slices"
	"sort"
)

// This file handles an eased picture that runs out of data. It glides to a stop at its last snapshot, just as it would for a player
// who slows down or turns round a little later.

// glide is a stretch of frames whose moments on the curve cannot pass a ceiling.
type glide struct {
	span
	ceiling float64
	// age is the picture's before it, and stoodUntil is when it last stood.
	age, stoodUntil float64
}

// findGlides returns those that end at a place where the player did not stay, after those of the last block that still matter.
func (w *pass) findGlides() []glide {
	blockStart := seconds(w.screen.frames[min(w.screen.judged, len(w.screen.frames)-1)].at)
	glides := slices.DeleteFunc(w.glides, func(g glide) bool { return g.from >= blockStart || g.stoodUntil+catchingUp < blockStart })
	// A picture is down to a creep after three time constants, and must then stand for shortestStop.
	const shortestStop, reach = 0.15, 0.25
	t, frames, easing := w.track, w.screen.frames, w.style.easing
	for n, p := range w.pictures {
		stood := sort.Search(len(frames), func(i int) bool { return seconds(frames[i].at) > p.at+shortestStop })
		if stood == len(frames) || !p.moved || n+1 < len(w.pictures) && w.pictures[n+1].frame <= stood || frames[stood].drawn[w.index].Life == 0 {
			continue
		}
		// At a slow turn the picture creeps too, but then goes another way. A glide keeps to its line, and dies away.
		last := w.screen.velocity(stood, w.index, w.player.path)
		if distance(last, p.velocity.Times(math.Exp(-shortestStop/easing))) > p.velocity.Length()/3 {
			continue
		}
		settled := len(frames) - 1
		if n+1 < len(w.pictures) {
			settled = w.pictures[n+1].frame - 1
		}
		if frames[settled].drawn[w.index].Life == 0 {
			settled = stood
		}
		rest, start := w.placeIn(settled), p.at-float64(4*easing)
		first := sort.Search(n, func(i int) bool { return w.pictures[i].at >= start })
		from, near := w.matches[first].moment-easing, doubtfulMiss/2*w.player.path.speed
		reached, least := from, math.Inf(1)
		for at := from; at < from+reach; at += grain {
			if off := distance(t.place(t.places, at), rest); off < least {
				reached, least = at, off
			} else if least < near && off > least {
				break
			}
		}
		leaves := max(distance(t.place(t.places, reached+shortestStop/2), rest), distance(t.place(t.places, reached+shortestStop), rest))
		if least < near && leaves > near {
			snapshot, age := t.knots[t.nearestKnot(rest, reached)], w.pictures[first].at-w.matches[first].moment
			ceiling := snapshot.at - float64(t.tick/2) + easing // an eased moment never quite gets there
			glides = append(glides, glide{span{start, p.at}, ceiling, age, seconds(frames[settled].at)})
		}
	}
	return glides
}

// ceilingAt returns the moment on the curve that the picture at some time cannot pass, which may be infinite.
func (w *pass) ceilingAt(at float64) float64 {
	for _, g := range w.glides {
		if at >= g.from && at <= g.to {
			return g.ceiling
		}
	}
	return math.Inf(1)
}

// catchingUp is how long after it has stood an eased picture may be off the path, in seconds.
const catchingUp = 1.0

// resumesLate reports whether a picture seems to go on from where it stood, long after. On its way to newer data it may
// only happen to follow the old path.
func (w *pass) resumesLate(p picture, m match) bool {
	return slices.ContainsFunc(w.glides, func(g glide) bool {
		return p.at > g.stoodUntil && p.at < g.stoodUntil+catchingUp && p.at-m.moment > g.age+doubtfulSpan
	})
}
