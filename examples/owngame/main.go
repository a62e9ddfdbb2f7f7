// Owngame is netlab with one more game in it: hockey, in which skaters slide
// about a rink and knock a puck. docs/guides/games.md walks through it.
//
//	go run ./examples/owngame run --game hockey
package main

import (
	"time"

	"github.com/netlab/netlab/cmd/netlab/cli"
	"github.com/netlab/netlab/lab/game"
)

func main() {
	cli.Main(game.Definition{
		Name:       "hockey",
		Summary:    "skaters who slide about and knock a puck",
		MaxPlayers: 12,
		Settings: []game.Setting{
			{Name: "grip", Doc: "How fast a skater gains and loses speed, in units a second squared.", Default: 900, Min: 100, Max: 10_000},
		},
		New: func(setup game.Setup) game.Game {
			return &hockey{
				players: setup.Players,
				grip:    int32(setup.Settings["grip"].(int)) * unit,
				tick:    time.Second / time.Duration(setup.TickRate),
			}
		},
	})
}

const (
	unit     = 1024       // the stored value of one unit
	boards   = 400 * unit // from the centre
	topSpeed = 250 * unit // a second, on each axis
	reach    = 60 * unit  // of a stick, on each axis
)

// The tables.
const (
	skaters = iota
	pucks
)

// The columns of both tables. Each axis has a place and, two further on, a speed.
const (
	x = iota
	y
	speedX
	speedY
)

// The columns of the input.
const (
	pushX = iota
	pushY
	swing
)

// hockey holds only what never changes. All else is in the state, where the lab can rewind it.
type hockey struct {
	players int
	grip    int32
	tick    time.Duration
}

func (h *hockey) Schema() game.Schema {
	body := []game.Column{
		x:      {Name: "x", Scale: unit, Bits: 20, Signed: true, Blend: true},
		y:      {Name: "y", Scale: unit, Bits: 20, Signed: true, Blend: true},
		speedX: {Name: "speed_x", Scale: unit, Bits: 20, Signed: true},
		speedY: {Name: "speed_y", Scale: unit, Bits: 20, Signed: true},
	}
	return game.Schema{
		Width: 2 * boards / unit, Height: 2 * boards / unit,
		Tables: []game.Table{
			skaters: {Name: "skater", Rows: 1, Owned: true, Columns: body, X: "x", Y: "y", Radius: 15},
			pucks:   {Name: "puck", Rows: 1, Columns: body, X: "x", Y: "y", Radius: 5},
		},
		Input: []game.Column{
			pushX: {Name: "push_x", Bits: 2, Signed: true},
			pushY: {Name: "push_y", Bits: 2, Signed: true},
			swing: {Name: "swing", Bits: 1, Once: true},
		},
	}
}

func (h *hockey) Start(s *game.State, random *game.Rand) {
	s.Spawn(pucks, 0)
	for player := range h.players {
		skater := s.Spawn(skaters, player)
		skater[x], skater[y] = random.Int(-boards, boards)/2, random.Int(-boards, boards)/2
	}
}

func (h *hockey) Focus(player int) (table, row int) { return skaters, player }

// Objects names the puck, on which object_error is measured.
func (h *hockey) Objects() []game.Object { return []game.Object{{Table: pucks, Row: 0}} }

// Apply is all that a client predicts, so it changes only the player's own skater.
func (h *hockey) Apply(s *game.State, m *game.Move) {
	skater, most := s.Row(skaters, m.Player), over(h.grip, m.Span)
	for axis := range 2 {
		lacking := m.Input[pushX+axis]*topSpeed - skater[speedX+axis]
		skater[speedX+axis] += max(-most, min(most, lacking))
	}
	slide(skater, m.Span)
}

// Hits makes a swing count if the puck was in reach on the player's screen.
func (h *hockey) Hits(s *game.State, m *game.Move, hits []game.Hit) []game.Hit {
	skater, puck := s.Row(skaters, m.Player), s.Row(pucks, 0)
	dx, dy := puck[x]-skater[x], puck[y]-skater[y]
	if m.Input[swing] == 0 || max(dx, -dx, dy, -dy) > reach {
		return hits
	}
	return append(hits, game.Hit{Player: m.Player, Table: pucks, Row: 0})
}

// Step moves what nobody owns.
func (h *hockey) Step(s *game.State, t *game.Turn) {
	puck := s.Row(pucks, 0)
	for range t.Hits {
		puck[speedX], puck[speedY] = t.Rand.Int(-topSpeed, topSpeed), t.Rand.Int(-topSpeed, topSpeed)
	}
	slide(puck, h.tick)
}

// slide moves a body, which bounces off the boards.
func slide(body []int32, span time.Duration) {
	for axis := range 2 {
		free := body[x+axis] + over(body[speedX+axis], span)
		if body[x+axis] = max(-boards, min(boards, free)); body[x+axis] != free {
			body[speedX+axis] *= -1
		}
	}
}

// over returns what a rate a second comes to in a span.
func over(rate int32, span time.Duration) int32 {
	return int32(int64(rate) * int64(span) / int64(time.Second))
}

func (h *hockey) Bot(player int, random *game.Rand) game.Bot { return &bot{player, random} }

// bot chases the puck. Its screen decides where it pushes, and never when.
type bot struct {
	player int
	random *game.Rand
}

func (b *bot) Wait() time.Duration {
	return b.random.Duration(150*time.Millisecond, 500*time.Millisecond)
}

func (b *bot) Act(in game.Input, screen func() *game.State) {
	s := screen()
	for axis := range 2 {
		in[pushX+axis] = max(-1, min(1, s.Row(pucks, 0)[x+axis]-s.Row(skaters, b.player)[x+axis]))
	}
	in[swing] = 1
}
