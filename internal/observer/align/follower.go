package align

import (
	"slices"

	"github.com/netlab/netlab/internal/observer/judge"
)

// moment is what one frame shows of one player. Its times are on the axis of the follower's track.
type moment struct {
	// at is the best guess at the newest data in the picture. Smoothing makes it older, and a guess does not make it newer.
	at float64
	// reached is at, and a little more where a press that near is sooner in the picture than not. bounds bracket it.
	reached float64
	bounds  span
	// clock is the moment that the frame stands for, even if it has no data for that.
	clock float64
	// moved is a picture that is new, and stuck one that has stayed though the player went on.
	moved, stuck bool
	// idle is a frame too far from any movement for its moment to show.
	idle bool
	// resting is a frame that would look the same if the screen were on time. A rest hides a freeze, so it gives no age.
	resting bool
	// hidden is how much older the moment may be, since a freeze that shows only now may have begun in a rest.
	hidden float64
	// pause is the length of the path's brief pause at the moment, and toMidPause how much later its middle is.
	pause, toMidPause float64
	// If the screen's easing is undone, easedRan is the authority's time for the picture, and easedHalt a halt at which its target stands.
	easedRan  float64
	easedHalt *halt
	// starved is a frame of a guessing screen that stands on data far older than is usual.
	starved bool
}

// bracketSlack is how far off a press may be timed. It is taken off both ends of a bracket.
const bracketSlack = 0.025

// known reports whether the moment is sure enough to give an age.
func (m *moment) known() bool { return m.bounds.to-m.bounds.from <= 2*bracketSlack }

// follower finds the moments at which one screen draws one player.
type follower struct {
	// moments has one for each frame of the block, and last is the one before them.
	moments []moment
	last    moment
	// Where the screen states its moments, stated has them in the authority's time, and takes the place of moments in all but jumps.
	stated     []moment
	lastStated moment
	// misstated is whether the moments that it states were last found to be wrong.
	misstated bool
	// lacksTicks is whether they were far from all the authority's times, and it gave no ticks that they could be.
	lacksTicks bool
	// wasStated is whether any block has gone by stated moments, and lastLabel is the last that was stated.
	wasStated bool
	lastLabel float64
	// statedAt is when the stated moment last went on.
	statedAt float64

	simulation

	// byPackets is whether the packets show the freezes that a rest would hide.
	byPackets bool

	style style
	track *track
	// hold is the usual time for which a picture of a moving player stays.
	hold   float64
	anchor anchor
	// If its easing is undone, target is the moment toward which the last frame eased, and eased the one that it got to.
	target, eased moment
	guesses       []pastGuess
	// targetAge is the age of the last target that did not stand at a halt.
	targetAge float64
}

// anchor is the last picture that was matched. The frames that repeat it take their moments from it.
type anchor struct {
	picture
	match
	set, known bool
	// input is the newest that the viewer had sampled.
	input int64
	// place is where the curve is at its moment, and the curve stays there until limit at least.
	place judge.Vector
	limit float64
}

func (a *anchor) age() float64 { return a.at - a.moment }

func (a *anchor) knownAges() span {
	if !a.known {
		return anyTime
	}
	return a.ages
}

// pass is one follower's work on one block.
type pass struct {
	*follower
	screen *screen
	player *player
	index  int // the player's
	own    bool
	// curve is what the pictures are matched with, and sharp the same with no blur, on which a rest ends no sooner than it did.
	curve, sharp curve
	pictures     []picture
	matching
	fits    []bool // for each picture
	guesser *guesser
	// every is the time from one picture to the next while none is lost.
	every float64
	// rounding is how far the player may move before the picture must, and reach how near a press counts as reached.
	rounding, reach float64
}

// doubtfulMiss is the mean miss, within doubtfulSpan of a picture, past which its moment is unknown.
const doubtfulMiss, doubtfulSpan = 0.03, 0.25

