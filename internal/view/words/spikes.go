package words

import (
	"fmt"
	"strconv"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// spikeKinds has the name and unit of each kind of spike.
var spikeKinds = map[string][2]string{
	"input_delay_ms":  {"input delay", "ms"},
	"remote_delay_ms": {"remote delay", "ms"},
	"correction":      {"correction", "units"},
	"absence_ms":      {"absence", "ms"},
	"freeze_ms":       {"freeze", "ms"},
}

// Spike names a spike's kind, its size with the unit, and when it began.
func Spike(p *plan.Plan, s result.Spike) (kind, size, at string) {
	at = strconv.FormatFloat(s.AtSeconds, 'f', 2, 64) + " s"
	if p.Seeds > 1 {
		at += fmt.Sprint(", seed ", s.Seed)
	}
	return spikeKinds[s.Kind][0], Decimal(s.Value, 1) + " " + spikeKinds[s.Kind][1], at
}
