package rts

import (
	"testing"

	"github.com/netlab/netlab/lab/game"
)

func TestAClickOrdersEverySquadToAPlaceOnTheField(t *testing.T) {
	in := make(game.Input, 16)
	new(rts).Aim(in, 0, nil, 120, -1e300)
	if in[order] != goNow || in[squad] != squads || in[goalX] != 120 || in[goalY] != -field {
		t.Errorf("the input is %v", in)
	}
}
