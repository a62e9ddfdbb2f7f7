package verdict

import (
	"math"
	"slices"

	"github.com/netlab/netlab/lab/result"
)

// closeTo returns the variants that take does not surely beat: other choices, and those that only chance may have
// given a flaw.
func (r Ranking) closeTo(take *result.Variant, choices []*result.Variant) (near []*result.Variant) {
	for _, v := range r.variants {
		inReach := slices.Contains(choices, v) || FlawedByChance(v) && !misses(v) && !r.hasBug(v)
		if v != take && inReach && !r.beats(take, v) {
			near = append(near, v)
		}
	}
	return near
}

// beats reports whether a's leads outweigh b's by more than their sampling error. Each lead may be sure while their
// balance is not, since large leads on both sides can all but cancel.
func (r Ranking) beats(a, b *result.Variant) bool {
	if r.balance(r.sure, a, b) <= 0 {
		return false
	}
	var balance, variance float64
	behind := false
	for _, figure := range r.deciding {
		lead := r.seeming(figure, a, b) - r.seeming(figure, b, a)
		if lead == 0 {
			continue
		}
		x, y, _ := r.pair(figure, a, b)
		seen := gapsBetween(figure, x.basis.Value, y.basis.Value)
		byX := seen - min(gapsBetween(figure, x.basis.Low, y.basis.Value), gapsBetween(figure, x.basis.High, y.basis.Value))
		byY := seen - min(gapsBetween(figure, x.basis.Value, y.basis.Low), gapsBetween(figure, x.basis.Value, y.basis.High))
		balance, variance, behind = balance+lead, variance+byX*byX+byY*byY, behind || lead < 0
	}
	return !behind || balance > math.Sqrt(variance)
}
