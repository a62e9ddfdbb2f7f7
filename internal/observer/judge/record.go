package judge

import (
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// recordError takes how far a measured frame drew a player from their true position.
func recordError(r *tally.Recorder, viewer, player int, at link.Time, off Vector) {
	id := metric.RemoteError
	if player == viewer {
		id = metric.OwnError
	}
	distance := off.milliunits()
	r.Record(id, viewer, at, distance)
	r.Timelines[id][r.Bucket(at)].Note(distance)
}

// recordDelay takes a measured press that a frame has shown.
func recordDelay(r *tally.Recorder, viewer, player int, pressed, shown link.Time, cause func() string) {
	id, kind := metric.RemoteDelay, tally.RemoteDelaySpike
	if viewer == player {
		id, kind = metric.InputDelay, tally.InputDelaySpike
	}
	micros := shown.Sub(pressed).Microseconds()
	r.Record(id, viewer, pressed, micros)
	r.Timelines[id][r.Bucket(pressed)].Note(micros)
	r.Spike(kind, viewer, pressed, micros, cause)
}
