package rts

import "github.com/netlab/netlab/lab/game"

// Look gives a bar only to the wounded, so that an army stays readable.
func (*rts) Look(s *game.State, table, row int) game.Look {
	look := game.Look{Shape: game.Box}
	if left := s.Row(table, row)[health]; left < fullHealth {
		look.Bar, look.BarMax = float64(left), fullHealth
	}
	return look
}

func (*rts) Captions() game.Captions {
	return game.Captions{Player: game.Look{Shape: game.Box}, Bar: "health"}
}
