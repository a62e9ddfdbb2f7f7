// Package chance turns random bits into draws on which every processor agrees, as they do not on math.Log.
package chance

import (
	"math"
	"math/bits"
)

// NegativeLog returns −ln(x ÷ 2⁶⁴), which for random bits is exponential with a mean of 1.
// Squaring the mantissa yields one binary digit of the logarithm at a time.
func NegativeLog(x uint64) float64 {
	const digits = 24
	zeros := bits.LeadingZeros64(x | 1)
	mantissa := (x | 1) << zeros >> 32 // 1 to 2, in units of 2⁻³¹
	var fraction int64
	for range digits {
		mantissa = mantissa * mantissa >> 31
		digit := mantissa >> 32
		fraction = fraction<<1 | int64(digit)
		mantissa >>= digit
	}
	return float64(int64(zeros+1)<<digits-fraction) * (math.Ln2 / (1 << digits))
}
