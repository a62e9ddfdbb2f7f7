package align

import (
	"testing"

	"github.com/netlab/netlab/lab/link"
)

func TestAPressWhoseLagIsUnlikeThoseOnBothSidesIsUntimed(t *testing.T) {
	// The presses are a second apart, and the one at 6 s is in question. Those before it take 80 ms.
	for name, c := range map[string]struct {
		lag, after float64
		halts      []halt
		guessed    bool
	}{
		"90 ms late":            {0.17, 0.08, nil, true},
		"60 ms early":           {0.02, 0.08, nil, true},
		"40 ms late":            {0.12, 0.08, nil, false},
		"the link has slowed":   {0.17, 0.17, nil, false},
		"a halt has held it up": {0.17, 0.08, []halt{{span: span{6.06, 6.17}}}, false},
	} {
		p := player{path: &path{byTicks: &track{step: 0.01}, halts: c.halts}}
		for i := range 13 {
			lag := 0.08
			if i == 6 {
				lag = c.lag
			} else if i > 6 {
				lag = c.after
			}
			p.presses = append(p.presses, press{at: link.Time(i) * 1000 * ms, ran: float64(i) + lag})
		}
		p.doubtLoneLags()
		for i, k := range p.presses {
			if k.guessed != (c.guessed && i == 6) {
				t.Errorf("%s: press %d is guessed: %t", name, i, k.guessed)
			}
		}
	}
}
