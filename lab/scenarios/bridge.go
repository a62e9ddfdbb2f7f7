package scenarios

import (
	"github.com/netlab/netlab/internal/bridge"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func init() {
	bridge.Plan = func(s bridge.Scenario) (*plan.Plan, error) { return s.(*Scenario).plan() }
	bridge.Catalog = catalog
}
