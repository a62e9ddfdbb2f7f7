package grid

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/base/units"
)

// Axis is one key and the values that it takes, in the order given.
type Axis struct {
	Key string
	// Values are as --set takes them.
	Values []string
	// Numbers has each value in Unit, which may be empty. It is nil if any value is a word.
	Numbers []float64
	Unit    string
}

// ParseAxis reads KEY=VALUES. Commas separate the values, and each may be a range FROM..TO:STEP.
func ParseAxis(text string) (Axis, error) {
	key, list, ok := strings.Cut(text, "=")
	axis := Axis{Key: strings.TrimSpace(key)}
	if !ok || axis.Key == "" {
		return axis, errors.New("write KEY=VALUES, such as tick_rate=30,60 or link.rtt=0ms..200ms:50ms")
	}
	for item := range strings.SplitSeq(list, ",") {
		values := []string{strings.TrimSpace(item)}
		if values[0] == "" {
			return axis, errors.New("a value is empty; write a,b,c or FROM..TO:STEP")
		}
		if strings.ContainsFunc(axis.Key+values[0], spell.Steers) { // a skipped point is still shown
			return axis, errors.New("it holds a control character; use plain text on one line")
		}
		if strings.Contains(item, "..") {
			var err error
			values, err = expand(item, len(axis.Values))
			if err != nil {
				return axis, err
			}
		}
		axis.Values = append(axis.Values, values...)
	}
	axis.measure()
	seen := map[any]bool{}
	for i, value := range axis.Values {
		var meaning any = value
		if axis.Unit != "" { // plain numbers may be seeds, too large for a float to tell apart
			meaning = axis.Numbers[i]
		}
		if seen[meaning] {
			return axis, fmt.Errorf("%q is there twice; give each value once", value)
		}
		seen[meaning] = true
	}
	return axis, nil
}

var quantity = regexp.MustCompile(`^\s*([-+]?(?:[0-9]{1,20}(?:\.[0-9]{1,20})?|\.[0-9]{1,20}))\s*([\pL%/]*)\s*$`)

// expand counts in exact decimals, so 0.1 three times is 0.3. The axis already has some values.
func expand(text string, already int) ([]string, error) {
	fromText, rest, _ := strings.Cut(text, "..")
	toText, stepText, ok := strings.Cut(rest, ":")
	if !ok {
		return nil, errors.New("the range has no step; write FROM..TO:STEP, such as 0ms..200ms:50ms")
	}
	var (
		numbers  [3]*big.Rat
		used     = map[string]bool{}
		unit     string
		decimals int
	)
	for i, part := range []string{fromText, toText, stepText} {
		found := quantity.FindStringSubmatch(part)
		if found == nil {
			return nil, fmt.Errorf("%q is not a number with at most one unit; write a range such as 0ms..200ms:50ms", part)
		}
		numbers[i], _ = new(big.Rat).SetString(found[1])
		if numbers[i].Sign() != 0 || found[2] != "" { // zero needs no unit
			unit, used[found[2]] = found[2], true
		}
		digits, _ := numbers[i].FloatPrec()
		decimals = max(decimals, digits)
	}
	from, to, step := numbers[0], numbers[1], numbers[2]
	switch {
	case len(used) > 1:
		return nil, errors.New("the range mixes units; give FROM, TO and STEP in the same one")
	case step.Sign() <= 0:
		return nil, errors.New("the range is empty, as its step is not above zero; give a larger step")
	case to.Cmp(from) < 0:
		return nil, errors.New("the range runs backwards; put the smaller end first")
	}
	steps := new(big.Rat).Sub(to, from)
	steps.Quo(steps, step)
	count := new(big.Int).Quo(steps.Num(), steps.Denom())
	count.Add(count, big.NewInt(int64(already)+1))
	if count.Cmp(big.NewInt(MaxMatches)) > 0 {
		return nil, fmt.Errorf("%v values are past the limit of %d matches; take a larger step", count, MaxMatches)
	}
	var values []string
	for at := from; at.Cmp(to) <= 0; at.Add(at, step) {
		number := at.FloatString(decimals)
		if decimals > 0 {
			number = strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
		}
		values = append(values, number+unit)
	}
	return values, nil
}

// scales are the units in which charts show an axis.
var scales = []struct {
	unit string
	read func(string) (float64, error)
}{
	{"", func(text string) (float64, error) {
		if !quantity.MatchString(text) { // ParseFloat would take "nan"
			return 0, strconv.ErrSyntax
		}
		return strconv.ParseFloat(text, 64)
	}},
	{"ms", dividedBy(float64(time.Millisecond), units.ParseTime)},
	{"%", func(text string) (float64, error) {
		share, err := units.ParseShare(text)
		if err != nil {
			return 0, err
		}
		return strconv.ParseFloat(strings.TrimSuffix(units.FormatShare(share), "%"), 64)
	}},
	{"kbit/s", dividedBy(1000, units.ParseRate)},
	{"kB", dividedBy(1000, units.ParseSize)},
}

func dividedBy[T ~int64](divisor float64, parse func(string) (T, error)) func(string) (float64, error) {
	return func(text string) (float64, error) {
		n, err := parse(text)
		return float64(n) / divisor, err
	}
}

// measure fills in Numbers and Unit, if one scale reads every value.
func (a *Axis) measure() {
	for _, scale := range scales {
		var numbers []float64
		for _, value := range a.Values {
			n, err := scale.read(value)
			if err != nil {
				break
			}
			numbers = append(numbers, n)
		}
		if len(numbers) == len(a.Values) {
			a.Numbers, a.Unit = numbers, scale.unit
			return
		}
	}
}

// Rising returns the indexes of the values from the least number up. Words stay in the order given.
func (a Axis) Rising() []int {
	order := make([]int, len(a.Values))
	for i := range order {
		order[i] = i
	}
	if a.Numbers != nil {
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(a.Numbers[i], a.Numbers[j]) })
	}
	return order
}

// Axes are some keys, whose values are tried in every combination. A combination is a point, and the last axis changes fastest.
type Axes []Axis

// Points returns how many combinations there are, or more than MaxMatches if that is past it.
func (axes Axes) Points() int {
	n := 1
	for _, axis := range axes {
		n = min(n*len(axis.Values), MaxMatches+1)
	}
	return n
}

// At returns a point's place on each axis.
func (axes Axes) At(point int) []int {
	at := make([]int, len(axes))
	for i := len(axes) - 1; i >= 0; i-- {
		n := len(axes[i].Values)
		at[i], point = point%n, point/n
	}
	return at
}

// Label names the values at some places, for a message.
func (axes Axes) Label(at []int) string {
	settings := make([]string, len(axes))
	for i, axis := range axes {
		settings[i] = axis.Key + "=" + axis.Values[at[i]]
	}
	return strings.Join(settings, " ")
}

// Set returns the values at some places, by key.
func (axes Axes) Set(at []int) map[string]string {
	set := map[string]string{}
	for i, axis := range axes {
		set[axis.Key] = axis.Values[at[i]]
	}
	return set
}

// Keys returns each axis's key.
func (axes Axes) Keys() (keys []string) {
	for _, axis := range axes {
		keys = append(keys, axis.Key)
	}
	return keys
}

// Stride returns how many points apart two neighbours on an axis are.
func (axes Axes) Stride(axis int) int { return axes[axis+1:].Points() }
