package align

import (
	"math"
	"slices"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// This file keeps what could not be judged from bending the figures over time.

// leaveOutError counts a frame that has no true position, with the best guess at its error.
func (a *Aligner) leaveOutError(id metric.ID, viewer int, at link.Time, guess float64) {
	r, milliunits := a.Recorder, int64(1000*guess)
	r.Players[viewer][id].LeaveOut(milliunits)
	r.Timelines[id][r.Bucket(at)].LeaveOut(milliunits)
	symptom := tally.RemoteError
	if id == metric.OwnError {
		symptom = tally.OwnError
	}
	r.ProbablySuffered(symptom, at, milliunits)
}

// withholdBentErrors empties each stretch of the errors' timelines whose mean the guesses would move by a tenth.
// In an outage only the screens that it spares can be judged, and their errors would pass for everyone's.
func (a *Aligner) withholdBentErrors() {
	for _, id := range [...]metric.ID{metric.OwnError, metric.RemoteError} {
		for i := range a.Recorder.Timelines[id] {
			b := &a.Recorder.Timelines[id][i]
			if b.N == 0 || b.Unknown.N == 0 {
				continue
			}
			if whole := float64(b.Sum+b.Unknown.Sum) / float64(b.N+b.Unknown.N); math.Abs(whole-b.Mean()) > max(1, b.Mean()/10) {
				*b = metric.Stat{}
			}
		}
	}
}

// withholdSuspectFreezes gives a screen no frozen share if the frames that may be frozen would raise it by a point, and by a third.
// It also finds the screens whose share would be much higher if they froze as often in rests.
func (a *Aligner) withholdSuspectFreezes() {
	for i := range a.screens {
		frozen, f := &a.Recorder.Players[i][metric.Frozen], &a.screens[i].findings
		if f.hidesHalts = 100*f.suspect > frozen.N && 3*f.suspect > frozen.Sum; f.hidesHalts {
			*frozen = metric.Stat{Lacking: true}
			frozen.Unknown.N = f.suspect
		} else if moving := frozen.N - f.rested; moving > 0 {
			hidden := frozen.Sum * f.rested / moving
			f.restsHide = 100*hidden > frozen.N && 5*hidden > frozen.Sum
		}
	}
}

// withholdBlindEvents gives no account of the events if a screen's freezes are unknown, since they would seem to hit nobody.
func (a *Aligner) withholdBlindEvents() {
	if slices.ContainsFunc(a.screens, func(s screen) bool { return s.findings.hidesStalls || s.findings.hidesHalts }) {
		a.Recorder.Worst = nil
	}
}
