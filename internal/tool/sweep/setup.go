package sweep

import (
	"regexp"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// Setup is what a report says of the scenario. A journal keeps it, so that a merge needs none of the scenario's files.
type Setup struct {
	Title string
	// Conditions sums up, in a line, what no axis changes.
	Conditions string
	// The rest are of the first legal point.
	Players  int
	Duration time.Duration
	Warnings []string
	// Scenario is text to show.
	Scenario string
}

// traceLine finds a line of a stored scenario that names a file.
var traceLine = regexp.MustCompile(`(?m)^[\w.]*trace = .*$`)

// Plan returns the plan of the first legal point. It reads the traces that the scenario names.
func (id *Identity) Plan(games ...game.Definition) (*plan.Plan, error) {
	s, err := scenario.ParseStored(id.Name+".toml", []byte(id.Scenario), games...)
	if err != nil {
		return nil, err
	}
	return s.Plan()
}

// BareSetup is for a journal that has no Setup and whose traces are gone. It has only what the
// scenario's text tells. It is nil if the scenario names no trace.
func (id *Identity) BareSetup() *Setup {
	stored := struct{ Title string }{}
	if !traceLine.MatchString(id.Scenario) || toml.Unmarshal([]byte(id.Scenario), &stored) != nil {
		return nil
	}
	if stored.Title == "" {
		stored.Title = id.Name
	}
	return &Setup{Title: stored.Title, Conditions: "links from a trace", Scenario: id.Scenario}
}
