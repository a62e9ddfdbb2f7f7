package verdict

import "math"

// Apart returns how far two values of a figure are from each other, in differences that matter.
// Under 1, they are [Alike] however small their sampling error. It is 0 if neither way is better.
func Apart(figure string, a, b float64) float64 { return math.Abs(gapsBetween(figure, a, b)) }
