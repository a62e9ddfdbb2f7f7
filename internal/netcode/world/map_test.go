package world_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// scattered has three placed rows for each player, many that nobody owns, and two with no position.
type scattered struct{ game.Game }

func (scattered) Focus(player int) (int, int) { return 0, 3 * player }

func (scattered) Schema() game.Schema {
	position := []game.Column{{Name: "x", Bits: 16, Signed: true}, {Name: "y", Bits: 16, Signed: true}}
	return game.Schema{Tables: []game.Table{
		{Rows: 3, Owned: true, X: "x", Y: "y", Columns: position}, {Rows: 150, X: "x", Y: "y", Columns: position}, {Rows: 2, Columns: position},
	}}
}

func TestTheMapFindsWhatMeasuringEveryDistanceDoes(t *testing.T) {
	const players = 4
	w, err := world.New(game.Definition{New: func(game.Setup) game.Game { return scattered{} }}, game.Setup{Players: players, TickRate: 60}, 1)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, radius := range []int32{0, 1, 5, 13, 100} {
		places := w.NewMap(float64(radius))
		for range 100 {
			// A small field has many entities at exactly the radius, and in a large one the map's columns wrap.
			s, half := w.NewState(), []int32{3, 15, 400}[random.IntN(3)]
			for table := range w.Tables {
				for row := range s.Rows(table) {
					if random.IntN(8) > 0 {
						copy(s.Spawn(table, row), []int32{random.Int32N(2*half) - half, random.Int32N(2*half) - half})
					}
				}
			}
			places.Place(s)
			for player := range players {
				if got, want := places.Relevant(nil, player), measured(s, player, radius); !slices.Equal(got, want) {
					t.Fatalf("within %d of player %d: %v, want %v", radius, player, got, want)
				}
			}
		}
	}
}

func measured(s *game.State, player int, radius int32) (relevant []int32) {
	centre, entity := s.Row(0, 3*player), int32(0)
	for table := range 3 {
		for row := range s.Rows(table) {
			dx, dy := s.Row(table, row)[0]-centre[0], s.Row(table, row)[1]-centre[1]
			anywhere := radius == 0 || !s.Alive(0, 3*player) || table == 2 || table == 0 && row/3 == player
			if s.Alive(table, row) && (anywhere || dx*dx+dy*dy <= radius*radius) {
				relevant = append(relevant, entity)
			}
			entity++
		}
	}
	return relevant
}
