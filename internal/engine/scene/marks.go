package scene

import (
	"slices"

	"github.com/netlab/netlab/internal/observer/tap"
)

// AppendMark appends a mark as marks.js reads it: its kind, its value, its entity's body or -1, and the x and y of its three points.
// A program has no scene while it is filmed, and its marks have no place.
func (s *Scene) AppendMark(row []int32, m tap.Mark) []int32 {
	if s == nil {
		return append(row, int32(m.Kind), m.Value, -1, 0, 0, 0, 0, 0, 0)
	}
	body := slices.IndexFunc(s.Bodies, func(b Body) bool { return b.table == m.Table && b.row == m.Row })
	row = append(row, int32(m.Kind), m.Value, int32(body))
	for _, p := range [...]tap.Point{m.From, m.To, m.Judged} {
		row = append(row, s.Steps(p.X), s.Steps(p.Y))
	}
	return row
}
