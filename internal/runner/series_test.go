package runner

import (
	"reflect"
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/result"
)

// tune checks a winner this way, and must not miss a desync.
func TestARunThatHandsOverItsMatchesListsOnlyTheFirstDesync(t *testing.T) {
	s, err := scenario.Parse("test", []byte("duration = '1s'\nwarmup = '1s'\nplayers = 3\nseeds = 8\n[[variant]]\nname = 'lockstep'\nbug = 'unseeded-random'"))
	if err != nil {
		t.Fatal(err)
	}
	whole, err := Run(t.Context(), s, Options{})
	if err != nil {
		t.Fatal(err)
	}
	var options Options
	handed := make([]result.Outcome, 8)
	options.Outcome = func(_, i int, outcome result.Outcome) { handed[i] = outcome }
	brief, err := Run(t.Context(), s, options)
	if err != nil {
		t.Fatal(err)
	}
	want := whole.Variants[0]
	if !reflect.DeepEqual(handed, want.Matches) {
		t.Error("the matches handed over differ from those that a run lists")
	}
	want.Matches = slices.DeleteFunc(want.Matches, func(o result.Outcome) bool { return o.Desync == nil })
	if len(want.Matches) < 2 {
		t.Fatalf("%d matches desynced, too few to tell which is listed", len(want.Matches))
	}
	want.Matches = want.Matches[:1]
	if !reflect.DeepEqual(brief.Variants[0], want) {
		t.Errorf("got the matches %+v and notes %q, want %+v and %q", brief.Variants[0].Matches, brief.Variants[0].Notes, want.Matches, want.Notes)
	}
}
