package scenario

import (
	"math"
	"testing"
	"time"
)

func TestAStoredMatchKeepsItsSeats(t *testing.T) {
	s := must(build(`players = 2 | link.rtt = "80ms"`))
	seated := must(s.Seated(math.MaxUint64, []map[string]string{{"link.rtt": "10ms"}, {"link.rtt": "300ms"}}))
	p := must(must(ParseStored("my", []byte(must(seated.Stored())))).Plan())
	equal(t, "the seed and the round trips", []any{p.Seed, p.Players[0].Link.RoundTrip(), p.Players[1].Link.RoundTrip()},
		[]any{uint64(math.MaxUint64), 10 * time.Millisecond, 300 * time.Millisecond})
}

func FuzzStoredSeating(f *testing.F) {
	for _, line := range []string{`{"Seed": 3, "Keys": [{"link.rtt": "9ms"}]}`, `{"Keys": [{}, {}, {}]}`, `{"Keys": [{"link.trace": "x"}]}`, `[`} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		s, err := must(build("players = 2")).seatedAsStored([]byte(seatingMark + line))
		if err != nil {
			return
		}
		if p, err := s.Plan(); err == nil && p.Seeds != 1 {
			t.Errorf("a seating plays %d matches", p.Seeds)
		}
	})
}