// follow finds the moments of a screen's frames up to one.
func (a *Aligner) follow(viewer, index int, style style, end int) *pass {
	s, p, own := &a.screens[viewer], &a.players[index], index == viewer
	f, h := &s.followers[index], p.path
	if f.style.shape != style.shape || f.style.byInputs != style.byInputs || f.style.offset != style.offset || f.style.undone != style.undone {
		f.anchor.known, f.eased = false, moment{}
	}
	f.style, f.track = style, h.trackOf(style)
	w := &pass{follower: f, screen: s, player: p, index: index, own: own, curve: f.track.shaped(style.shape)}
	sharp := style.shape
	sharp.blur = 0
	w.sharp = f.track.shaped(sharp)
	w.pictures, f.hold = s.picturesIn(a.pictures, style, index, end, h)
	a.pictures = w.pictures
	ages := f.anchor.knownAges()
	if style.immediate && ages == anyTime {
		ages = span{0, h.inputGap}
	}
	if len(w.pictures) > 0 && h.speed > 0 {
		w.matching = a.lattice.matchPictures(w.pictures, f.track, w.curve, h.speed, ages)
		if !style.guesses() {
			w.placeStrays()
		}
	} else {
		w.pictures = nil
	}
	w.findFits()
	w.setTolerances()
	w.every = stepGap(w.pictures, w.hold)
	w.guesser = w.newGuesser()
	next, box := 0, w.newInbox(a.Links, viewer)
	f.byPackets = box != nil
	for i := s.judged; i < end; i++ {
		var m moment
		switch {
		case s.frames[i].drawn[index].Life == 0:
			f.anchor.set, f.eased = false, moment{}
		case next < len(w.pictures) && w.pictures[next].frame == i:
			m = w.matched(next)
			next++
		default:
			if back, found := w.turnedBack(i, next); found {
				m = w.anchorAt(picture{frame: i, at: seconds(s.frames[i].at), Vector: f.anchor.Vector, moved: true}, back, true)
			} else {
				m = w.repeated(i, next)
			}
		}
		if w.guesser != nil && f.anchor.set && !m.idle {
			w.keepToData(&m, i, max(0, next-1))
		}
		if style.immediate {
			m = w.byNewestInput(i, m)
		} else if len(h.stalls) > 0 && !style.predicted && !style.ahead {
			w.keepOutOfStalls(&m, i)
		}
		if !own && !style.guesses() || style.undone > 0 {
			m.pause, m.toMidPause = w.track.pauseAt(m.at)
		}
		if box != nil {
			w.keepToPackets(&m, i, box)
		}
		if style.undone > 0 {
			m = w.easedIn(i, m)
		}
		f.moments = append(f.moments, m)
	}
	if style.undone > 0 {
		f.hold = s.frameSpan
	}
	return w
}

// byNewestInput gives a frame of an immediate own picture the moment of its newest input.
// It keeps the aligned one if the truth shows the picture to be elsewhere, as when a game stops predicting.
func (w *pass) byNewestInput(i int, aligned moment) moment {
	f, p := &w.screen.frames[i], w.player
	place, named := p.after(f.input)
	if f.input == noInput || named && distance(place, w.placeIn(i)) > w.rounding && aligned.stuck {
		return aligned
	}
	aligned.at = p.path.sampledAt(p, f.input)
	aligned.reached, aligned.bounds, aligned.idle = aligned.at, span{aligned.at, aligned.at}, false
	return aligned
}

func (w *pass) setTolerances() {
	h := w.player.path
	const finest, roughest = 0.006, 0.015
	roundings := append(make([]float64, 0, 1+len(w.matches)), finest)
	for _, m := range w.matches {
		roundings = append(roundings, max(finest, min(2*m.miss, roughest)))
	}
	w.rounding = h.speed * quantile(roundings, 0.75)
	switch step := h.byTicks.tick; {
	case w.style.stepping || w.style.guesses() || w.own && w.style.predicted && h.sparse:
		w.reach = step / 2
	case w.own && (w.style.predicted || w.style.ahead) && w.style.easing == 0: // it shows an input once any of its movement is drawn
		w.reach = max(step/2, step-grain)
	default:
		w.reach = grain / 4
	}
}

