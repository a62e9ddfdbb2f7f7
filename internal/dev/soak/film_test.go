package soak

import (
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
)

// An order that is given in a hitch is reported only when the hitch ends, long after its clip.
func TestAClipDoesNotDependOnThoseAfterIt(t *testing.T) {
	const text = `
duration = "6s"
players = 2
game = { name = "rts", units = 8 }
event = [{ at = "0s", for = "5s", hitch = true }]
variant = [{ model = "naive" }]`
	s, err := scenario.Parse("hitch.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	first := film.Clip{Seed: 1, To: 4 * time.Second, Viewers: []int{0, 1}}
	alone, followed := []film.Clip{first}, []film.Clip{first, {Seed: 1, From: 5 * time.Second, To: 6 * time.Second, Viewers: []int{0}}}
	if err := errors.Join(runner.Film(t.Context(), s, runner.Options{}, alone), runner.Film(t.Context(), s, runner.Options{}, followed)); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(alone[0], followed[0]) {
		t.Error("a later clip changed the first")
	}
}
