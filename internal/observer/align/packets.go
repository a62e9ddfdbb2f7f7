package align

import "github.com/netlab/netlab/lab/link"

// This file settles by the packets what a picture cannot show: a freeze while the player rests, and which tick of a pause a snapshot has.

// inbox is what packets had brought one screen.
type inbox struct {
	Links
	viewer int
	// drawsNewest is a screen that snaps to each snapshot as it comes.
	drawsNewest bool
}

// newInbox returns nil unless the packets bound what the screen draws.
func (w *pass) newInbox(links Links, viewer int) *inbox {
	p := w.player
	if links == nil || w.own || p.byPeer || p.authority == viewer || w.style.guesses() || w.style.unclear || w.track != p.path.byTicks {
		return nil
	}
	box, newest := &inbox{Links: links, viewer: viewer}, 0
	for i := 0; i < len(w.pictures) && w.style.onKnots; i++ {
		picture := &w.pictures[i]
		if k, found := w.newestIn(box, w.screen.frames[picture.frame].at); found && distance(k.Vector, picture.Vector) <= w.rounding/4 {
			newest++
		}
	}
	box.drawsNewest = 10*newest > 9*len(w.pictures)
	return box
}

// newestIn returns the newest true position that packets had brought by an instant.
// An authority that sends only when someone moves is silent in a rest, and nothing is found then.
func (w *pass) newestIn(box *inbox, at link.Time) (k knot, found bool) {
	newest, next, found := box.Heard(box.viewer, at)
	gap := longestSnapshotGap
	if w.style.snaps {
		gap = min(gap, w.every)
	}
	return w.track.knots[max(0, w.track.after(seconds(newest)+grain/4)-1)], found && seconds(next-newest) <= timerSlack*gap
}

// keepToPackets gives a frame the moment of the newest packet, if it can have no newer one or is known to draw just that.
func (w *pass) keepToPackets(m *moment, i int, box *inbox) {
	f := &w.screen.frames[i]
	if f.repeated || f.drawn[w.index].Life == 0 || m.moved && !box.drawsNewest {
		return
	}
	k, found := w.newestIn(box, f.at)
	if !found || m.at <= k.at && !box.drawsNewest || distance(k.Vector, w.placeIn(i)) > w.rounding {
		return
	}
	m.stuck = !m.moved && k.at <= w.before().at
	m.at, m.reached, m.hidden, m.idle, m.pause, m.toMidPause = k.at, k.at+sameTick/2, 0, false, 0, 0
	m.bounds = span{m.reached, m.reached}
}
