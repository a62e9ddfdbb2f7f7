package debug

import (
	"io"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPersonMustAskTwiceToDropUnsavedEdits(t *testing.T) {
	const edit = "do p1 move right 100ms\n"
	path := record(t, "naive", `duration = "1s"`)
	for _, c := range []struct {
		person         bool
		lines          string
		warnings, tick int
	}{
		{true, "quit\nstep", 0, 0},
		{true, edit + "quit\nquit\nstep", 1, 0},
		{true, edit + "quit\nstep\nquit\nquit", 2, 1},
		{true, edit, 1, 0},
		{true, edit + "undo\nquit\nstep", 0, 0},
		{true, edit + "quit\nSAVE\nquit\nstep", 1, 0},
		{true, edit + "SAVE\nundo\n" + edit + "quit\nquit", 1, 0},
		{false, edit + "quit\nstep", 0, 0},
	} {
		s, warnings := open(t, path), 0
		lines := strings.ReplaceAll(c.lines, "SAVE", "save "+filepath.Join(t.TempDir(), "saved"))
		err := s.Run(t.Context(), strings.NewReader(lines), io.Discard, c.person, func(string) { warnings++ })
		if err != nil || warnings != c.warnings || int(s.tick) != c.tick {
			t.Errorf("%+v: got %d warnings, tick %d and %v", c, warnings, s.tick, err)
		}
	}
}
