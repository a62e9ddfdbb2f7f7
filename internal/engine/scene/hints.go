package scene

import (
	"math"

	"github.com/netlab/netlab/lab/game"
)

// captions is game.Captions as key.js reads it.
type captions struct {
	// Player is a packed look.
	Player int32  `json:"player"`
	Bar    string `json:"bar,omitempty"`
	Line   string `json:"line,omitempty"`
	Flash  string `json:"flash,omitempty"`
	Guard  string `json:"guard,omitempty"`
	Ball   string `json:"ball,omitempty"`
}

// goal is game.Goal as scene.js reads it.
type goal struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// uncaptioned is for a game that does not say which looks it uses, and so may use any.
var uncaptioned = game.Captions{Bar: "gauge", Line: "shot or blow", Flash: "flash", Guard: "shield", Ball: "ball"}

// takeHints keeps what a game's optional interfaces say of how to draw it.
func (s *Scene) takeHints(g game.Game) {
	_, s.Shoots = g.(game.Hitter)
	s.illustrator, _ = g.(game.Illustrator)
	if s.illustrator != nil {
		c := uncaptioned
		if captioner, ok := g.(game.Captioner); ok {
			c = captioner.Captions()
		}
		s.Captions = captions{packLook(c.Player, 1), c.Bar, c.Line, c.Flash, c.Guard, c.Ball}
	}
	s.scorer, _ = g.(game.Scorer)
	if s.scorer == nil {
		return
	}
	for _, area := range s.scorer.Goals() {
		if sum := area.X + area.Y + area.Width + area.Height; !math.IsNaN(sum) && !math.IsInf(sum, 0) { // JSON has neither
			s.Goals = append(s.Goals, goal(area))
		}
	}
}
