package capture

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestNumberedProbesFindTheirPlaces(t *testing.T) {
	// Each line's round trip is its place in the file, from 1. A negative number is a line that says "lost".
	for _, c := range []struct {
		name    string
		numbers []int
		want    string
	}{
		{"a gap", []int{1, 2, 5}, "1 2 x x 3"},
		{"late and twice", []int{1, 2, 4, 3, 5, 5, 2, 6}, "1 2 4 3 5 8 +2"},
		{"the first overtaken", []int{3, 1, 2, 4}, "2 3 1 4"},
		{"given up, then answered", []int{-1, -2, 3, 1, 2, -3}, "4 5 3"},
		{"a late reply across the wrap", []int{65534, 0, 65535, 2}, "1 3 2 x 4"},
		{"timeouts that count on past the wrap", []int{65535, -65536, 1}, "1 x 3"},
		{"numbers of 32 bits", []int{70000, 70002}, "1 x 2"},
		{"a restart", []int{1, 2, 3, 1, 2}, "1 2 3 | 4 5"},
		{"a restart over lost probes", []int{-1, -2, 3, 4, 1, 2, 3, 4}, "x x 3 4 | 5 6 7 8"},
		{"a restart after an excerpt", []int{20000, 20001, 1, 2}, "1 2 | 3 4"},
	} {
		var probes []Probe
		var numbers []int
		for i, n := range c.numbers {
			p := Probe{RTT: time.Duration(i + 1)}
			if n < 0 {
				p, n = Probe{Loss: LostEitherWay}, -n
			}
			probes, numbers = append(probes, p), append(numbers, n)
		}
		runs, err := placeNumbered(probes, numbers)
		var words []string
		for _, run := range runs {
			words = append(words, "|")
			for _, p := range run.probes {
				words = append(words, strings.Replace(fmt.Sprint(int(p.RTT)), "0", "x", 1))
			}
			if run.duplicates > 0 {
				words = append(words, fmt.Sprint("+", run.duplicates))
			}
		}
		if got := strings.Join(words[1:], " "); err != nil || got != c.want {
			t.Errorf("%s: got %s, %v; want %s", c.name, got, err, c.want)
		}
	}
}
