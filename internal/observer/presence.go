package observer

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// A player is present from the first frame that draws the game until they leave, or any machine gives their connection up.
// The recorder keeps that time, and nothing of an absent player is measured.

// attendance follows one player's comings and goings.
type attendance struct {
	// why is the reason for an absence.
	why tap.Absence
	// dialledAt is when they began to dial, and droppedAt when they were dropped, or 0 before their first join.
	dialledAt, droppedAt link.Time
	// stillSince is when their picture stopped before that drop.
	stillSince link.Time
	// shownFrom is the tick that ran their first input since they came. The others' screens owe them nothing until they reach it.
	shownFrom game.Tick
	drops     int64
}

const never = game.Tick(math.MaxInt32)

// followAttendance starts to, if anybody can be absent in this match.
func (o *Observer) followAttendance() {
	if !o.Plan.HasAbsences(o.Variant) {
		return
	}
	o.attendance = make([]attendance, len(o.Plan.Players))
	for player := range o.attendance {
		if o.Plan.Players[player].JoinAt > 0 {
			o.went(player, tap.NotYetJoined)
		}
	}
}

// Present reports whether a player is in the game.
func (o *Observer) Present(player int) bool { return o.Recorder.Present(player) }

// Left says that a player has gone for good, by their own choice.
func (o *Observer) Left(player int) {
	o.endAbsence(player, "was not in the game when they left")
	o.went(player, tap.Left)
}

func (o *Observer) went(player int, why tap.Absence) {
	a, now := &o.attendance[player], *o.Clock
	a.why, a.shownFrom = why, never
	if o.Present(player) {
		o.judge.Went(player, now, why == tap.Dropped)
		o.Explainer.Went(player)
		o.Recorder.SetPresent(player, now, false)
	}
}

// connection takes a machine's word on a player's connection.
func (o *Observer) connection(player int, stage node.Stage) {
	a, now := &o.attendance[player], *o.Clock
	switch {
	case stage == node.Dropped && o.Present(player):
		// A drop in the warm-up counts too, or a player who never came back would have no figure to show it.
		if now < o.Recorder.To {
			a.drops++
		}
		a.droppedAt, a.stillSince = now, o.judge.StillSince(player, now)
		o.went(player, tap.Dropped)
	case stage == node.Dialling && a.why != tap.Dialling:
		a.why, a.dialledAt = tap.Dialling, now
	case stage == node.Running && a.why == tap.Dialling:
		o.endAbsence(player, "was in the game after dialling for "+tally.Millis(now.Sub(a.dialledAt)))
		a.why = 0
		o.Recorder.SetPresent(player, now, true)
		o.Explainer.Came(player)
		if a.dialledAt < o.Recorder.To {
			o.Recorder.Record(metric.Join, player, a.dialledAt, now.Sub(a.dialledAt).Microseconds())
		}
		if o.marker != nil {
			o.marker.joined(player, now.Sub(a.dialledAt))
		}
	}
}

// endAbsence offers the measured time for which a player has been dropped or dialling as a spike.
func (o *Observer) endAbsence(player int, outcome string) {
	a, r := &o.attendance[player], o.Recorder
	from := cmp.Or(a.droppedAt, a.dialledAt)
	span := r.Overlap(from, *o.Clock)
	if a.why != tap.Dropped && a.why != tap.Dialling || span == 0 {
		return
	}
	began := "came at " + r.When(from)
	if a.droppedAt > 0 {
		began = fmt.Sprintf("was dropped at %s by the timeout of %s", r.When(from), tally.Millis(o.Variant.Timeout))
		// A screen has not recovered from an event while it shows its last picture.
		still := max(a.stillSince, r.From)
		r.Suffered(tally.Freeze, player, still, *o.Clock, r.Overlap(still, *o.Clock).Microseconds())
	}
	r.Spike(tally.AbsenceSpike, player, max(from, r.From), span.Microseconds(), func() tally.Cause {
		return tally.Because(fmt.Sprintf("%s %s, and %s", o.Plan.Machine(player), began, outcome))
	})
}

// noteReturns looks in a tick of the authority for the first inputs of those who have just come.
func (o *Observer) noteReturns(t *world.Tick) {
	for i := range t.Moves {
		if player := t.Moves[i].Player; o.attendance[player].shownFrom == never && o.Present(player) {
			o.attendance[player].shownFrom = t.Number
		}
	}
}

// owes reports whether a picture should have another player, or [world.Nobody], in play.
func (o *Observer) owes(p *node.Picture, player int) bool {
	return o.attendance == nil || player == world.Nobody || p.KnownTick >= o.attendance[player].shownFrom
}

// unlistAbsent takes those who are not in play out of the frame that is about to be judged.
func (o *Observer) unlistAbsent(viewer int, p *node.Picture) {
	o.frame.Drawn = slices.DeleteFunc(o.frame.Drawn, func(s judge.Sighting) bool {
		return s.Player != viewer && !o.owes(p, s.Player)
	})
}

// Missed takes the place of Drew and Froze while a player is absent.
func (o *Observer) Missed(viewer int) {
	o.judge.Missed(viewer, *o.Clock)
	o.Explainer.Missed(viewer)
	if o.marker != nil {
		o.marker.markAbsent(viewer)
	}
}

// joinsSettled reports whether nobody who began to dial in the measured time still does.
func (o *Observer) joinsSettled() bool {
	return !slices.ContainsFunc(o.attendance, func(a attendance) bool {
		return a.why == tap.Dialling && a.dialledAt < o.Recorder.To
	})
}

func (o *Observer) countAbsences() {
	r := o.Recorder
	for player, a := range o.attendance {
		o.endAbsence(player, "stayed out of the game")
		if o.Variant.Timeout > 0 {
			r.Players[player][metric.Drops].Count(a.drops, 1)
		}
		settings := &o.Plan.Players[player]
		wanted := r.Overlap(settings.JoinAt, cmp.Or(settings.LeaveAt, r.To))
		r.Players[player][metric.Absent].Count(max(0, wanted-r.TimePresent(player)).Microseconds(), wanted.Microseconds())
	}
}
