package impact

import (
	"cmp"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// Impact is what one event did, at its worst over its repeats.
type Impact struct {
	plan.Event
	// Times is how many of its repeats were followed.
	Times int
	// Unknown says that the first event came too soon to leave a calm time to compare with.
	Unknown bool
	// Harms has one for each player who was hit.
	Harms []Harm
}

// Harm is what an event did to one screen.
type Harm struct {
	Player int
	// Worst has tally.NoSample for each symptom that was no worse than usual.
	Worst Levels
	// Peak has the highest samples of the same time, usual or not.
	Peak Levels
	// Recoveries has one for each repeat. It runs from that repeat's end, and is Never if the measured time ended first.
	Recoveries []time.Duration
	// matches counts those in which Seeds found it.
	matches int
}

// Recovery returns the longest of the recoveries that finished, or Never if none did.
func (h Harm) Recovery() time.Duration {
	finished := slices.DeleteFunc(slices.Clone(h.Recoveries), func(d time.Duration) bool { return d == Never })
	if len(finished) == 0 {
		return Never
	}
	return slices.Max(finished)
}

// Unfinished counts the repeats from which the screen had not recovered by the end.
func (h Harm) Unfinished() (repeats int) {
	for _, recovery := range h.Recoveries {
		if recovery == Never {
			repeats++
		}
	}
	return repeats
}

// Recovery returns the longest recovery of any screen, and after how many repeats some screen had not recovered by
// the end. It is Never if that is all of them.
func (i Impact) Recovery() (longest time.Duration, unfinished int) {
	for repeat := range i.Times {
		if slices.ContainsFunc(i.Harms, func(h Harm) bool { return h.Recoveries[repeat] == Never }) {
			unfinished++
		}
	}
	if unfinished == i.Times {
		return Never, unfinished
	}
	for _, h := range i.Harms {
		longest = max(longest, h.Recovery())
	}
	return longest, unfinished
}

// Never is longer than any recovery.
const Never = time.Duration(1<<63 - 1)

// settled is how long a screen must be as usual to have recovered. Presses, and so late ones, come only now and then.
const settled = time.Second

// errorsSettled is shorter, since every frame has an error. One that rises after such a pause comes from a player's fast move.
const errorsSettled = 250 * time.Millisecond

// stutterSettled is how long a picture must move without any freeze for a stutter to be over.
const stutterSettled = 250 * time.Millisecond

// Assess returns the impact of each event that starts in the measured time.
func Assess(p *plan.Plan, w *tally.Worst) (impacts []Impact) {
	if w == nil {
		return nil
	}
	periods := allPeriods(p)
	calm := calmSlots(w, periods[0].from)
	screens := make([]playerLevels, len(w.Screens))
	for player, slots := range w.Screens {
		usual := usualOf(slots, calm)
		screens[player] = playerLevels{w, slots, limitsOf(usual), periods, usual[tally.Freeze] == 0}
	}
	for _, e := range p.Events {
		times := followed(e, p.Duration)
		if len(times) == 0 {
			continue
		}
		impact := Impact{Event: e, Times: len(times), Unknown: calm == nil}
		for player, s := range screens {
			harm := Harm{Player: player, Worst: noLevels, Peak: noLevels}
			for _, t := range times {
				worst, recovery := s.follow(t, &harm.Peak)
				raise(&harm.Worst, worst)
				harm.Recoveries = append(harm.Recoveries, recovery)
			}
			if harm.Worst != noLevels {
				impact.Harms = append(impact.Harms, harm)
			}
		}
		impacts = append(impacts, impact)
	}
	return impacts
}

// playerLevels has the worst samples of one player's screen in each slot of time, and their usual limits.
type playerLevels struct {
	*tally.Worst
	slots  []Levels
	limits Levels
	// periods has those of all events, by their starts.
	periods []period
	// stutterCounts is for a screen that never freezes in calm times. An event may leave its
	// picture stepping from snapshot to snapshot, in freezes that are each too short to be worse than usual.
	stutterCounts bool
}

// follow reads a screen from an event's start until it has settled, and raises peak to all that it reads.
func (s playerLevels) follow(t period, peak *Levels) (worst Levels, recovery time.Duration) {
	worst = noLevels
	goodSince := t.to
	next := s.nextStart(t.to)
	for i := s.Slot(t.from); i < len(s.slots); i++ {
		from, to := s.Edges[i], s.Edges[i+1]
		if from-goodSince >= settled {
			return worst, goodSince - t.to
		}
		// What follows the next event's start is that one's doing, unless this one's harm ran into it.
		if to > next {
			if worst == noLevels || settledBy(next, t.to, goodSince) {
				return worst, goodSince - t.to
			}
			next = s.nextStart(to)
		}
		levels := s.slots[i]
		if from-goodSince >= errorsSettled {
			levels[tally.OwnError], levels[tally.RemoteError] = tally.NoSample, tally.NoSample
		}
		raise(peak, levels)
		if excess := s.excess(levels); excess != noLevels {
			raise(&worst, excess)
			goodSince = max(goodSince, to)
		} else if s.stutterCounts && worst != noLevels && levels[tally.Freeze] > 0 && from-goodSince < stutterSettled {
			goodSince = max(goodSince, to)
		}
	}
	if !settledBy(s.Edges[len(s.slots)], t.to, goodSince) {
		return worst, Never
	}
	return worst, goodSince - t.to
}

// settledBy reports whether a screen counts as recovered when watching must stop early: it was good for a quarter of the wait.
func settledBy(stop, eventEnd, goodSince time.Duration) bool {
	return stop > goodSince && stop-goodSince >= min(settled, (stop-eventEnd)/4)
}

func (s playerLevels) nextStart(from time.Duration) time.Duration {
	i, _ := slices.BinarySearchFunc(s.periods, from, func(p period, at time.Duration) int { return cmp.Compare(p.from, at) })
	if i == len(s.periods) {
		return Never
	}
	return s.periods[i].from
}

// excess returns those samples of a slot that are worse than usual.
func (s playerLevels) excess(levels Levels) Levels {
	for symptom, limit := range s.limits {
		if levels[symptom] <= limit {
			levels[symptom] = tally.NoSample
		}
	}
	return levels
}
