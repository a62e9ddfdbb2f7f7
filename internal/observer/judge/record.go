package judge

import (
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// recordError takes how far a measured frame drew a player from their true position.
func recordError(r *tally.Recorder, viewer, player int, at link.Time, off Vector) {
	id, symptom := metric.RemoteError, tally.RemoteError
	if player == viewer {
		id, symptom = metric.OwnError, tally.OwnError
	}
	distance := off.milliunits()
	r.Record(id, viewer, at, distance)
	r.Timelines[id][r.Bucket(at)].Note(distance)
	r.Suffered(symptom, viewer, at, at, distance)
}

// recordDelay takes a measured press that a frame has shown.
func recordDelay(r *tally.Recorder, viewer, player int, pressed, shown link.Time, cause func() tally.Cause) {
	id, kind, symptom := metric.RemoteDelay, tally.RemoteDelaySpike, tally.RemoteDelay
	if viewer == player {
		id, kind, symptom = metric.InputDelay, tally.InputDelaySpike, tally.InputDelay
	}
	micros := shown.Sub(pressed).Microseconds()
	r.Record(id, viewer, pressed, micros)
	r.Timelines[id][r.Bucket(pressed)].Note(micros)
	r.Suffered(symptom, viewer, shown, shown, micros)
	r.Spike(kind, viewer, pressed, micros, cause)
}
