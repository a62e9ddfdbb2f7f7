package tally

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// The kinds of spike.
const (
	InputDelaySpike = iota
	RemoteDelaySpike
	CorrectionSpike
	FreezeSpike
	AbsenceSpike
	SpikeKinds
)

// Delays has the measure of each kind of delay.
var Delays = [2]metric.ID{InputDelaySpike: metric.InputDelay, RemoteDelaySpike: metric.RemoteDelay}

// SpikeNames has each kind's name in the results.
var SpikeNames = [SpikeKinds]string{
	InputDelaySpike:  metric.All[metric.InputDelay].Name,
	RemoteDelaySpike: metric.All[metric.RemoteDelay].Name,
	CorrectionSpike:  metric.All[metric.Correction].Name,
	FreezeSpike:      "freeze_ms",
	AbsenceSpike:     "absence_ms",
}

// Spike is one of the worst moments of its kind.
type Spike struct {
	// Value is in thousandths of the kind's unit.
	Value int64
	// At counts from the end of the warm-up.
	At     time.Duration
	Seed   uint64
	Player int
	Cause  Cause
}

// Cause is why a spike happened.
type Cause struct {
	Text string
	// Packets are those that Text blames, if it blames any.
	Packets *Blamed
	// Machines are the others that it is about: first the player whose press came late, then those that were waited for.
	Machines []int
}

// Blamed is a late packet or message, or a run of lost packets.
type Blamed struct {
	Place
	// First and Last are when they were sent, from the end of the warm-up.
	First, Last time.Duration
	// Flight is how long the first took, or should have taken if it was Lost.
	Flight time.Duration
	Lost   bool
}

// Because returns a cause that blames no packet.
func Because(text string) Cause { return Cause{Text: text} }

// LedTo returns the cause with its effect named before it.
func (c Cause) LedTo(effect string) Cause {
	c.Text = effect + ": " + c.Text
	return c
}

// About returns the cause with some machines before those that it has.
func (c Cause) About(machines ...int) Cause {
	c.Machines = slices.Concat(machines, c.Machines)
	return c
}

const (
	spikesKept = 3
	// Spikes closer than SameMoment are one incident, of which only the worst is kept.
	SameMoment = time.Second
)

// Spike offers a sample, and asks for its cause only if it is among the worst so far.
func (r *Recorder) Spike(kind, player int, at link.Time, value int64, cause func() Cause) {
	kept := r.Spikes[kind]
	if !r.Measures(Accounts) || len(kept) == spikesKept && value <= kept[spikesKept-1].Value {
		return
	}
	s := Spike{Value: value, At: at.Sub(r.From), Seed: r.seed, Player: player}
	near := func(other Spike) bool { return (other.At - s.At).Abs() < SameMoment }
	if slices.ContainsFunc(kept, func(other Spike) bool { return near(other) && other.Value >= value }) {
		return
	}
	s.Cause = cause()
	r.Spikes[kind] = worst(append(slices.DeleteFunc(kept, near), s))
}

func worst(spikes []Spike) []Spike {
	slices.SortFunc(spikes, func(a, b Spike) int {
		return cmp.Or(cmp.Compare(b.Value, a.Value), cmp.Compare(a.Seed, b.Seed), cmp.Compare(a.At, b.At))
	})
	return spikes[:min(len(spikes), spikesKept)]
}

// When gives an instant as a cause names it.
func (r *Recorder) When(t link.Time) string { return fmt.Sprintf("%.3f s", t.Sub(r.From).Seconds()) }

// Millis gives a span as a cause names it.
func Millis(d time.Duration) string {
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}
