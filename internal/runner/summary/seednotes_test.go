package summary

import (
	"slices"
	"testing"
)

func TestANoteOfSomeSeedsSaysSo(t *testing.T) {
	var notes SeedNotes
	notes.Add(3, []string{"Always.", "Lost 9 lines.", "Rare."})
	notes.Add(1, []string{"Always.", "Lost 4 lines."})
	notes.Add(2, []string{"Always.", "Lost 4 lines."})
	want := []string{
		"Always.",
		"Lost 4 lines. That was seed 1; this note is on 3 of the 3 matches.",
		"Rare. That was seed 3; this note is on 1 of the 3 matches.",
	}
	if got := notes.Sentences("note", 3); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOneMatchKeepsTwoNotesOfAKind(t *testing.T) {
	var notes SeedNotes
	want := []string{"Player 1 left.", "Player 2 left."}
	notes.Add(1, want)
	if got := notes.Sentences("note", 1); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
