package match

import (
	"github.com/netlab/netlab/internal/metric"
	"github.com/netlab/netlab/internal/plan"
)

// SpreadOf summarises samples. It is for netlab's proxy: no other program can make its argument.
func SpreadOf(s *metric.Stat, scale float64) Spread { return spreadOf(s, scale) }

// ConfiguredOf describes a direction. It is for netlab's proxy: no other program can make its argument.
func ConfiguredOf(s plan.Schedule) Configured { return configuredOf(s.Base) }
