// Package tally holds the raw figures of a match, which the judge and the explainer record.
package tally

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
)

// Tally is the raw figures of one match, or of several of one variant merged.
type Tally struct {
	// LeftOut has the parts that were not measured, whose figures mean nothing.
	LeftOut Parts
	Players []metric.Set
	Links   []Link
	// Timelines has buckets for the measures in Charted, in thousandths of their units.
	Timelines [metric.Count][]metric.Stat
	// Worst is nil unless the scenario has events.
	Worst *Worst
	// Stages has the microseconds that presses spent in each stage, for the two kinds of delay.
	Stages [2][metric.StageCount]int64
	Spikes [SpikeKinds][]Spike
	// Stalls has the ticks that peers lost, by where their wait began.
	Stalls map[Place]int64
	// StallsByPlayer has the same ticks, by the player whose link or machine that is.
	StallsByPlayer []int64
	// Peeks has the peeker's advantage by the peeker's group and then the holder's, as plan.PairedGroups has them.
	Peeks [][]metric.Stat
	// Unjudged is the share of drawn positions that are in no error, because their truth never came.
	// UnjudgedOwn is the part of a program's that is of each screen's own player.
	Unjudged, UnjudgedOwn metric.Stat
	// Presses counts those in the measured time.
	Presses int64
	// Untimed has, for each screen and kind of delay, the longest that each press may have taken which is in no spread.
	Untimed [][2]metric.Stat
	// ErrorAxes splits the sum of a program's own errors, and that of its remote ones, by axis.
	ErrorAxes [2][3]int64
	// Notes are the transport's and the aligner's, sorted, and Unrepeatable whether the transport's randomness was unseeded.
	Notes        []string
	Unrepeatable bool
	// Hash and Desync are of one match, and are not merged.
	Hash   uint64
	Desync *Desync
}

// Place is a direction between two machines, or one machine if From and To are the same.
type Place struct{ From, To int }

// Desync is the first tick at which two peers' confirmed states differ, and the first value that does.
type Desync struct {
	Tick          int
	Peers         [2]int
	Entity, Field string
	Values        [2]float64
	// Noticed is the tick of the first checksum that a peer found wrong, or 0.
	Noticed int
	// Truths takes the place of all but Peers for a program, whose states netlab cannot see.
	Truths *Truths
}

// Truths is where two of a program's machines put a player after one input, as JSON.
type Truths struct {
	Player int
	Input  int64
	Places [2]string
}

// Link counts one direction's packets up to the end of the measured time. Delay has one sample for each delivered.
type Link struct {
	From, To                                                int
	Sent, Duplicated, Lost, Overflowed, InFlight, Reordered int64
	Delay                                                   metric.Stat
}

// Charted lists the measures that have a timeline.
var Charted = []metric.ID{
	metric.OwnError, metric.RemoteError, metric.InputDelay, metric.RemoteDelay, metric.GameSpeed, metric.UpKbps, metric.DownKbps,
}

// TimelineScale is the raw value of one unit on a timeline.
const TimelineScale = 1000

const (
	maxBuckets     = 300
	shortestBucket = 200 * time.Millisecond
)

func newTally(players int, duration time.Duration) *Tally {
	t := &Tally{Players: make([]metric.Set, players), Stalls: map[Place]int64{}, StallsByPlayer: make([]int64, players)}
	t.Untimed = make([][2]metric.Stat, players)
	for _, id := range Charted {
		t.Timelines[id] = make([]metric.Stat, max(1, min(maxBuckets, duration/shortestBucket)))
	}
	return t
}

// Buckets returns how many each timeline has.
func (t *Tally) Buckets() int { return len(t.Timelines[metric.OwnError]) }

// Merge adds another match of the same variant.
func (t *Tally) Merge(other *Tally) {
	t.Notes = slices.Compact(slices.Sorted(slices.Values(append(t.Notes, other.Notes...))))
	t.Presses += other.Presses
	t.Unjudged.Merge(&other.Unjudged)
	t.UnjudgedOwn.Merge(&other.UnjudgedOwn)
	for i := range t.Players {
		t.Players[i].Merge(&other.Players[i])
		for kind := range t.Untimed[i] {
			t.Untimed[i][kind].Merge(&other.Untimed[i][kind])
		}
	}
	if other.Worst == nil {
		t.Worst = nil
	} else if t.Worst != nil {
		t.Worst.merge(other.Worst)
	}
	for place, ticks := range other.Stalls {
		t.Stalls[place] += ticks
	}
	for player, ticks := range other.StallsByPlayer {
		t.StallsByPlayer[player] += ticks
	}
	for peeker, row := range other.Peeks {
		for holder := range row {
			t.Peeks[peeker][holder].Merge(&row[holder])
		}
	}
	for kind := range t.Stages {
		for stage, micros := range other.Stages[kind] {
			t.Stages[kind][stage] += micros
		}
		for axis, sum := range other.ErrorAxes[kind] {
			t.ErrorAxes[kind][axis] += sum
		}
	}
	for kind := range t.Spikes {
		t.Spikes[kind] = worst(append(t.Spikes[kind], other.Spikes[kind]...))
	}
	for i := range t.Links {
		l, o := &t.Links[i], &other.Links[i]
		l.Sent += o.Sent
		l.Duplicated += o.Duplicated
		l.Lost += o.Lost
		l.Overflowed += o.Overflowed
		l.InFlight += o.InFlight
		l.Reordered += o.Reordered
		l.Delay.Merge(&o.Delay)
	}
	for _, id := range Charted {
		for i := range t.Timelines[id] {
			t.Timelines[id][i].Merge(&other.Timelines[id][i])
		}
	}
}
