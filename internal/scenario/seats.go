package scenario

// seating is one match of a scenario, in which each player has a link of their own.
type seating struct {
	seed  uint64
	links []table
}

// Seated returns a copy that plays one match, with link keys for each player laid above all but the events.
// TOML and Stored leave them out, so the match cannot be recorded or handed to another process.
func (s *Scenario) Seated(seed uint64, links []map[string]string) (*Scenario, error) {
	seated := s.Clone()
	seated.seating = &seating{seed: seed}
	for _, keys := range links {
		t, err := linkTable(keys)
		if err != nil {
			return nil, err
		}
		seated.seating.links = append(seated.seating.links, t)
	}
	return seated, nil
}

func (r *resolver) seat() error {
	if r.seating == nil {
		return nil
	}
	r.plan.Seed, r.plan.Seeds = r.seating.seed, 1
	for i, above := range r.seating.links {
		own := *r.links[i]
		own.cover(above)
		r.links[i] = &own
	}
	return nil
}
