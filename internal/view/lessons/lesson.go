// Package lessons makes a page of twelve lessons on netcode. Each asks for a
// prediction, and answers it with an experiment that runs as the page is made.
package lessons

import (
	"context"
	"math"
)

// allLessons is in the order of teaching: each lesson may use the words of those before it.
var allLessons = []lesson{
	latency, prediction, reconciliation, interpolation, compensation, peeking, lockstep, rollback, relevancy, reliability, determinism, undo,
}

// lesson is one question with its experiment. Its texts are HTML templates, which
// quote a figure as {{n "KEY"}}, or with a decimal as {{n1 "KEY"}}.
type lesson struct {
	id, title       string
	scene, question string
	choices         []choice
	// right is the id of the choice that the texts take to be true.
	right string
	// rule returns the choice that the figures support. The page is refused if that differs from right.
	rule func(figures) string

	trials []trial
	// own, if set, takes measurements that no trial gives, and ownCommands let the reader repeat them.
	own         func(context.Context, *bench) error
	ownCommands []string

	playback playback
	// The first chart stands empty beside the question, so its labels must not give the answer away.
	charts      []barChart
	explanation string
	// live has the --set keys that open the live lab on this lesson, and try says what to do there.
	live []string
	try  string
}

// choice is an answer, and the reply to whoever picks it.
type choice struct{ id, label, reply string }

type barChart struct {
	title, unit string
	bars        []bar
}

// bar shows a figure in the colour of its trial. A yardstick, which is there to compare with, is grey.
type bar struct {
	label, figure string
	yardstick     bool
}

// figures holds what an experiment measured and the settings that it ran with, by "TRIAL/NAME".
type figures map[string]float64

// nearest returns the choice whose value is closest to x.
func nearest(x float64, values map[string]float64) (id string) {
	least := math.Inf(1)
	for choice, value := range values {
		if gap := math.Abs(x - value); gap < least {
			id, least = choice, gap
		}
	}
	return id
}
