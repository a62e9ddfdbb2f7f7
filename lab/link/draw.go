package link

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"time"

	"github.com/netlab/netlab/internal/base/chance"
)

// The draws here use integers, and single multiplications, divisions and square
// roots of floats, which every processor rounds alike. math.Log and a fused
// multiply-add do not.

// stream returns the id-th independent generator of a seed.
func stream(seed, id uint64) rand.PCG {
	mixer := rand.NewPCG(seed, id)
	return *rand.NewPCG(mixer.Uint64(), mixer.Uint64())
}

// odds is a probability in units of 2⁻⁵³.
type odds uint64

func oddsOf(share float64) odds { return odds(share * (1 << 53)) }

func (o odds) happens(dice *rand.PCG) bool { return o != 0 && odds(dice.Uint64()>>11) < o }

func jitter(shape Shape, size time.Duration, dice *rand.PCG) time.Duration {
	switch shape {
	case Normal:
		return time.Duration(float64(size) * normal(dice))
	case Pareto:
		return time.Duration(float64(size) * (pareto(dice) / paretoDeviation))
	case NetemNormal:
		return time.Duration(float64(size) * clipped(normal(dice)))
	case NetemPareto:
		return time.Duration(float64(size) * netemPareto(pareto(dice)))
	case NetemParetoNormal:
		return time.Duration(float64(size) * paretoNormal(clipped(normal(dice))))
	default:
		offset, _ := bits.Mul64(dice.Uint64(), uint64(2*size+1))
		return time.Duration(offset) - size
	}
}

// normal draws from the standard normal distribution by Marsaglia's polar method.
func normal(dice *rand.PCG) float64 {
	for {
		both := dice.Uint64()
		u, v := int64(int32(both)), int64(int32(both>>32))
		if s := uint64(u*u) + uint64(v*v); s > 0 && s < 1<<62 {
			return float64(u) * math.Sqrt(2*float64(chance.NegativeLog(s<<2))/float64(s))
		}
	}
}

// paretoDeviation is the standard deviation of pareto: √¾.
const paretoDeviation = 0.8660254037844386

// pareto draws from the Pareto distribution of shape 3, less its mean of 1.5.
// The largest of three uniform draws is distributed as the cube root of one.
func pareto(dice *rand.PCG) float64 {
	const width, mask = 21, 1<<21 - 1
	three := dice.Uint64()
	root := max(three&mask, three>>width&mask, three>>(2*width)&mask, mask/1000)
	return mask/float64(root) - 1.5
}
