package align

import (
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/lab/link"
)

// screen has one player's recent frames, and what is known of how it draws.
type screen struct {
	frames []frame
	// room is for what the next frames draw. A follower reads them far faster when they lie side by side.
	room []drawn
	// forgotten counts the frames before those, and judged is how many of those the judge has had.
	forgotten, judged int
	// own and others are the styles in which it draws its own player and the rest.
	own, others fitted
	followers   []follower // for each player
	findings    findings
	// frameSpan is the usual time from one frame to the next, as of the block.
	frameSpan float64
	// first is the index of the block's first frame. byOnsets has the own moments of its frames, if they go by onsets.
	first    int
	byOnsets []moment
	// ownWait is then how many steps after a press the own picture answers.
	ownWait int

	// shown is how far its picture has got, and owed how much further it will be once a halt ends.
	shown, owed float64
	stepping    stepping
	// haltedAt is its last frame that stood because the authority had no inputs to run, and stalledAt because it hung.
	haltedAt, stalledAt link.Time
}

type frame struct {
	at    link.Time
	drawn []drawn // for each player
	// input is the newest that the viewer had sampled, and tick the newest that their machine had run. Each may be noInput.
	input, tick int64
	// repeated is a frame that a hitch prevented, so that the old picture stayed.
	repeated bool
}

type drawn struct {
	judge.Point
	// shows is the moment that the program states, or NaN.
	shows float64
	// confirmed is the follower's, as of this frame.
	confirmed int64
	// waits is a peer's own picture that plainly lacks the tick of an input which it has sampled.
	waits bool
}

// shortestFrame bounds the frames that are kept. One that comes sooner after the last is passed over.
const shortestFrame = 900 * time.Microsecond

// Drew takes where a frame drew each player, with a Life of 0 for one that it did not. shows has the moment that it
// states for each, or NaN, and may be nil. A repeated frame is one that a hitch prevented, so that the old picture stayed.
func (a *Aligner) Drew(viewer int, at link.Time, places []judge.Point, shows []float64, repeated bool) {
	a.reach(at)
	s := &a.screens[viewer]
	if n := len(s.frames); n > 0 && at.Sub(s.frames[n-1].at) < shortestFrame {
		return
	}
	if len(s.room) < len(places) {
		s.room = make([]drawn, 64*len(places))
	}
	f := frame{at, s.room[:len(places)], a.players[viewer].sampled, noInput, repeated}
	s.room = s.room[len(places):]
	if ticks := &a.speeds[viewer].newest; ticks.buckets != nil {
		f.tick = ticks.tick
	}
	for player, place := range places {
		f.drawn[player] = drawn{Point: place, shows: math.NaN(), confirmed: s.followers[player].confirmed}
		if repeated && len(s.frames) > 0 { // a hung machine may still print the truth
			f.drawn[player].confirmed = s.frames[len(s.frames)-1].drawn[player].confirmed
		}
		if shows != nil {
			f.drawn[player].shows = shows[player]
		}
	}
	s.frames = append(s.frames, f)
}

// forget drops the frames that the judge has had, but for the last few, against which the next ones are set.
func (s *screen) forget() {
	const kept = 16
	old := max(0, s.judged-kept)
	s.frames, s.forgotten, s.judged = slices.Delete(s.frames, 0, old), s.forgotten+old, s.judged-old
}

// hitches returns the stretches in which the machine was hung.
func (s *screen) hitches() (hitches []span) {
	for i, f := range s.frames {
		if at := seconds(f.at); f.repeated && i > 0 && s.frames[i-1].repeated && hitches != nil {
			hitches[len(hitches)-1].to = at
		} else if f.repeated {
			hitches = append(hitches, span{at, at})
		}
	}
	return hitches
}

// creep is the share of a player's speed below which a picture counts as standing still, as at the tail of an easing.
const creep = 1.0 / 20

// moves reports whether a frame draws a player somewhere new, at more than a creep along their path. With no path, any change counts.
func (s *screen) moves(i, player int, h *path) bool {
	if i == 0 {
		return false
	}
	f, last := &s.frames[i], &s.frames[i-1]
	now, before := &f.drawn[player], &last.drawn[player]
	if now.Life == 0 || before.Life == 0 || now.Vector == before.Vector {
		return false
	}
	return h == nil || distance(h.flatten(now.Vector), h.flatten(before.Vector)) > creep*h.speed*seconds(f.at-last.at)
}

