package measure

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// clocks is what is known of a match's clocks. It only ever moves down this list.
type clocks int

const (
	unchecked     clocks = iota // taken for one, though the pictures may yet prove otherwise
	oneClock                    // nothing proves otherwise
	shifted                     // separate, and shifted by their uplinks
	corrected                   // separate, and put on one
	uncorrectable               // separate, so the remote figures are withheld
)

const numberFix = `print "input" on each client and "inputs" with each "truth"`

// checkClocks finds what it can of the clocks without judging the whole match.
func (m *Match) checkClocks(ctx context.Context, saidSeparate bool) error {
	if player := m.offsets.unnumbered(); saidSeparate && player >= 0 {
		return fmt.Errorf(`--separate-clocks matches input numbers between logs, and no other log runs those of %s; %s, and give the logs of one match`,
			m.Logs[player].Path, numberFix)
	}
	if saidSeparate {
		m.separate("")
		return nil
	}
	if m.checkOverlap() != nil { // such logs may well be of two matches, so they are taken as they are, or refused
		return nil
	}
	if player := slices.IndexFunc(m.offsets.clients, func(c offset) bool { return c.ranEarly }); player >= 0 {
		m.separate(fmt.Sprintf("The clocks differ, since inputs of %s ran before they were sampled. ", m.names()[player]))
		return nil
	}
	return m.checkFarClients(ctx)
}

// separate takes all of the clocks as separate. The proof is a sentence for the note, if there is one.
func (m *Match) separate(proof string) {
	m.proof = proof
	if player := m.offsets.unnumbered(); player >= 0 {
		m.giveUp("The inputs of %s have no numbers to correct its clock by; %s.", m.names()[player], numberFix)
		return
	}
	m.clocks = shifted
	m.offsets.shiftByUplinks()
	if !m.offsets.hasServer() {
		m.Logs = m.Logs[:m.players] // a relay's log tells nothing, and its clock is unknown
	}
}

func (m *Match) giveUp(format string, args ...any) {
	m.clocks = uncorrectable
	m.note("%sThere is no figure that compares two machines. %s", m.proof, fmt.Sprintf(format, args...))
}

// measure returns the match's figures, after as many passes as its clocks need.
func (m *Match) measure(ctx context.Context, p *plan.Plan, more func(link.Time) bool) (*tally.Tally, error) {
	if m.clocks == unchecked {
		lags := m.newLags()
		measured, err := m.play(ctx, p, tap.Tap{}, lags, more)
		if err != nil {
			return nil, err
		}
		m.clocks = oneClock
		if !m.checkPictures(lags) {
			return measured, nil
		}
	}
	if m.clocks == shifted {
		if err := m.balance(ctx, more); err != nil {
			return nil, err
		}
	}
	measured, err := m.play(ctx, p, tap.Tap{}, nil, more)
	if err == nil && m.clocks == uncorrectable {
		withholdRemote(measured)
	}
	return measured, err
}

// checkPictures reports whether a screen or a path proved that the clocks are separate.
func (m *Match) checkPictures(lags *lags) bool {
	if lags.preceded >= 0 {
		m.separate(fmt.Sprintf("The clocks differ, since %s moved before each of their presses. ", m.names()[lags.preceded]))
		return true
	}
	player := lags.drewEarly()
	if player >= 0 {
		m.separate(fmt.Sprintf("The clocks differ, since the screen of %s drew what had not yet happened. ", m.names()[player]))
	}
	return player >= 0
}

// checkFarClients tries the start of the match with shifted clocks, if some client's inputs seem to take very long.
// Were its clock that far behind, its pictures would be earlier than any that alignment looks for.
func (m *Match) checkFarClients(ctx context.Context) error {
	const far = 0.7 // seconds
	var suspects []int
	for player, c := range m.offsets.clients {
		if c.uplink != nil && c.uplink[0] > far {
			suspects = append(suspects, player)
		}
	}
	if suspects == nil {
		return nil
	}
	m.offsets.shiftByUplinks()
	latest, earliest := m.bounds()
	m.Start, m.length = latest.start, span(max(1, earliest.end-latest.start))
	lags, err := m.watch(ctx, func(lags *lags, _ link.Time) bool {
		return slices.ContainsFunc(suspects, func(player int) bool { return !lags.hasSeenEnough(player) })
	})
	if err == nil && !m.checkPictures(lags) {
		m.offsets.unshift()
	}
	return err
}

// watch judges the logs for their lags alone, for as long as `more` says.
func (m *Match) watch(ctx context.Context, more func(*lags, link.Time) bool) (*lags, error) {
	lags := m.newLags()
	config := align.Config{Recorder: tally.NewRecorder(m.players, 0, m.length, 0), Lagged: lags.add}
	return lags, m.feed(ctx, telemetry.FeedConfig{Config: config}, nil, func(now link.Time) bool { return more(lags, now) })
}

// balance judges the shifted logs, and corrects the clocks by what the screens show.
func (m *Match) balance(ctx context.Context, more func(link.Time) bool) error {
	if m.players > 1 { // the figures of a lone player need no other clock
		lags, err := m.watch(ctx, func(_ *lags, now link.Time) bool { return more(now) })
		if err != nil {
			return err
		}
		sees, seen, blind := lags.curves()
		if blind >= 0 {
			m.giveUp(`The clock of %s cannot be set, since netlab cannot tell how late its screen shows the others; have every player move, or print "shows".`, m.names()[blind])
			return nil
		}
		m.offsets.balance(sees, seen)
	}
	if player := m.offsets.jumper(); player >= 0 {
		m.giveUp("The clock of %s seems to jump, or its link changed a lot in one direction; log with a steady clock.", m.names()[player])
		return nil
	}
	m.clocks = corrected
	m.noteCorrection()
	return nil
}

func (m *Match) noteCorrection() {
	const unknown = "The authority's own clock cannot be told from the game's buffer, so there is no view age and there are no stages."
	if m.players == 1 {
		m.note("%s%s", m.proof, unknown)
		return
	}
	const listed = 8
	names := m.names()
	var leads []string
	for player := 1; player < min(m.players, listed); player++ {
		leads = append(leads, fmt.Sprintf("that of %s was %s", names[player], m.offsets.describe(player)))
	}
	if m.players > listed {
		leads = append(leads, "and so on")
	}
	alike := "each screen to buffer alike"
	if !m.offsets.hasServer() {
		alike = "the peers to buffer alike and keep step"
	}
	m.note("%sThe clocks were corrected. Against the clock of %s, %s. A link's asymmetry cannot be known, so each is taken to be alike both ways, "+
		"and %s. If not, what one player's remote delay gains another's loses. %s", m.proof, names[0], strings.Join(leads, ", "), alike, unknown)
}

// describe says how far a player's clock was from the first player's.
func (o *offsets) describe(player int) string {
	lead := func(t float64) float64 { return o.shiftAt(0, t) - o.shiftAt(player, t) }
	words := func(lead float64) string {
		if lead < 0 {
			return fmt.Sprintf("%.3f s behind", -lead)
		}
		return fmt.Sprintf("%.3f s ahead", lead)
	}
	const noise = 0.015
	first, last := lead(o.grid.start), lead(o.grid.start+o.grid.width*float64(o.grid.count))
	if math.Abs(last-first) < noise {
		return words((first + last) / 2)
	}
	return words(first) + " at first and " + words(last) + " at the end"
}
