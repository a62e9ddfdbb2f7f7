package align

import "sort"

// This file reads when a peer that draws whole ticks heard of each press. Its picture leaves the true path with a
// press that it lacks, and is back on it exactly once it has rolled back.

// correction is the frame with which a peer's picture came to have a press.
type correction struct {
	press
	frame int
	// depth is for how many inputs the picture went without the press. It is 0 if it never left the path.
	depth int64
}

// enoughCorrections is how many it takes to say what is usual.
const enoughCorrections = 3

// corrections returns those of the presses to come whose wrong guess, if any, no other press has a part in.
func (w *pass) corrections() (found []correction) {
	// A gentle turn takes a while to show, in seconds. A picture that goes wrong later has another cause.
	const longestOnset = 0.1
	p, frames := w.player, w.screen.frames
	for n, k := range p.presses {
		if k.input == noInput {
			continue
		}
		until := k.input + furthestGuess
		if n+1 < len(p.presses) && p.presses[n+1].input != noInput {
			until = min(until, p.presses[n+1].input)
		}
		first := sort.Search(len(frames), func(i int) bool { return w.standsFor(&frames[i], w.index) >= k.input })
		if first == 0 || !w.isRight(&frames[first-1]) {
			continue
		}
		strayed := false
		for i := first; i < len(frames) && w.standsFor(&frames[i], w.index) < until; i++ {
			depth, right := w.standsFor(&frames[i], w.index)-k.input, w.isRight(&frames[i])
			if right && strayed {
				found = append(found, correction{k, i, depth})
				break
			}
			if right && float64(depth)*p.path.perInput > longestOnset {
				found = append(found, correction{k, first, 0})
				break
			}
			strayed = !right
		}
	}
	return found
}

// isRight reports whether a frame draws the player just where the input that it stands for truly took them.
func (w *pass) isRight(f *frame) bool {
	truth, named := w.player.after(w.standsFor(f, w.index))
	return named && w.matchesTruth(f, truth)
}

// findDepth sets how many inputs the peer usually guesses. Where the corrections are too few to tell, the last finding holds.
func (w *pass) findDepth() {
	var depths []float64
	for _, c := range w.corrections() {
		depths = append(depths, float64(c.depth))
	}
	if len(depths) >= enoughCorrections {
		w.depth = int64(quantile(depths, 0.5))
	}
}
