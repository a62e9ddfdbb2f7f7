package soccer

import "github.com/netlab/netlab/lab/game"

// Look turns a car the way that it rolls.
func (*soccer) Look(s *game.State, table, row int) game.Look {
	if table == balls {
		return game.Look{Shape: game.Ball}
	}
	car := s.Row(table, row)
	return game.Look{Shape: game.Box, FaceX: float64(car[speedX]), FaceY: float64(car[speedY])}
}
