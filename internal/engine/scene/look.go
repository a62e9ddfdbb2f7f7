package scene

import (
	"math"

	"github.com/netlab/netlab/lab/game"
)

// Where the parts of a look start in a body's first number, whose lowest bit says that it is there. scene.js unpacks them.
const (
	shapeBit  = 1
	flashBit  = 3
	guardBit  = 4
	facingBit = 5  // 0 for none, or 1 plus the turn from the right, in 64ths
	barBit    = 12 // 0 for none, or 1 plus the percentage
	lineBit   = 19 // in eighths of the radius
)

// packLook returns the first number of a body that is there. It is positive whatever the look holds.
func packLook(look game.Look, radius float64) int32 {
	packed := int32(1)
	if look.Shape == game.Box || look.Shape == game.Ball {
		packed |= int32(look.Shape) << shapeBit
	}
	if look.Flash {
		packed |= 1 << flashBit
	}
	if look.Guard {
		packed |= 1 << guardBit
	}
	if math.Hypot(look.FaceX, look.FaceY) > 0 {
		turn := math.Atan2(look.FaceY, look.FaceX) / (2 * math.Pi)
		packed |= (1 + roundWithin(64*(1+turn), 128)%64) << facingBit
	}
	if look.BarMax > 0 {
		packed |= (1 + roundWithin(100*look.Bar/look.BarMax, 100)) << barBit
	}
	return packed | roundWithin(8*look.Line/radius, 8*127)<<lineBit
}

// roundWithin returns the nearest whole number from 0 to most, and 0 for NaN.
func roundWithin(v, most float64) int32 {
	if v > 0 {
		return int32(math.Round(min(v, most)))
	}
	return 0
}
