package soccer

import (
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

// Look turns a car the way that it rolls.
func (*soccer) Look(s *game.State, table, row int) game.Look {
	if table == balls {
		return game.Look{Shape: game.Ball}
	}
	car := s.Row(table, row)
	return game.Look{Shape: game.Box, FaceX: float64(car[speedX]), FaceY: float64(car[speedY])}
}

func (*soccer) Captions() game.Captions {
	return game.Captions{Player: game.Look{Shape: game.Box, FaceX: 1}, Ball: "ball"}
}

// Goals reach into the pitch as far as the ball's centre is from the wall when it scores.
func (*soccer) Goals() []game.Goal {
	const centre = (endWall - ballRadius/2.0) / fixed.Unit
	left := game.Goal{X: -centre, Width: ballRadius / fixed.Unit, Height: 2 * goalPost / fixed.Unit}
	right := left
	right.X = centre
	return []game.Goal{left, right}
}

// Score gives each side the goals that went in at the other's end.
func (*soccer) Score(s *game.State) (left, right int) {
	goals := s.Row(score, 0)
	return int(goals[rightGoal]), int(goals[leftGoal])
}
