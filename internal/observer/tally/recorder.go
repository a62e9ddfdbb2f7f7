package tally

import (
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// Patience is the longest that a sample waits for its truth, or a press to be seen.
const Patience = 10 * time.Second

// Recorder fills the tally of one match.
type Recorder struct {
	*Tally
	// From and To bound the measured time.
	From, To link.Time
	// Watch, if set, gets each sample of a spread as it is recorded.
	Watch func(id metric.ID, player int, at link.Time, sample int64)
	// Devices has one for each player, or none.
	Devices []Device

	seed       uint64
	absences   []absence
	lastBucket struct {
		index    int
		from, to link.Time
	}
}

// Device has a player's delays from the finger to the game, and from a finished frame to the eye.
type Device struct{ Input, Display time.Duration }

// DeviceLag returns what devices add to the way from a player's press to a viewer's eye.
func (r *Recorder) DeviceLag(player, viewer int) time.Duration {
	if r.Devices == nil {
		return 0
	}
	return r.Devices[player].Input + r.Devices[viewer].Display
}

// NewRecorder returns a recorder with an empty tally.
func NewRecorder(players int, warmup, duration time.Duration, seed uint64) *Recorder {
	return &Recorder{
		Tally: newTally(players, duration), From: link.Time(warmup), To: link.Time(warmup + duration),
		seed: seed, absences: make([]absence, players),
	}
}

// Counts reports whether an instant is in the measured time.
func (r *Recorder) Counts(at link.Time) bool { return at >= r.From && at < r.To }

// Duration returns the length of the measured time.
func (r *Recorder) Duration() time.Duration { return r.To.Sub(r.From) }

// Bucket returns the place on the timeline of an instant in the measured time.
func (r *Recorder) Bucket(at link.Time) int {
	// Nearly every call falls in the bucket of the one before, and dividing is slow.
	if at < r.lastBucket.from || at >= r.lastBucket.to {
		r.findBucket(at)
	}
	return r.lastBucket.index
}

func (r *Recorder) findBucket(at link.Time) {
	b, count, length := &r.lastBucket, link.Time(r.Buckets()), r.To-r.From
	index := (at - r.From) * count / length
	b.index, b.from, b.to = int(index), r.From+(index*length+count-1)/count, r.BucketEnd(int(index))
}

// BucketEnd returns the first instant after a place on the timeline.
func (r *Recorder) BucketEnd(bucket int) link.Time {
	count := link.Time(r.Buckets())
	return r.From + (link.Time(bucket+1)*(r.To-r.From)+count-1)/count
}

// Record adds a sample to one of a player's spreads.
func (r *Recorder) Record(id metric.ID, player int, at link.Time, sample int64) {
	r.Players[player][id].Add(sample)
	if r.Watch != nil {
		r.Watch(id, player, at, sample)
	}
}

// RecordTimes adds so many equal samples.
func (r *Recorder) RecordTimes(id metric.ID, player int, at link.Time, sample, times int64) {
	r.Players[player][id].AddTimes(sample, times)
	for ; r.Watch != nil && times > 0; times-- {
		r.Watch(id, player, at, sample)
	}
}

// RecordAll adds the samples of one instant, to the spread's timeline too if it has one. It is quicker than adding each.
func (r *Recorder) RecordAll(id metric.ID, player int, at link.Time, samples []int64) {
	if len(samples) == 0 {
		return
	}
	var bucket *metric.Stat
	if timeline := r.Timelines[id]; timeline != nil {
		bucket = &timeline[r.Bucket(at)]
	}
	r.Players[player][id].AddAll(samples, bucket)
	for i := 0; r.Watch != nil && i < len(samples); i++ {
		r.Watch(id, player, at, samples[i])
	}
}

// AddStages takes how one delay of a kind splits. What no stage claims was spent waiting for a frame or tick.
func (r *Recorder) AddStages(kind int, delay time.Duration, stages *[metric.StageCount]time.Duration) {
	rest := delay.Microseconds()
	for stage, span := range stages {
		r.Stages[kind][stage] += span.Microseconds()
		rest -= span.Microseconds()
	}
	r.Stages[kind][metric.FrameWait] += rest
}
