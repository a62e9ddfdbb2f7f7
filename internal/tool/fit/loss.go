package fit

import (
	"math"
	"time"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netlab/netlab/internal/scenario/capture"
	"github.com/netlab/netlab/lab/link"
)

// unlikely is the chance below which a pattern in the losses is not put down to luck.
const unlikely = 0.001

// losses counts the fates of probes in a row.
type losses struct {
	sent, lost, runs float64
	losing           bool
}

func (l *losses) add(lost bool) {
	l.sent++
	if lost {
		l.lost++
		if !l.losing {
			l.runs++
		}
	}
	l.losing = lost
}

// fitLosses gives the directions different loss only where the capture clearly shows it.
func fitLosses(c *capture.Capture, up, down *link.Config) {
	var both, ups, downs losses
	for _, p := range c.Probes {
		both.add(p.Lost())
		if p.Loss != capture.LostEitherWay {
			ups.add(p.Loss == capture.LostUp)
			if p.Loss != capture.LostUp {
				downs.add(p.Lost())
			}
		}
	}
	if placed := ups.lost + downs.lost; placed > both.lost/2 && differ(ups, downs) {
		// Losses that the file does not place are shared out like those that it does.
		ups.lost = both.lost * ups.lost / placed
		downs.lost = max(0, both.lost-ups.lost)
		ups.runs, downs.runs = ups.runs*both.lost/placed, downs.runs*both.lost/placed
		ups.sent, downs.sent = both.sent, both.sent-ups.lost
		up.Loss, up.Burst = ups.fit(1, c.Interval)
		down.Loss, down.Burst = downs.fit(1, c.Interval)
		return
	}
	up.Loss, up.Burst = both.fit(2, c.Interval)
	down.Loss, down.Burst = up.Loss, up.Burst
}

// differ says whether one direction starts to lose more often than the other, or for far longer.
func differ(a, b losses) bool {
	chance := a.sent / (a.sent + b.sent)
	runs := a.runs + b.runs
	if min(atLeast(a.runs, runs, chance), atLeast(b.runs, runs, 1-chance)) < unlikely {
		return true
	}
	shareA, shareB := a.lost/a.sent, b.lost/b.sent
	return a.lost+b.lost >= 3*enoughLosses && max(shareA, shareB) > 4*min(shareA, shareB)
}

// atLeast is the chance of k or more successes in n tries.
func atLeast(k, n, chance float64) float64 {
	return distuv.Binomial{N: n, P: chance}.Survival(k - 1)
}

// clustered says whether the losses, if shuffled, would hardly ever form so few runs.
func (l losses) clustered() bool {
	choose := combin.LogGeneralizedBinomial
	var chance float64
	// k runs are a way to cut the losses in k, and k of the places around the replies.
	for k := 1.0; k <= min(l.runs, l.lost, l.sent-l.lost+1) && chance < unlikely; k++ {
		chance += math.Exp(choose(l.lost-1, k-1) + choose(l.sent-l.lost+1, k) - choose(l.sent, l.lost))
	}
	return chance < unlikely
}

// fit returns the loss and burst of each of so many like directions, crossed in turn.
func (l losses) fit(ways float64, interval time.Duration) (loss float64, burst time.Duration) {
	if l.lost == 0 {
		return 0, 0
	}
	good := math.Pow(1-l.lost/l.sent, 1/ways)
	loss = rounded(1 - good)
	if !l.clustered() {
		return loss, 0
	}
	// A direction that is good now is good an interval later with the chance
	// good + (1 − good) × memory, where memory = exp(−interval ÷ (burst × good)).
	staysGood := math.Pow(1-l.runs/(l.sent-l.lost), 1/ways)
	memory := (staysGood - good) / (1 - good)
	if !(memory > 0 && memory < 1) {
		return loss, 0
	}
	return loss, max(time.Millisecond, span(milliseconds(interval)/-math.Log(memory)/good))
}
