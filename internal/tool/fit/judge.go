package fit

import (
	"fmt"
	"math"

	"github.com/netlab/netlab/internal/scenario/capture"
)

const (
	enoughReplies = 100 // for a p99 to exist
	enoughLosses  = 10  // for a rate within about a third

	// A fitted round trip may be off by the greater of these.
	slackMs    = 1
	slackShare = 0.1
)

func (p Profile) differences(c *capture.Capture) (found []string) {
	seen, fitted := p.Capture.trips, p.Fitted.trips
	if len(fitted) == 0 {
		return []string{"the link answers no probe"}
	}
	for _, share := range []float64{0.05, 0.5, 0.95, 0.99} {
		// A percentile of few probes strays by chance: allow three standard errors of its rank.
		stray := 3 * math.Sqrt(share*(1-share)/float64(len(seen)))
		value := seen.at(share)
		slack := max(slackMs, slackShare*value)
		if value < fitted.at(share-stray)-slack || value > fitted.at(share+stray)+slack {
			found = append(found, fmt.Sprintf("p%.0f is %g ms in the capture and %g ms on the link", 100*share, rounded(value), rounded(fitted.at(share))))
		}
	}
	if worst := seen.at(1); worst > 2*fitted.at(1)+slackMs && seen.mean() > fitted.mean()+max(slackMs, slackShare*seen.mean()) {
		found = append(found, fmt.Sprintf("the capture has spikes of up to %g ms, and the link has none like them", rounded(worst)))
	}
	if wanders(c.Probes, seen) {
		found = append(found, "the capture's delay stays high or low for a while, and the link draws each packet's afresh")
	}
	if run := p.Capture.longestRun; run > 2*p.Fitted.longestRun+2 {
		found = append(found, fmt.Sprintf("the capture loses %d probes in a row, and the link at most %d", run, p.Fitted.longestRun))
	}
	return found
}

// wanders says whether a round trip is much nearer the one before it than to any other.
func wanders(probes []capture.Probe, trips sample) bool {
	if len(trips) < enoughReplies || trips.at(0.95)-trips.at(0.05) < max(2*slackMs, slackShare*trips.at(0.5)) {
		return false
	}
	var steps, gaps float64
	var previous capture.Probe
	for i, p := range probes {
		if i > 0 && !p.Lost() && !previous.Lost() {
			steps, gaps = steps+math.Abs(milliseconds(p.RTT-previous.RTT)), gaps+1
		}
		previous = p
	}
	// The mean distance between any two values, from their ranks.
	var apart float64
	n := float64(len(trips))
	for i, trip := range trips {
		apart += trip * (2*float64(i) + 1 - n) * 2 / (n * (n - 1))
	}
	return steps < gaps*apart/2
}

func (p Profile) shortfalls() (found []string) {
	if p.Capture.Received < enoughReplies {
		found = append(found, fmt.Sprintf("jitter and its shape need %d replies, and it has %d", enoughReplies, p.Capture.Received))
	}
	// No loss in n probes puts the rate under 3 ÷ n, 19 times in 20; below 1% that is an answer.
	switch lost := p.Capture.Sent - p.Capture.Received; {
	case lost == 0 && p.Capture.Sent < 300:
		bound := 1 - math.Pow(0.05, 1/float64(p.Capture.Sent))
		found = append(found, fmt.Sprintf("so few probes could miss a round-trip loss of %.0f%%", 100*bound))
	case lost > 0 && lost < enoughLosses && p.Capture.Sent < 100*enoughLosses:
		found = append(found, fmt.Sprintf("a loss rate needs %d lost probes, and it has %d", enoughLosses, lost))
	}
	return found
}