// velocity returns how fast a frame has moved a player since the frame before, or nothing unless both draw one life.
func (s *screen) velocity(i, player int, h *path) (velocity judge.Vector) {
	if i == 0 || s.frames[i].drawn[player].Life == 0 || s.frames[i-1].drawn[player].Life != s.frames[i].drawn[player].Life {
		return velocity
	}
	f, last := &s.frames[i], &s.frames[i-1]
	return h.flatten(f.drawn[player].Vector).Minus(h.flatten(last.drawn[player].Vector)).Times(1 / seconds(f.at-last.at))
}

// pictures returns the frames that the judge has yet to get and that say something new of a player: those up to a
// frame, and then enough more to settle them. It also returns the usual time from one that moves to the next.
func (s *screen) pictures(player, end int, h *path) (pictures []picture, hold float64) {
	return s.picturesIn(nil, style{}, player, end, h)
}

// picturesIn is pictures for a style. If that has an easing to undo, they are the targets, which may move while the drawn player hardly does.
// It writes over [room].
func (s *screen) picturesIn(room []picture, style style, player, end int, h *path) (pictures []picture, hold float64) {
	// A player who has not moved since they appeared is looked at now and then. That tells a bot's first round from its second.
	const watchFor, settling = 3.0, 1.5
	appeared, moved, glanced, beyond := math.Inf(-1), math.Inf(-1), 0.0, 0.0
	pictures, last := room[:0], s.followers[player].anchor.Vector
	for i := s.judged; i < len(s.frames) && beyond < settling; i++ {
		if s.frames[i].drawn[player].Life == 0 {
			continue
		}
		p := s.pictureAt(i, player, h)
		p.Vector = style.target(&p)
		switch {
		case i == 0 || s.frames[i-1].drawn[player].Life == 0 || i == s.judged && !s.followers[player].anchor.set:
			appeared = p.at
		case style.undone == 0 && s.moves(i, player, h) || style.undone > 0 && style.leaves(last, &p):
			p.moved, p.weight, moved = true, min(p.at-moved, glance), p.at
		case moved > appeared || p.at-appeared > watchFor || p.at-glanced < glance:
			continue
		}
		pictures, glanced, last = append(pictures, p), p.at, p.Vector
		if i >= end {
			beyond += p.weight
		}
	}
	hold = weigh(pictures, s.frameSpan)
	// An averaged target creeps to its stop, and the place where it then stands must outweigh those frames.
	for i := 1; i < len(pictures) && style.undone > 0; i++ {
		if pictures[i].at-pictures[i-1].at > 2*max(glance, hold) {
			pictures[i-1].weight = glance
		}
	}
	return pictures, hold
}

// reel is how one screen has drawn one player.
type reel struct {
	screen *screen
	player int
	path   *path
}

// glance is the most time for which one picture counts.
const glance = 0.1

func (s *screen) pictureAt(i, player int, h *path) picture {
	f := &s.frames[i]
	return picture{
		reel: reel{s, player, h}, frame: i, at: seconds(f.at), Vector: h.flatten(f.drawn[player].Vector),
		velocity: s.velocity(i, player, h), elapsed: seconds(f.at - s.frames[max(0, i-1)].at), weight: glance,
	}
}

// weigh gives each picture that moves the time since the last that did, and returns the usual such time.
func weigh(pictures []picture, frameSpan float64) (hold float64) {
	holds := make([]float64, 0, len(pictures))
	moved := math.Inf(-1)
	for i := range pictures {
		if p := &pictures[i]; p.moved {
			holds, p.weight, moved = append(holds, p.at-moved), min(p.at-moved, glance), p.at
		}
	}
	hold = min(usualGap(holds), 1)
	if len(holds) < 3 {
		hold = frameSpan
	}
	for i := range pictures {
		if p := &pictures[i]; p.moved { // the first after a rest says no more than any other
			p.weight = min(p.weight, 1.5*hold)
		}
	}
	return hold
}
