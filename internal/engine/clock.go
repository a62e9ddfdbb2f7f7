package engine

import (
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/lab/link"
)

// clock relates a machine's own time to the true time.
type clock struct {
	// phase is the true time at which it reads zero, and ppm how many millionths fast it runs.
	phase link.Time
	ppm   int64
}

const million = 1_000_000

func (c clock) local(t link.Time) node.Time {
	elapsed := int64(t - c.phase)
	return node.Time(elapsed + c.gain(elapsed, million))
}

func (c clock) actual(t node.Time) link.Time {
	return c.phase + link.Time(int64(t)-c.gain(int64(t), million+c.ppm))
}

// gain returns span × ppm ÷ per, in two parts so that a day's span does not overflow.
func (c clock) gain(span, per int64) int64 {
	if c.ppm == 0 {
		return 0
	}
	return span/per*c.ppm + span%per*c.ppm/per
}
