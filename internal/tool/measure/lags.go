package measure

import (
	"slices"
	"time"

	"github.com/netlab/netlab/lab/link"
)

// lags watches one pass over a match's logs for what it tells of the clocks.
type lags struct {
	*offsets
	// start is when the match starts, on the authority's clock.
	start   float64
	screens []screenLags
	// preceded is a player whom the authority moved before they pressed, or -1.
	preceded int
}

// screenLags is how late one player's screen shows the others.
type screenLags struct {
	// step is a frame or the time from one truth to the next, whichever is longer. Lags are no more exact than that.
	step float64
	// sees is how far its pictures lag, and seen how far the authority's screen lags behind this player.
	sees, seen series
	// early is by how much its pictures came before they could have, on the clocks as they were printed.
	early series
}

func (m *Match) newLags() *lags {
	l := &lags{offsets: m.offsets, start: m.Start, preceded: -1}
	for _, log := range m.Logs[:m.players] {
		l.screens = append(l.screens, screenLags{
			step: max(log.frames.usualGap(), m.Logs[l.authority].ticks.usualGap()),
			sees: newSeries(l.grid), seen: newSeries(l.grid), early: newSeries(l.grid),
		})
	}
	return l
}

// add takes how long ago a player sampled the input that a frame draws, and how long ago the authority had it.
func (l *lags) add(viewer, player int, at link.Time, shiftedLag, shiftedAge time.Duration) {
	t, s := l.start+time.Duration(at).Seconds(), &l.screens[viewer]
	lag := shiftedLag.Seconds() - l.shiftAt(viewer, t) + l.shiftAt(player, t)
	age := shiftedAge.Seconds() - l.shiftAt(viewer, t)
	if l.clients[viewer].uplink == nil || l.clients[player].uplink == nil {
		if l.hasServer() { // with no input numbers there is only the age to go by
			s.early.add(t, -age-2*s.step)
		}
		return
	}
	stretch := int(l.grid.place(t))
	own, other := l.clients[viewer].uplink[stretch], l.clients[player].uplink[stretch]
	early := -lag - 2*s.step
	// A peer hears from another before the authority does. And an offset takes from the age what it adds
	// to the uplink, so it cannot explain a picture that is early by all of that, as a guess may be.
	if l.hasServer() && own+age > s.step {
		early = max(early, -age-s.step)
	}
	s.early.add(t, early)
	switch {
	case l.hasServer() || player == l.authority:
		s.sees.add(t, lag+own-other)
	case viewer == l.authority:
		l.screens[player].seen.add(t, lag+own-other)
	}
}

// earlySlots is how many slots on end must be early to prove an offset. That is three seconds of movement or more.
const earlySlots = 10

// drewEarly returns the first player whose screen drew what it could not have known yet, or -1.
func (l *lags) drewEarly() int {
	return slices.IndexFunc(l.screens, func(s screenLags) bool {
		run := 0
		for _, early := range slices.Concat(s.early.means()...) {
			run++
			if early <= 0 {
				run = 0
			}
			if run == earlySlots {
				return true
			}
		}
		return false
	})
}

// hasSeenEnough reports whether a screen would have been found early by now, if it were.
func (l *lags) hasSeenEnough(viewer int) bool {
	return len(slices.Concat(l.screens[viewer].early.means()...)) >= 2*earlySlots
}

// curves returns what balance takes. If some screen's lag is unknown, blind is its player, and otherwise -1.
func (l *lags) curves() (sees, seen []curve, blind int) {
	usual := func(s series) curve { return quantiles(s.means(), 0.5, slotsInStretch/8).filled() }
	sees, seen = make([]curve, len(l.screens)), make([]curve, len(l.screens))
	for player, s := range l.screens {
		sees[player], seen[player] = usual(s.sees), usual(s.seen)
		switch {
		case player == l.authority:
		case sees[player] == nil:
			return nil, nil, player
		case seen[player] == nil && !l.hasServer():
			return nil, nil, l.authority
		}
	}
	return sees, seen, -1
}
