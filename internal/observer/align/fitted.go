package align

import (
	"slices"

	"github.com/netlab/netlab/lab/link"
)

// fitted is a screen's style, and when to look for a better one.
type fitted struct {
	style
	found bool
	// worst is the greatest misfit of the last block.
	worst float64
	// wait counts the blocks until another search is allowed, and searches those that found nothing better.
	wait, searches int
}

// enoughEvidence is the weight of pictures from which a style is believed until it stops fitting.
const enoughEvidence = 4.0

// due reports whether to search. Searches that find nothing better come ever more seldom, since they are costly.
func (f *fitted) due() bool {
	f.wait--
	worse := !f.immediate && f.worst > 2*f.misfit+0.002 || f.unclear
	f.worst = 0
	return !f.found || f.evidence < enoughEvidence || worse && f.wait <= 0
}

// offer takes a style that was found for some pictures, if it fits them clearly better than the one in use.
func (f *fitted) offer(l *lattice, s style, pictures []picture, h *path) {
	if f.found && s.evidence < min(f.evidence, enoughEvidence) { // as at the end of the lines
		return
	}
	if f.found && f.evidence >= enoughEvidence && !f.unclear {
		if s.misfit >= 0.7*l.matchInStyle(pictures, h, f.style, anyTime).misfit {
			f.searches++
			f.wait = 1 << min(f.searches, 5)
			return
		}
	}
	f.style, f.found = s, true
	if s.unclear {
		f.searches++
		f.wait = 1 << min(f.searches-1, 5)
	}
}

// fitOthers finds how a screen draws the other players, from the one whom it has drawn moving the most.
func (a *Aligner) fitOthers(viewer int) {
	s := &a.screens[viewer]
	if !s.others.due() {
		return
	}
	var pictures []picture
	var best *player
	var index int
	for i := range a.players {
		if p := &a.players[i]; i != viewer && p.path != nil && p.path.speed > 0 {
			if own, _ := s.pictures(i, len(s.frames), p.path); len(own) > len(pictures) {
				pictures, best, index = own, p, i
			}
		}
	}
	if best == nil {
		return
	}
	// A server's snapshots keep pace with its clock, and a peer's picture with the inputs.
	axes := []bool{false}
	if best.numbered() && best.byPeer {
		axes = []bool{true}
	} else if best.numbered() {
		axes = []bool{false, true}
	}
	// The data comes down the viewer's link, which is taken to be at all alike both ways.
	fed := feeding{mayGuess: true, fromPeer: best.byPeer}
	if s.others.around == 0 {
		fed.undone = s.others.undone
	}
	if own := a.players[viewer].path; own != nil && best.authority != viewer {
		fed.downlink = own.uplink
		if a.Links != nil && !best.byPeer {
			fed.soonest, fed.gap = a.newsOf(index, viewer, pictures)
		}
	}
	found := a.lattice.findStyle(pictures, best.path, axes, fed)
	a.easingHidesGuess = a.easingHidesGuess || found.hidesGuess
	s.others.offer(&a.lattice, found, pictures, best.path)
}

// doubtEasings gives up the screens that seem to follow the path, or only to ease, in a game that has been seen to ease a guess.
// Such a guess shows only now and then, and all the screens of a game are drawn by the same code.
func (a *Aligner) doubtEasings() {
	for i := 0; i < len(a.screens) && a.easingHidesGuess; i++ {
		s := &a.screens[i]
		if !s.others.guesses() && !s.others.onKnots {
			s.others.unclear = true
		}
		if s.own.undone > 0 && !s.own.onKnots {
			s.own.unclear = true
		}
	}
}

// newsOf returns the usual age of the newest data that packets had brought a screen, and the usual time from one such packet
// to the next. It looks at a few seconds in the middle of some pictures.
func (a *Aligner) newsOf(player, viewer int, pictures []picture) (age, gap float64) {
	const watched = 3.0 // seconds
	from := max(pictures[0].at, pictures[len(pictures)/2].at-watched/2)
	var waits []float64
	var arrivals []link.Time
	for n := range grainOf(watched) {
		at := link.Time(nanoseconds(from + float64(float64(n)*grain)))
		wait := a.Links.Soonest(player, viewer, at)
		waits, arrivals = append(waits, wait.Seconds()), append(arrivals, at.Add(wait))
	}
	return quantile(waits, 0.5), watched / float64(len(slices.Compact(arrivals)))
}

// fitOwn finds how a screen draws its own player.
func (a *Aligner) fitOwn(viewer int) {
	s, p := &a.screens[viewer], &a.players[viewer]
	if p.path == nil || p.path.speed == 0 || !s.own.due() {
		return
	}
	pictures, _ := s.pictures(viewer, len(s.frames), p.path)
	if len(pictures) == 0 {
		return
	}
	var found style
	switch {
	case p.numbered() && s.drawsNewestInput(pictures, p):
		found = style{byInputs: true, stepping: true, predicted: true, immediate: true, evidence: weightOf(pictures)}
	case p.numbered():
		found = a.lattice.findStyle(pictures, p.path, []bool{true}, feeding{})
		found.predicted = found.misfit < onPathFit && (p.byPeer || a.lattice.leadsAuthority(pictures, p.path, found))
		found.unclear = found.unclear && !found.predicted // a prediction strays wherever it is wrong
	}
	if !found.predicted {
		if byTicks := a.lattice.findStyle(pictures, p.path, []bool{false}, feeding{}); !p.numbered() || !found.beats(byTicks) {
			found = byTicks
		}
		found.ahead = a.lattice.leadsAuthority(pictures, p.path, found)
	}
	s.own.offer(&a.lattice, found, pictures, p.path)
}

// drawsNewestInput reports whether many own pictures are just where the authority put the player after the newest input.
// The rest may be guesses that were wrong, as in a crowd.
func (s *screen) drawsNewestInput(pictures []picture, p *player) bool {
	exact := 0
	for _, picture := range pictures {
		place, named := p.after(s.frames[picture.frame].input)
		if !picture.moved || !named || distance(place, picture.Vector) >= closeMiss/2*p.path.speed {
			continue
		}
		// A late picture of a player who has stopped since lies there too, as after each hop on a grid.
		if before := p.firstNaming(s.frames[picture.frame-1].input+1) - 1; before >= 0 && p.named[before].Vector != place {
			exact++
		}
	}
	return 5*exact > len(pictures)
}

// ownStyle returns the style of the own player. It may fit as roughly as the others' does, if they are drawn alike.
func (s *screen) ownStyle() style {
	own := s.own.style
	alike := !s.others.guesses() && !s.others.unclear && own.misfit <= 1.5*s.others.misfit
	// A short guess fits the path closely, and would be taken for newer data.
	mayGuess := s.others.guesses() && !own.predicted && !own.ahead && !own.stepping
	// True positions that are drawn as they come fit only as evenly as the link delivers them.
	asTheyCome := own.snaps || own.onKnots && own.misfit < 2*onPathFit
	own.unclear = own.unclear || own.misfit > onPathFit && !alike && !asTheyCome || mayGuess
	return own
}

// onPathFit is the misfit up to which an own picture is taken to follow the path. One that predicts
// without replaying leaves it after every press.
const onPathFit = 0.004

// leadsAuthority reports whether most pictures show an input before the authority has run it.
func (l *lattice) leadsAuthority(pictures []picture, h *path, s style) bool {
	t, ahead := h.trackOf(s), 0
	for i, m := range l.matchInStyle(pictures, h, s, anyTime).matches {
		if ran, _ := t.times(m.moment); ran > pictures[i].at {
			ahead++
		}
	}
	return 2*ahead > len(pictures)
}
