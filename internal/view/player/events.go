package player

import (
	"fmt"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// eventMark is one time that an event strikes, on the playback's timeline.
type eventMark struct {
	Name string        `json:"name"`
	From time.Duration `json:"from"`
	To   time.Duration `json:"to"`
	// Effect says what it does, if that is known.
	Effect string `json:"effect,omitempty"`
}

func eventMarks(p *plan.Plan) (marks []eventMark) {
	const maxRepeats = 500 // more could not be told apart
	for _, e := range p.SharedEvents() {
		var effect string
		if len(p.Events) == 1 { // among several, what one does would take the room of the others' names
			effect, _ = effectOf(p, e)
		}
		if e.Every > 0 && p.Duration/e.Every > maxRepeats {
			e.For, e.Every = p.Duration, 0
		}
		for at := range e.Starts(p.Duration) {
			if at < p.Duration {
				marks = append(marks, eventMark{e.Name, at, min(at+e.For, p.Duration), effect})
			}
		}
	}
	return marks
}

// drawnMarks returns the starts that each clip's own seed drew, where the seeds differ.
func drawnMarks(p *plan.Plan, clips []film.Clip) (marks []eventMark) {
	for _, e := range p.Events {
		if !e.Random || !p.EventsDiffer() {
			continue
		}
		for _, clip := range clips {
			e.Seed = clip.Seed
			for at := range e.Starts(min(clip.To, p.Duration)) {
				if at > e.At && at+e.For > clip.From {
					marks = append(marks, eventMark{fmt.Sprintf("%s, seed %d", e.Name, e.Seed), at, min(at+e.For, p.Duration), ""})
				}
			}
		}
	}
	return marks
}
