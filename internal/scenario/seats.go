package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// seating is one match of a scenario, in which each player has a link of their own.
type seating struct {
	Seed uint64
	Keys []map[string]string
	// links has the same keys, checked.
	links []table
}

// seatingMark starts the first line of a stored scenario that has a seating, which follows as JSON. To TOML it is a comment.
const seatingMark = "#seating "

// Seated returns a copy that plays one match, with link keys for each player laid above all but the events.
// Stored keeps them, so that another process plays the same match. TOML leaves them out.
func (s *Scenario) Seated(seed uint64, links []map[string]string) (*Scenario, error) {
	seated := s.Clone()
	seated.seating = &seating{Seed: seed, Keys: links}
	for _, keys := range links {
		t, err := linkTable(keys)
		if err != nil {
			return nil, err
		}
		seated.seating.links = append(seated.seating.links, t)
	}
	return seated, nil
}

// storedSeating returns the line for the seating, or nothing if there is none.
func (s *Scenario) storedSeating() string {
	if s.seating == nil {
		return ""
	}
	text, _ := json.Marshal(s.seating) // it has only text and a number
	return seatingMark + string(text) + "\n"
}

// seatedAsStored returns the scenario with the seating that its stored text has, if any.
func (s *Scenario) seatedAsStored(text []byte) (*Scenario, error) {
	rest, marked := bytes.CutPrefix(text, []byte(seatingMark))
	if !marked {
		return s, nil
	}
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	var stored seating
	if err := json.Unmarshal(line, &stored); err != nil {
		return nil, fmt.Errorf("the stored scenario's first line is damaged: %w", err)
	}
	return s.Seated(stored.Seed, stored.Keys)
}

func (r *resolver) seat() error {
	if r.seating == nil {
		return nil
	}
	if len(r.seating.links) > len(r.links) {
		return errors.New("the stored scenario has more seats than players")
	}
	r.plan.Seed, r.plan.Seeds = r.seating.Seed, 1
	for i, above := range r.seating.links {
		own := *r.links[i]
		own.cover(above)
		r.links[i] = &own
	}
	return nil
}
