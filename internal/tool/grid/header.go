package grid

import (
	"regexp"
	"slices"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// Header is what a journal keeps of a grid.
type Header struct {
	jobs.Identity
	Name string
	// Scenario is the first legal point, as scenario.Stored prints it.
	Scenario string
	Axes     Axes
	// Budgets has each budget of any point once.
	Budgets []plan.Budget
	// Setup is for the caller of New to fill in. A stored journal may have none.
	Setup *Setup `json:",omitempty"`
}

// Played is the finished jobs of a grid.
type Played struct {
	Header
	*jobs.Results
}

// Read reads the header of some finished jobs.
func Read(results *jobs.Results) (*Played, error) {
	p := &Played{Results: results}
	if err := results.ReadHeader(&p.Header); err != nil {
		return nil, err
	}
	unmatched := func(a Axis) bool { return len(a.Values) == 0 || a.Numbers != nil && len(a.Numbers) != len(a.Values) }
	if slices.ContainsFunc(p.Axes, unmatched) || p.Jobs%p.Axes.Points() != 0 || p.Study == nil && p.Jobs != p.Axes.Points() {
		return nil, results.Damaged()
	}
	return p, nil
}

// Setup is what a report says of the scenario. A journal keeps it, so that a merge needs none of the scenario's files.
type Setup struct {
	Title string
	// Conditions sums up, in a line, what no axis changes.
	Conditions string
	// Clock is a real game's, as in its results.
	Clock string `json:",omitempty"`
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
func (h *Header) Plan(games ...game.Definition) (*plan.Plan, error) {
	s, err := scenario.ParseStored(h.Name+".toml", []byte(h.Scenario), games...)
	if err != nil {
		return nil, err
	}
	return s.Plan()
}

// BareSetup is for a journal that has no Setup and whose traces are gone. It has only what the
// scenario's text tells. It is nil if the scenario names no trace.
func (h *Header) BareSetup() *Setup {
	stored := struct{ Title string }{}
	if !traceLine.MatchString(h.Scenario) || toml.Unmarshal([]byte(h.Scenario), &stored) != nil {
		return nil
	}
	if stored.Title == "" {
		stored.Title = h.Name
	}
	return &Setup{Title: stored.Title, Conditions: "links from a trace", Scenario: h.Scenario}
}
