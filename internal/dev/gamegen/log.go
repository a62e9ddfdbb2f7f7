package gamegen

import (
	"encoding/json"
	"fmt"
	"math"
)

// Logs give times to a microsecond, and positions to four decimals.
const (
	timeScale     = 1e6
	positionScale = 1e4
)

type line struct {
	T      float64              `json:"t"`
	Press  bool                 `json:"press,omitempty"`
	Draw   map[string][]float64 `json:"draw,omitempty"`
	Truth  map[string][]float64 `json:"truth,omitempty"`
	Input  *int                 `json:"input,omitempty"`
	Inputs map[string]int       `json:"inputs,omitempty"`
	Tick   *int                 `json:"tick,omitempty"`
	Shows  *float64             `json:"shows,omitempty"`
	Warped []string             `json:"warped,omitempty"`
}

// log is what one machine prints.
type log struct {
	game  *Game
	clock Clock
	text  []byte
}

// print adds a line, without the members that the game does not print.
func (l *log) print(now float64, members line) {
	if now < l.game.Skip.Seconds() {
		return
	}
	members.T = round(Start+now+l.clock.Offset.Seconds()+now*l.clock.Drift/1e6, timeScale)
	if !l.game.Numbers {
		members.Input, members.Inputs = nil, nil
	}
	if !l.game.Ticks {
		members.Tick = nil
	}
	object, err := json.Marshal(members)
	if err != nil {
		panic(err)
	}
	l.text = fmt.Appendf(l.text, "netlab: %s\n", object)
}

func (l *log) position(at vector) []float64 {
	for axis := range at {
		at[axis] = round(at[axis], positionScale)
	}
	if l.game.Jumps {
		return at[:]
	}
	return at[:2]
}

// shows returns that member for a picture of some moment, on a client whose newest snapshot is of another.
func (l *log) shows(moment, newest float64) *float64 {
	switch l.game.Shows {
	case NoShows:
		return nil
	case ShowsNewest:
		moment = newest
	}
	value := round(Start+moment, timeScale)
	if l.game.Ticks {
		value = round(moment*float64(l.game.TickRate), timeScale)
	}
	return &value
}

func round(value, scale float64) float64 { return math.Round(value*scale) / scale }
