package sweep

import (
	"iter"
	"slices"
)

// Variant returns nil if the point lacks the variant.
func (p Point) Variant(name string) *Variant {
	if i := slices.IndexFunc(p.Variants, func(v Variant) bool { return v.Name == name }); i >= 0 {
		return &p.Variants[i]
	}
	return nil
}

// lines yields each set of points that differ only on one axis, in the rising order of its values.
// The Results must be of a whole sweep.
func (r *Results) lines(axis int) iter.Seq[[]int] {
	order, stride := r.Axes[axis].Rising(), r.Axes.Stride(axis)
	return func(yield func([]int) bool) {
		for origin, p := range r.Points {
			if p.At[axis] != 0 {
				continue
			}
			line := make([]int, len(order))
			for i, value := range order {
				line[i] = origin + value*stride
			}
			if !yield(line) {
				return
			}
		}
	}
}
