package game

import "github.com/netlab/netlab/internal/base/layout"

// generations is where a row's generation wraps; it takes 10 bits on the wire.
const generations = 1 << 10

// State is a world at one tick: every table of a schema in one flat slice.
// Tables are numbered as in the schema.
type State struct {
	cells  []int32
	tables []layout.Extent
}

// NewState returns a state with every row empty.
func NewState(schema Schema, players int) *State {
	tables, l := make([]layout.Extent, len(schema.Tables)), layout.Layout{Players: players}
	for i, t := range schema.Tables {
		tables[i] = l.Add(t.Rows, len(t.Columns), t.Owned)
	}
	return &State{cells: make([]int32, l.Cells), tables: tables}
}

// Cells returns the state itself: table after table and row after row, each row
// as its generation followed by its columns.
func (s *State) Cells() []int32 { return s.cells }

// Rows returns the number of rows in a table, over all players.
func (s *State) Rows(table int) int { return s.tables[table].Count }

// Row returns a row's columns, to read or change.
func (s *State) Row(table, row int) []int32 {
	start, end := s.bounds(table, row)
	return s.cells[start+1 : end : end]
}

// Alive reports whether a row holds an entity.
func (s *State) Alive(table, row int) bool {
	start, _ := s.bounds(table, row)
	return s.cells[start]&1 == 1
}

// Spawn puts a new entity in a row and returns its columns, all zero. It is
// never blended with the entity that was there before, so a respawn does not slide.
func (s *State) Spawn(table, row int) []int32 {
	s.Remove(table, row)
	record := s.record(table, row)
	record[0]++
	return record[1:]
}

// Remove empties a row.
func (s *State) Remove(table, row int) {
	record := s.record(table, row)
	record[0] = (record[0] + record[0]&1) % generations
	clear(record[1:])
}

func (s *State) record(table, row int) []int32 {
	start, end := s.bounds(table, row)
	return s.cells[start:end]
}

func (s *State) bounds(table, row int) (start, end int) {
	t := &s.tables[table]
	if uint(row) >= uint(t.Count) {
		panic("game: row is outside its table")
	}
	start = t.Start + row*t.Stride
	return start, start + t.Stride
}
