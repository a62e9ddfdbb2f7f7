package sweep

// Turns says where a rule, such as a budget, holds for one variant and where it does not.
type Turns struct {
	// Held and Broken have the points of each kind. The rule does not apply at the rest.
	Held, Broken []int
	// Axis is the one along which the rule turns most often. Lines has its stretches for each combination of the other keys.
	Axis  int
	Lines [][]Stretch
}

// A Stretch is some neighbouring points on an axis, in rising order, at which a rule has one outcome.
type Stretch struct {
	Held   bool
	Points []int
}

// Turns follows a rule through a whole sweep. holds returns nil where the rule does not apply.
func (r *Results) Turns(variant string, holds func(*Variant) *bool) (t Turns) {
	outcomes := make([]*bool, len(r.Points))
	for i, p := range r.Points {
		if v := p.Variant(variant); v != nil {
			outcomes[i] = holds(v)
		}
		switch {
		case outcomes[i] == nil:
		case *outcomes[i]:
			t.Held = append(t.Held, i)
		default:
			t.Broken = append(t.Broken, i)
		}
	}
	most := 0.0
	for axis := range r.Axes {
		var lines [][]Stretch
		turning := 0
		for line := range r.lines(axis) {
			stretches := stretchesOf(line, outcomes)
			if len(stretches) > 0 {
				lines = append(lines, stretches)
			}
			if len(stretches) > 1 {
				turning++
			}
		}
		// Of two axes that turn it as often, the one with fewer lines takes fewer words.
		share := float64(turning) / float64(max(len(lines), 1))
		if t.Lines == nil || share > most || share == most && len(lines) < len(t.Lines) {
			most, t.Axis, t.Lines = share, axis, lines
		}
	}
	return t
}

func stretchesOf(line []int, outcomes []*bool) (stretches []Stretch) {
	for _, point := range line {
		if outcomes[point] == nil {
			continue
		}
		if held := *outcomes[point]; len(stretches) == 0 || stretches[len(stretches)-1].Held != held {
			stretches = append(stretches, Stretch{Held: held})
		}
		last := &stretches[len(stretches)-1]
		last.Points = append(last.Points, point)
	}
	return stretches
}
