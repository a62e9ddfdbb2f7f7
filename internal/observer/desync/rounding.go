package desync

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/netlab/netlab/internal/observer/judge"
)

// printer has how finely a machine prints: the most decimals, and the most significant digits, of any coordinate so far.
type printer struct {
	decimals, digits int
	// peer is a machine that runs the same program as the other players' do.
	peer bool
}

const (
	// finestDecimals is where the search for more ends. A difference beyond it is the noise of a float's last bits.
	finestDecimals = 9
	// fewestDigits is what C's %g and C++'s streams print. A machine that has shown fewer has only had round numbers.
	fewestDigits = 6
	// singleDigits is the most that a 32-bit float needs.
	singleDigits = 9
)

func coordinates(v judge.Vector) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

func (p *printer) saw(place judge.Vector) {
	if p.decimals >= finestDecimals && p.digits > singleDigits {
		return
	}
	for _, v := range coordinates(place) {
		if v != 0 {
			digits, power := measure(v)
			p.decimals, p.digits = max(p.decimals, digits-1-power), max(p.digits, digits)
		}
	}
}

// measure returns the significant digits that a number needs, and the power of ten of the first.
func measure(v float64) (digits, power int) {
	var room [32]byte
	mantissa, exponent, _ := bytes.Cut(strconv.AppendFloat(room[:0], math.Abs(v), 'e', -1, 64), []byte("e"))
	power, _ = strconv.Atoi(string(exponent))
	return max(1, len(mantissa)-1), power
}

// step returns the least by which the machine's print of a coordinate can change.
func (p *printer) step(v float64) float64 {
	step := math.Pow10(-min(p.decimals, finestDecimals))
	if _, power := measure(v); p.digits <= singleDigits {
		step = max(step, math.Pow10(power+1-max(p.digits, fewestDigits)))
	}
	return step
}

// alike reports whether two machines may have printed one place. They may round it, cut it short, or make it a
// 32-bit float. A whole step apart is not alike. Peers print alike, however round one's numbers happen to be, so they must agree exactly.
func alike(a, b judge.Vector, byA, byB *printer) bool {
	if byA.peer && byB.peer {
		return a == b
	}
	const underAStep = 0.999
	onB := coordinates(b)
	for axis, x := range coordinates(a) {
		y := onB[axis]
		if float32(x) != float32(y) && math.Abs(x-y) >= underAStep*max(byA.step(x), byB.step(y)) {
			return false
		}
	}
	return true
}

// spell returns a place as a line has it.
func spell(v judge.Vector) string {
	if v.Z == 0 {
		return fmt.Sprintf("[%v, %v]", v.X, v.Y)
	}
	return fmt.Sprintf("[%v, %v, %v]", v.X, v.Y, v.Z)
}
