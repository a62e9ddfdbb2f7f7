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
