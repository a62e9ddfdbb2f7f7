package measure

import (
	"context"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// Tally is Judge for a match that is one of many: it returns the raw figures, which can be added to others.
func (m *Match) Tally(ctx context.Context, p *plan.Plan) (*tally.Tally, error) {
	return m.measure(ctx, p, func(link.Time) bool { return true })
}

// SharesClock reports whether the logs, once judged, were found to be on one clock.
func (m *Match) SharesClock() bool { return m.clocks == oneClock }