// placeStrays looks again for each picture that is far from its match, between the moments of the last that was not and the next.
// A picture that leaps ahead and waits there, as after a stall, is too brief to change the age.
func (w *pass) placeStrays() {
	const longestRun = 8
	t, last := w.track, w.anchor.match
	for n, m := range w.matches {
		if m.miss <= doubtfulMiss {
			last = m
			continue
		}
		near := func(other match) bool { return other.miss < m.miss/4 }
		next := slices.IndexFunc(w.matches[n:min(len(w.matches), n+longestRun)], near)
		if next > 0 && (n > 0 || w.anchor.set) && near(last) && last.moment < w.matches[n+next].moment {
			from, to := grainOf(last.moment)-t.first, grainOf(w.matches[n+next].moment)-t.first
			p := &w.pictures[n]
			if found := p.project(t, w.curve, nearestIndex(p.Vector, w.curve, (from+to)/2, (to-from+1)/2), w.player.path.speed); !found.outside && near(found) {
				found.ages = span{p.at - found.moment - grain, p.at - found.moment + grain}
				w.matches[n] = found
			}
		}
		if w.matches[n].miss <= doubtfulMiss {
			last = w.matches[n]
		}
	}
}

// findFits notes for each picture whether those around it lie near enough to the curve for its match to mean anything.
func (w *pass) findFits() {
	excess := make([]float64, len(w.pictures)+1) // of the pictures before each, over a doubtful miss
	for n := range w.pictures {
		excess[n+1] = excess[n] + float64((min(w.matches[n].miss, worstMiss)-doubtfulMiss)*w.pictures[n].weight)
	}
	w.fits = make([]bool, len(w.pictures))
	from, to := 0, 0
	for n := range w.pictures {
		at := w.pictures[n].at
		for at-w.pictures[from].at > doubtfulSpan {
			from++
		}
		for to < len(w.pictures) && w.pictures[to].at-at <= doubtfulSpan {
			to++
		}
		w.fits[n] = !w.style.unclear && !w.matches[n].outside && excess[to] <= excess[from]
	}
}

// matched returns the moment of the n-th picture, which becomes the anchor.
func (w *pass) matched(n int) moment {
	return w.anchorAt(w.pictures[n], w.matches[n], w.fits[n])
}

// anchorAt makes a picture the anchor, and returns its moment. Unless its match is known, any moment may be the right one.
func (w *pass) anchorAt(p picture, m match, known bool) moment {
	reach := w.reach
	if w.style.stepping && !w.player.path.sparse && !m.outside {
		// It shows a whole tick, and which one is plain where the player moves.
		if k := w.track.knots[w.track.nearestKnot(p.Vector, m.moment)]; distance(k.Vector, p.Vector) <= w.rounding && p.moved {
			m.ages = span{m.ages.from + m.moment - k.at, m.ages.to + m.moment - k.at}
			m.moment, reach = k.at, sameTick/2
		}
	}
	w.anchor = anchor{
		picture: p, match: m, set: true, known: known, input: w.screen.frames[p.frame].input,
		place: w.track.place(w.sharp, m.moment), limit: m.moment,
	}
	bounds := anyTime
	if w.anchor.known {
		bounds = span{p.at - m.ages.to + reach, p.at - m.ages.from + reach}
	}
	found := w.momentAt(m.moment, m.moment+reach, bounds, m.moment)
	found.moved = p.moved
	return found
}

// momentAt turns times on the curve into those of the data in the picture.
func (w *pass) momentAt(at, reached float64, bounds span, clock float64) moment {
	easing := w.style.easing
	return moment{at: at - easing, reached: reached - easing, bounds: span{bounds.from - easing, bounds.to - easing}, clock: clock + w.style.lead - easing}
}

// before returns the moment of the frame before the one that is being followed.
func (w *pass) before() *moment {
	if w.style.undone > 0 {
		return &w.target
	}
	if len(w.moments) == 0 {
		return &w.last
	}
	return &w.moments[len(w.moments)-1]
}

// placeIn returns where a frame draws the player, as it is set against the path.
func (w *pass) placeIn(i int) judge.Vector {
	p := w.screen.pictureAt(i, w.index, w.player.path)
	return w.style.target(&p)
}
