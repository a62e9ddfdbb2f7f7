package duel

import (
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

// Look shows an attack at half its reach, and at all of it while it can hit.
func (duel) Look(s *game.State, table, row int) game.Look {
	f := s.Row(table, row)
	look := game.Look{
		Shape: game.Box, FaceX: float64(forward(row)),
		Bar: float64(f[health]), BarMax: fullHealth,
		Flash: f[stance] == stunned,
		Guard: f[stance] == blocking || f[stance] == bracing,
	}
	if f[stance] == jabbing || f[stance] == kicking {
		a := &attacks[f[stance]]
		reach := float64(a.reach)
		if !a.activeWithin(f[timer], fixed.Millisecond) {
			reach /= 2
		}
		look.Line = (radius + reach) / fixed.Unit
	}
	return look
}

func (duel) Captions() game.Captions {
	return game.Captions{Player: game.Look{Shape: game.Box, FaceX: 1}, Bar: "health", Line: "attack", Flash: "just hit", Guard: "block"}
}
