package rts

import (
	"testing"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

func TestAClickOrdersEverySquadToAPlaceOnTheField(t *testing.T) {
	in := make(game.Input, 16)
	new(rts).Aim(in, 0, nil, 120, -1e300)
	if in[order] != goNow || in[squad] != squads || in[goalX] != 120 || in[goalY] != -field {
		t.Errorf("the input is %v", in)
	}
}

func TestSquadsCalledToALeaderDrawnOffTheMapGetAGoalThatFitsElevenBits(t *testing.T) {
	screen, in := start(2, 60, 8).State, make(game.Input, 16)
	leader := screen.Row(units, 0)
	leader[x], leader[y] = 1048*fixed.Unit, -300*fixed.Unit
	new(rts).Skill(in, 0, screen)
	if in[goalX] != 1023 || in[goalY] != -300 {
		t.Errorf("the input is %v", in)
	}
}
