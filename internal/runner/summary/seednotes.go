package summary

import (
	"fmt"
	"regexp"
	"slices"
	"sync"
)

// SeedNotes gathers the sentences of many matches, which end in any order, and keeps one of each kind.
// The zero value has none.
type SeedNotes struct {
	mu     sync.Mutex
	byKind map[string]seedNote
}

// A seedNote has the text and seed of the first match that raised it, and counts all that did.
type seedNote struct {
	text    string
	seed    uint64
	matches int
	// varies is whether its figures differ between those matches.
	varies bool
}

// number finds all that two sentences of one kind differ in.
var number = regexp.MustCompile(`\b[0-9.]+\b`)

// Add takes the sentences of one match.
func (s *SeedNotes) Add(seed uint64, texts []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byKind == nil {
		s.byKind = map[string]seedNote{}
	}
	seen := map[string]int{} // a match may have two of a kind, as for players who are named by numbers
	for _, text := range texts {
		pattern := number.ReplaceAllString(text, "0")
		seen[pattern]++
		kind := fmt.Sprint(pattern, seen[pattern])
		first, found := s.byKind[kind]
		first.varies = found && (first.varies || text != first.text)
		if !found || seed < first.seed {
			first.text, first.seed = text, seed
		}
		first.matches++
		s.byKind[kind] = first
	}
}

// Sentences returns them sorted, once all the matches are in. One that is not true of every match as it stands says
// which it is of, and calls itself by the noun.
func (s *SeedNotes) Sentences(noun string, matches int) (sentences []string) {
	for _, first := range s.byKind {
		if first.varies || first.matches < matches {
			first.text += fmt.Sprintf(" That was seed %d; this %s is on %d of the %d matches.", first.seed, noun, first.matches, matches)
		}
		sentences = append(sentences, first.text)
	}
	slices.Sort(sentences)
	return sentences
}
