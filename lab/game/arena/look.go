package arena

import "github.com/netlab/netlab/lab/game"

func (*arena) Look(s *game.State, table, row int) game.Look {
	avatar := s.Row(table, row)
	return game.Look{
		FaceX: float64(avatar[faceX]), FaceY: float64(avatar[faceY]),
		Bar: float64(avatar[health]), BarMax: fullHealth,
		Flash: avatar[flash] > 0,
	}
}

func (*arena) Captions() game.Captions {
	return game.Captions{Player: game.Look{FaceX: 1}, Bar: "health", Flash: "just hit"}
}

func (*arena) Trace(s *game.State, m *game.Move) (dx, dy float64) {
	if !shoots(s.Row(avatars, m.Player), m.Input) {
		return 0, 0
	}
	return float64(m.Input[aimX]), float64(m.Input[aimY])
}
