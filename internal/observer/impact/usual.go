package impact

import (
	"math"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
)

// Levels has a sample of each symptom.
type Levels = [tally.Symptoms]int32

var noLevels = Levels{tally.NoSample, tally.NoSample, tally.NoSample, tally.NoSample, tally.NoSample}

func raise(l *Levels, by Levels) {
	for s := range l {
		l[s] = max(l[s], by[s])
	}
}

// enoughBefore is how late the first event must come for the time before it to show what is usual.
const enoughBefore = 3 * time.Second

// calmSlots returns those that show what is usual. The time before the first event is best, since harm may last.
// If that is short, the later half of each gap between events is added.
func calmSlots(w *tally.Worst, periods []period) (calm []int) {
	add := func(from, to time.Duration) {
		for i := w.Slot(from); i+1 < len(w.Edges) && w.Edges[i+1] <= to; i++ {
			if w.Edges[i] >= from {
				calm = append(calm, i)
			}
		}
	}
	// A frame is judged by inputs that are still on their way, so an event reaches a little way back.
	add(0, periods[0].from-Lead)
	if periods[0].from >= enoughBefore && calm != nil {
		return calm
	}
	busyUntil := periods[0].to
	for _, next := range periods[1:] {
		gap := next.from - busyUntil
		add(busyUntil+gap/2, next.from-min(Lead, gap/8))
		busyUntil = max(busyUntil, next.to)
	}
	end := w.Edges[len(w.Edges)-1]
	add((busyUntil+end)/2, end)
	return calm
}

// limitsOf returns the most that a screen can show and be no worse than usual.
// The margins are for chance: a calm second can be a little worse than all those before it.
func limitsOf(slots []Levels, calm []int) (limits Levels) {
	const frameOrTwo = 35_000 // microseconds
	usual := noLevels
	for _, i := range calm {
		raise(&usual, slots[i])
	}
	// A predicted avatar's usual error is 0, and a game's units are its own, so the others' error gives the scale.
	slight := max(usual[tally.OwnError], usual[tally.RemoteError]) / 2
	margins := Levels{
		tally.OwnError: slight, tally.RemoteError: slight,
		tally.InputDelay:  max(frameOrTwo, usual[tally.InputDelay]/4),
		tally.RemoteDelay: max(frameOrTwo, usual[tally.RemoteDelay]/4),
		tally.Freeze:      max(frameOrTwo, usual[tally.Freeze]/2),
	}
	for s, level := range usual {
		limits[s] = int32(min(int64(level)+int64(margins[s]), math.MaxInt32))
		if level == tally.NoSample {
			limits[s] = math.MaxInt32
		}
	}
	return limits
}
