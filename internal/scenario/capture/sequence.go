package capture

import "slices"

// sequence is one run of numbered probes, each in the place that its number gives it.
type sequence struct {
	first      int // the number of probes[0]
	newest     int // the number of the last probe, as the file has it
	probes     []Probe
	duplicates int
}

// placeNumbered puts probes in order of sending. Give it the probes in the file's order, lost ones
// too, and each one's number. A number that no probe has is a loss, and a probe counts once, by its
// first reply, however late. The numbers may wrap at 16 bits. It returns a sequence for each time that
// the count starts, and their probes, one sequence after another, are the capture's.
func placeNumbered(probes []Probe, numbers []int) (runs []sequence, err error) {
	room := maxProbes
	for i, p := range probes {
		if i == 0 || numbers[i] != numbers[i-1]+1 && runs[len(runs)-1].restartsWith(numbers[i:]) {
			runs = append(runs, sequence{first: numbers[i], newest: numbers[i] - 1})
		}
		s := &runs[len(runs)-1]
		at := s.place(numbers[i])
		room -= max(0, -at, at+1-len(s.probes))
		if room < 0 {
			return nil, errTooManyProbes
		}
		if at >= len(s.probes) {
			s.newest = numbers[i]
		} else if at < 0 {
			earlier, _ := padded(nil, -at)
			s.first, s.probes, at = s.first+at, slices.Concat(earlier, s.probes), 0
		}
		s.probes, _ = padded(s.probes, at+1)
		if s.probes[at].Lost() {
			s.probes[at] = p
		} else if !p.Lost() {
			s.duplicates++
		}
	}
	return runs, nil
}

// place returns a number's index in the probes, which may lie outside them.
func (s *sequence) place(number int) int {
	const near = 1 << 13
	newest := len(s.probes) - 1
	if step := int(int16(number - s.newest)); -near < step && step < near {
		return newest + step
	}
	return newest + number - s.newest // a long jump is no wrap
}

// restartsWith tells a new count from late or repeated replies. A new count begins well before this
// one, or its rising numbers meet two probes that already have replies.
func (s *sequence) restartsWith(numbers []int) bool {
	const mostOvertaken, farthest = 10, 1000
	if at := s.place(numbers[0]); at < 0 && len(s.probes)-at > mostOvertaken {
		return true
	}
	repeats := 0
	for i, number := range numbers[:min(len(numbers), farthest)] {
		at := s.place(number)
		if at >= len(s.probes) || i > 0 && number <= numbers[i-1] {
			break
		}
		if at >= 0 && !s.probes[at].Lost() {
			repeats++
		}
	}
	return repeats >= 2
}
