package game_test

import (
	"slices"
	"testing"

	"github.com/netlab/netlab/lab/game"
)

// twoTables has two owned rows of two columns, and then one shared row of one.
func twoTables() *game.State {
	return game.NewState(game.Schema{Tables: []game.Table{
		{Rows: 1, Owned: true, Columns: make([]game.Column, 2)},
		{Rows: 1, Columns: make([]game.Column, 1)},
	}}, 2)
}

func TestCellsAreTablesOfRowsEachAfterItsGeneration(t *testing.T) {
	s := twoTables()
	copy(s.Spawn(0, 1), []int32{7, 8})
	s.Spawn(1, 0)[0] = 9
	_ = append(s.Row(0, 1), -1) // must not reach the next row
	if want := []int32{0, 0, 0, 1, 7, 8, 1, 9}; !slices.Equal(s.Cells(), want) {
		t.Errorf("got %v, want %v", s.Cells(), want)
	}
}

func TestEachSpawnIsANewGenerationThatFitsTheWire(t *testing.T) {
	s := twoTables()
	for i := range 2000 {
		before := s.Cells()[0]
		if i%3 == 0 {
			s.Remove(0, 0)
			s.Remove(0, 0)
			if s.Alive(0, 0) || s.Row(0, 0)[1] != 0 {
				t.Fatalf("round %d: a removed row holds %v", i, s.Cells()[:3])
			}
		}
		row := s.Spawn(0, 0)
		if generation := s.Cells()[0]; !s.Alive(0, 0) || row[1] != 0 || generation == before || generation >= 1<<10 {
			t.Fatalf("round %d: after generation %d came %v", i, before, s.Cells()[:3])
		}
		row[1] = 5
	}
}

func TestARowOutsideItsTablePanics(t *testing.T) {
	for _, row := range []int{-1, 2} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("row %d did not panic", row)
				}
			}()
			twoTables().Row(0, row)
		}()
	}
}
