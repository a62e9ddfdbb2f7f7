package result

import "slices"

// IsProgram reports whether the variant is a user's program, which netlab sees only from outside.
func (v Variant) IsProgram() bool { return v.Model == "program" || v.Model == "peer-program" }

// Knows reports whether netlab could observe a measure, such as "game_speed". It observes all of a built-in netcode,
// so a figure that is absent there does not apply or has no samples. Of a program it knows only the measures that have a figure.
func (v Variant) Knows(measure string) bool {
	value, present := v.Metrics[measure]
	return !v.IsProgram() || present && (value.Spread == nil || value.Spread.N > 0)
}

// KnowsPackets reports whether netlab carried the variant's packets. It did not if the variant was measured from logs alone.
func (v Variant) KnowsPackets() bool { return !v.IsProgram() || len(v.Links) > 0 }

// KnowsStages reports whether netlab could split a delay into stages. It cannot for a program whose machines have separate clocks.
func (v Variant) KnowsStages() bool {
	for delay, stages := range v.Stages {
		if v.Knows(delay) && slices.ContainsFunc(stages, func(s Stage) bool { return s.MeanMS != 0 }) {
			return true
		}
	}
	return !v.IsProgram()
}

// OwnUnits reports whether the variant's errors and jumps are in a program's own units, which need not be another variant's.
func (v Variant) OwnUnits() bool { return v.IsProgram() }
