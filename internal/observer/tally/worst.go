package tally

import (
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/lab/link"
)

// Symptom is a way in which a screen can be bad.
type Symptom int

// The symptoms. Their samples are in thousandths of a unit or of a millisecond.
const (
	OwnError Symptom = iota
	RemoteError
	InputDelay
	RemoteDelay
	Freeze
	// ServerLate is how long after its time a tick of the server's started. One that starts in time is no sample.
	ServerLate
	Symptoms
)

// NoSample stands in a slot that has none. It is below every sample.
const NoSample = -1

// Worst has each screen's worst sample of each symptom, in slots of time.
type Worst struct {
	// Edges bound the slots. They rise from 0 to the length of the measured time.
	Edges []time.Duration
	// Screens has the slots of each player.
	Screens [][][Symptoms]int32
	// Guessed has for each slot the worst guess at a sample that could not be judged, on any screen.
	Guessed [][Symptoms]int32

	last int
}

// NewWorst returns empty slots, or nil if there are no edges.
func NewWorst(players int, edges []time.Duration) *Worst {
	if len(edges) == 0 {
		return nil
	}
	w := &Worst{Edges: edges, Guessed: make([][Symptoms]int32, len(edges)-1)}
	empty := [][Symptoms]int32{{NoSample, NoSample, NoSample, NoSample, 0, NoSample}}
	for range players {
		w.Screens = append(w.Screens, slices.Repeat(empty, len(edges)-1))
	}
	return w
}

// Slot returns the one that holds an instant, or the nearest.
func (w *Worst) Slot(at time.Duration) int {
	after, _ := slices.BinarySearch(w.Edges, at+1)
	return max(0, min(after-1, len(w.Edges)-2))
}

// Note takes a sample that was on a screen from one instant to another.
func (w *Worst) Note(s Symptom, player int, from, to time.Duration, sample int64) {
	if from < w.Edges[w.last] || from >= w.Edges[w.last+1] {
		w.last = w.Slot(from)
	}
	slots := w.Screens[player]
	for i := w.last; i < len(slots) && (i == w.last || w.Edges[i] < to); i++ {
		slots[i][s] = max(slots[i][s], int32(min(sample, math.MaxInt32)))
	}
}

func (w *Worst) merge(other *Worst) {
	for i := range other.Guessed {
		for s, guess := range other.Guessed[i] {
			w.Guessed[i][s] = max(w.Guessed[i][s], guess)
		}
	}
	for player, slots := range other.Screens {
		for i := range slots {
			for s, sample := range slots[i] {
				kept := &w.Screens[player][i][s]
				*kept = max(*kept, sample)
			}
		}
	}
}

// Suffered takes a sample for Worst, if the match keeps that.
func (r *Recorder) Suffered(s Symptom, player int, from, to link.Time, sample int64) {
	if r.Worst != nil {
		r.Worst.Note(s, player, from.Sub(r.From), to.Sub(r.From), sample)
	}
}

// ProbablySuffered takes the best guess at a sample that could not be judged.
func (r *Recorder) ProbablySuffered(s Symptom, at link.Time, guess int64) {
	if w := r.Worst; w != nil {
		kept := &w.Guessed[w.Slot(at.Sub(r.From))][s]
		*kept = max(*kept, int32(min(guess, math.MaxInt32)))
	}
}
