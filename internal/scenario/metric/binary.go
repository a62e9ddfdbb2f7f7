package metric

import (
	"encoding/binary"
	"errors"
)

// MarshalBinary writes a Stat for another process of the same build: its four
// figures, and then each value that was ranked with how often, all as varints.
func (s Stat) MarshalBinary() ([]byte, error) {
	numbers := []int64{s.N, s.Sum, s.Min, s.Max}
	for bin := s.ranks.first; bin < s.ranks.end(); bin++ {
		if count := s.ranks.count(bin); count > 0 {
			numbers = append(numbers, topOf(bin), count)
		}
	}
	var data []byte
	for _, n := range numbers {
		data = binary.AppendVarint(data, n)
	}
	return data, nil
}

// UnmarshalBinary undoes MarshalBinary.
func (s *Stat) UnmarshalBinary(data []byte) error {
	var numbers []int64
	for len(data) > 0 {
		n, size := binary.Varint(data)
		if size <= 0 {
			break
		}
		numbers, data = append(numbers, n), data[size:]
	}
	if len(data) > 0 || len(numbers) < 4 || len(numbers)%2 != 0 {
		return errors.New("metric: malformed figures")
	}
	*s = Stat{N: numbers[0], Sum: numbers[1], Min: numbers[2], Max: numbers[3]}
	for pairs := numbers[4:]; len(pairs) > 0; pairs = pairs[2:] {
		s.ranks.add(binOf(pairs[0]), pairs[1])
	}
	return nil
}
