package player

import (
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// eventMark is one time that an event strikes, on the playback's timeline.
type eventMark struct {
	Name string        `json:"name"`
	From time.Duration `json:"from"`
	To   time.Duration `json:"to"`
}

func eventMarks(p *plan.Plan) (marks []eventMark) {
	const maxRepeats = 500 // more could not be told apart
	for _, e := range p.Events {
		if e.Every > 0 && p.Duration/e.Every > maxRepeats {
			e.For, e.Every = p.Duration, 0
		}
		for at := range e.Starts(p.Duration) {
			if at < p.Duration {
				marks = append(marks, eventMark{e.Name, at, min(at+e.For, p.Duration)})
			}
		}
	}
	return marks
}
