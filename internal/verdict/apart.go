package verdict

import (
	"math"

	"github.com/netlab/netlab/internal/scenario/metric"
)

// Apart returns how far two values of a figure are from each other, in differences that matter.
// Under 1, they are [Alike] however small their sampling error. It is 0 if neither way is better.
func Apart(figure string, a, b float64) float64 {
	id, statistic := metric.Of(figure)
	m := &metric.All[id]
	if m.Better == 0 || statistic == "n" {
		return 0
	}
	return math.Abs(a-b) / max(m.Gap.Least, m.Gap.Share*max(a, b))
}
