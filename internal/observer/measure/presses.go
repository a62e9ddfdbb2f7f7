package measure

import (
	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// press is a press or release, followed from the hand to every screen.
type press struct {
	at link.Time
	// held is a change in what is held, which later inputs carry too. Any other press is in one input only.
	held  bool
	input world.InputNumber
	// erased is a press that a later one overwrote before a tick could sample it. No screen shows it.
	erased bool
	// tick is when the authority first ran it, unless it was lost.
	tick game.Tick
	lost bool
	seen bool // on the player's own screen
	journey
}

// presses has one player's presses of the last Patience. They are numbered from
// the start of the match, and each stage has dealt with those below its mark.
type presses struct {
	queue                     ring.Queue[press]
	retired, sampled, applied int
	// arrivedAt has the mark of each peer, or of the server alone.
	arrivedAt []int
}

func (p *presses) count() int { return p.retired + p.queue.Len() }

func (p *presses) at(number int) *press { return p.queue.At(number - p.retired) }

// Pressed says that a player's hands changed at an instant since their last frame. It returns the press's number.
func (o *Observer) Pressed(player int, at link.Time, held bool) (number int) {
	p := &o.players[player].presses
	number = p.count()
	fresh := p.queue.Push()
	if fresh.trips == nil {
		fresh.trips = make([]trip, len(p.arrivedAt))
	}
	*fresh = press{at: at, held: held, journey: journey{trips: fresh.trips}}
	o.retireOldPresses(player)
	return number
}

// Erased says that a press which is yet to be sampled will be in no input, or not whole.
func (o *Observer) Erased(player, number int) {
	if p := &o.players[player].presses; number >= p.retired {
		p.at(number).erased = true
	}
}

// samplePresses puts all but the newest few presses, which stay latched, into the newest input.
func (o *Observer) samplePresses(player, latched int) {
	p := &o.players[player].presses
	// The latched ones are stamped now and again later, so that they keep the stall that they sat through.
	for number := p.sampled; number < p.count(); number++ {
		press := p.at(number)
		press.input = o.sampled[player]
		press.setOut(o.Now, press.at, &o.players[player].waits, max(o.World.Span, o.players[player].screen.frameSpan()))
	}
	p.sampled = max(p.sampled, p.count()-latched)
	o.sampledPresses[player] = p.sampled
}

// applyPresses settles the presses up to an input that the authority has run.
func (o *Observer) applyPresses(tick game.Tick, m *world.Move) {
	p := &o.players[m.Player].presses
	for ; p.applied < p.sampled && p.at(p.applied).input <= m.Source; p.applied++ {
		press := p.at(p.applied)
		press.tick, press.appliedAt, press.snapshot = tick, o.Now, o.players[m.Player].snapshots.newest+1
		press.lost = m.Rejected || press.input != m.Number && (!press.held || p.replaced(p.applied, m.Source))
	}
}

// replaced reports whether what a press held had changed again by a later input.
func (p *presses) replaced(number int, by world.InputNumber) bool {
	for i := number + 1; i < p.sampled && p.at(i).input <= by; i++ {
		if p.at(i).held && !p.at(i).erased && p.at(i).input != p.at(number).input {
			return true
		}
	}
	return false
}

// showPresses records the delay of each press that a viewer's picture is the first to include.
func (o *Observer) showPresses(viewer int, picture *node.Picture) {
	o.retireOldPresses(viewer)
	marks := o.players[viewer].screen.shownPresses
	for player, sampled := range o.sampledPresses {
		for mark := &marks[player]; *mark < sampled; *mark++ {
			p := &o.players[player].presses
			if *mark < p.retired || p.at(*mark).erased {
				continue
			}
			press := p.at(*mark)
			input, tick := world.InputNumber(0), picture.KnownTick
			if player == viewer {
				input, tick = picture.OwnInput, picture.OwnTick
			} else if o.peers {
				input = picture.KnownInputs[player]
			}
			applied := *mark < p.applied
			if press.input <= input || applied && !press.lost && press.tick <= tick {
				o.shown(viewer, player, press, press.input <= input)
			} else if !applied || !press.lost {
				break
			}
		}
	}
}

func (o *Observer) shown(viewer, player int, press *press, local bool) {
	delay := o.Now.Sub(press.at)
	if !o.counts(press.at) || delay > Patience {
		return
	}
	id, kind := metric.RemoteDelay, RemoteDelaySpike
	if viewer == player {
		id, kind, press.seen = metric.InputDelay, InputDelaySpike, true
	}
	o.record(id, viewer, press.at, delay.Microseconds())
	o.tally.Timelines[id][o.bucket(press.at)].Note(delay.Microseconds())
	stages := o.split(viewer, player, press, local)
	stages.addTo(&o.tally.Stages[kind], delay)
	o.spike(kind, viewer, press.at, delay.Microseconds(), func() string { return o.whyDelayed(viewer, player, press, &stages) })
}

func (o *Observer) retireOldPresses(player int) {
	for q := &o.players[player].presses.queue; q.Len() > 0 && o.Now.Sub(q.At(0).at) > Patience; {
		o.retirePress(player)
	}
}

func (o *Observer) retirePress(player int) {
	p := &o.players[player].presses
	if oldest := p.queue.At(0); o.counts(oldest.at) {
		o.players[player].stats[metric.PressesUnseen].Happened(!oldest.seen)
	}
	p.queue.Pop()
	p.retired++
	p.sampled, p.applied = max(p.sampled, p.retired), max(p.applied, p.retired)
	for i := range p.arrivedAt {
		p.arrivedAt[i] = max(p.arrivedAt[i], p.retired)
	}
}

// pressesSettled reports whether every screen has dealt with all of a player's measured presses.
func (o *Observer) pressesSettled(player int) bool {
	p := &o.players[player].presses
	for viewer := range o.players {
		mark := max(p.retired, o.players[viewer].screen.shownPresses[player])
		if mark < p.count() && p.at(mark).at < o.to {
			return false
		}
	}
	return true
}

// countUnseenByOthers sets, once every press is retired, how many of the others' each screen did not show.
func (o *Observer) countUnseenByOthers() {
	var all int64
	for i := range o.players {
		all += o.players[i].stats[metric.PressesUnseen].N
	}
	for i := range o.players {
		stats := o.players[i].stats
		others := all - stats[metric.PressesUnseen].N
		stats[metric.RemoteUnseen].Count(others-stats[metric.RemoteDelay].N, others)
	}
}
