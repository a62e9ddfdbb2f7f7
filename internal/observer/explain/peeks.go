package explain

import (
	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/game"
)

// The peeker's advantage is a race. Each press stands for a step round a corner, and every player, the
// peeker too, answers on the first frame of theirs that shows it. Nothing is added to the match: an
// answer rides the next input that its machine samples, and is run when that input is, or a later one if it is lost.

// answer is one player's reply to a peeker's press.
type answer struct {
	peeker, by int32
	press      int
	input      world.InputNumber
	// tick is the one that ran it.
	tick game.Tick
}

// peeks has one player's part in the races. The queues drop the answers to presses that the judge has retired.
type peeks struct {
	// underWay has their answers that the authority has yet to run, in order of input.
	underWay ring.Queue[answer]
	// early has the answers to their presses that were run before their own.
	early ring.Queue[answer]
	// begun has the answers to their own presses that a blended world has only begun to show.
	begun ring.Queue[answer]
	// group is their place in the table of pairs, if it has one for them, and otherwise -1.
	group int
}

func (e *Explainer) startPeeks() {
	groups, groupOf := e.Plan.PairedGroups()
	e.Recorder.Peeks = make([][]metric.Stat, len(groups))
	for i := range groups {
		e.Recorder.Peeks[i] = make([]metric.Stat, len(groups))
	}
	for i := range e.players {
		e.players[i].peeks.group = groupOf[i]
	}
}

// answerPress has a viewer reply to a press that their frame has just shown.
func (e *Explainer) answerPress(s judge.Showing) {
	p := &e.players[s.Viewer]
	a := answer{peeker: int32(s.Player), by: int32(s.Viewer), press: s.Number, input: p.sampled + 1}
	if e.peers && e.Variant.BlendTicks && s.Viewer == s.Player {
		e.keepAnswer(&p.peeks.begun, a)
		return
	}
	e.keepAnswer(&p.peeks.underWay, a)
}

// AnswerWhole has a peeker reply once a frame, which the judge has seen, shows their press's whole tick. The
// others reply then, and all peers blend alike, so an earlier reply would be a lead that no screen gives.
func (e *Explainer) AnswerWhole(viewer int, picture *node.Picture) {
	p := &e.players[viewer]
	for begun := &p.peeks.begun; begun.Len() > 0; begun.Pop() {
		a := *begun.At(0)
		if e.answered(&a) != nil && p.journeys.presses.At(a.press).Input > judge.Input(picture.Shown.Tick()) {
			return
		}
		a.input = p.sampled + 1
		e.keepAnswer(&p.peeks.underWay, a)
	}
}

func (e *Explainer) keepAnswer(queue *ring.Queue[answer], a answer) {
	for queue.Len() > 0 && e.answered(queue.At(0)) == nil {
		queue.Pop()
	}
	*queue.Push() = a
}

// answered returns the journey of the press that an answer replies to, or nil if that is retired.
func (e *Explainer) answered(a *answer) *journey {
	j := &e.players[a.peeker].journeys
	if a.press < j.presses.Retired {
		return nil
	}
	return j.at(a.press)
}

// runAnswers takes an input of the authoritative history, with the answers that ride it.
func (e *Explainer) runAnswers(tick game.Tick, m *world.Move) {
	queue := &e.players[m.Player].peeks.underWay
	for !m.Rejected && queue.Len() > 0 && queue.At(0).input <= m.Source {
		a := *queue.At(0)
		queue.Pop()
		a.tick = tick
		if a.by != a.peeker {
			e.judgeRace(a)
		} else if press := e.answered(&a); press != nil {
			press.answerTick = tick
			e.judgeEarlyAnswers(m.Player)
		}
	}
}

func (e *Explainer) judgeEarlyAnswers(peeker int) {
	early := &e.players[peeker].peeks.early
	for range early.Len() {
		a := *early.At(0)
		early.Pop()
		if press := e.answered(&a); press != nil && press.answerTick == 0 {
			*early.Push() = a
		} else {
			e.judgeRace(a)
		}
	}
}

// judgeRace records how much later a holder's answer ran than the peeker's, or keeps it until that has run.
func (e *Explainer) judgeRace(a answer) {
	peeker, holder, press := &e.players[a.peeker], &e.players[a.by], e.answered(&a)
	if press == nil {
		return
	}
	if press.answerTick == 0 {
		e.keepAnswer(&peeker.peeks.early, a)
		return
	}
	// The ticks decide who wins, and not the moments at which some peer comes to confirm them.
	span := node.TimeOf(int64(a.tick-press.answerTick), e.World.TickRate).Sub(0)
	span += e.ServerBehind(a.tick) - e.ServerBehind(press.answerTick)
	// Each has to see the step on their own display, and to answer through their own controls.
	span += e.Recorder.DeviceLag(int(a.by), int(a.by)) - e.Recorder.DeviceLag(int(a.peeker), int(a.peeker))
	lead := span.Microseconds()
	holder.stats[metric.PeekerAdvantage].Count(lead, 1)
	if peeker.peeks.group >= 0 && holder.peeks.group >= 0 {
		e.Recorder.Peeks[peeker.peeks.group][holder.peeks.group].Count(lead, 1)
	}
}
