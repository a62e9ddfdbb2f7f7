package verdict

import "github.com/netlab/netlab/lab/result"

// FlawIsLuck reports whether sampling error could explain that one variant has a flaw and another has not.
func FlawIsLuck(f result.Flaw, flawed, sound *result.Variant) bool {
	if r, found := ruleOf(f); !found || r.byAll || ShiftOf(f.Measure, sound, flawed).Standing == Worse {
		return false
	}
	ofWorst := func(v *result.Variant) (Interval, bool) {
		player, found := WorstOff(v, f.Measure)
		i, _ := intervalOfPlayer(v, player, f.Measure)
		return i, found
	}
	x, hasX := ofWorst(flawed)
	y, hasY := ofWorst(sound)
	// A figure past the limit on both sides was accepted by a budget on one, which is no matter of luck.
	crossed := (x.Value-f.Limit)*(y.Value-f.Limit) <= 0
	return hasX && hasY && crossed && x.Overlaps(y)
}
