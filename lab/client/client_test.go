package client

import (
	"testing"

	"github.com/netlab/netlab/internal/scenario/plan"
)

func TestEachModelHasTheConstructorThatItsTraitsCallFor(t *testing.T) {
	for _, m := range plan.Models {
		if (simulations[m] != nil) != m.Peer() || (avatars[m] != nil) == m.Peer() {
			t.Errorf("%s needs a simulation if it is a peer, and otherwise an avatar", m)
		}
	}
}
