package impact

import (
	"math"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
)

// Levels has a sample of each symptom.
type Levels = [tally.Symptoms]int32

var noLevels = Levels{tally.NoSample, tally.NoSample, tally.NoSample, tally.NoSample, tally.NoSample, tally.NoSample}

func raise(l *Levels, by Levels) {
	for s := range l {
		l[s] = max(l[s], by[s])
	}
}

// EnoughBefore is how late the first event must come for the time before it to show what is usual.
const EnoughBefore = 3 * time.Second

// calmSlots returns those that show what is usual, or nil if the first event comes too soon.
// No later time will do, since harm that lasts would then look usual.
func calmSlots(w *tally.Worst, firstEvent time.Duration) (calm []int) {
	if firstEvent < EnoughBefore {
		return nil
	}
	// A frame is judged by inputs that are still on their way, so an event reaches a little way back.
	for i := 0; i+1 < len(w.Edges) && w.Edges[i+1] <= firstEvent-Lead; i++ {
		calm = append(calm, i)
	}
	return calm
}

// usualOf returns the worst that a screen showed in the calm slots.
func usualOf(slots []Levels, calm []int) Levels {
	usual := noLevels
	for _, i := range calm {
		raise(&usual, slots[i])
	}
	return usual
}

// limitsOf returns the most that a screen can show and be no worse than usual.
// The margins are for chance: a calm second can be a little worse than all those before it.
func limitsOf(usual Levels) (limits Levels) {
	const frameOrTwo = 35_000 // microseconds
	usual[tally.ServerLate] = max(0, usual[tally.ServerLate])
	// A predicted avatar's usual error is 0, and a game's units are its own, so the others' error gives the scale.
	slight := max(usual[tally.OwnError], usual[tally.RemoteError]) / 2
	margins := Levels{
		tally.OwnError: slight, tally.RemoteError: slight,
		tally.InputDelay:  max(frameOrTwo, usual[tally.InputDelay]/4),
		tally.RemoteDelay: max(frameOrTwo, usual[tally.RemoteDelay]/4),
		tally.Freeze:      max(frameOrTwo, usual[tally.Freeze]/2),
		tally.ServerLate:  usual[tally.ServerLate] / 4,
	}
	for s, level := range usual {
		limits[s] = int32(min(int64(level)+int64(margins[s]), math.MaxInt32))
		if level == tally.NoSample {
			limits[s] = math.MaxInt32
		}
	}
	return limits
}
