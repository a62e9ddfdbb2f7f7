package capture

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"
)

type pingSummary struct{ sent, received, tookMs int }

// pingRun is what a log shows of one ping to one host.
type pingRun struct {
	host, name string
	headed     bool // the log has the run's start
	heard      bool // the host itself has replied
	atCut      bool // a mark of lines cut out, such as "...", follows the last probe
	cutOut     int  // the probes at such marks, which later numbers leave out
	summary    *pingSummary

	probes     []Probe       // in the log's order
	numbers    []int         // of the probes
	base       int           // the number of a run's first probe
	stamp      time.Duration // the latest that was used
	unsent     int           // failures to send since the last numbered line
	duplicates int

	failures map[string]int // how often each of Windows's sentences counted as a loss
	relayed  int            // a router's errors, which Windows counts as received
}

func (r *pingRun) empty() bool { return len(r.probes) == 0 && r.summary == nil && r.unsent == 0 }

// add records a probe, which is lost if it has no milliseconds. A reply's stamp is that of its arrival.
func (r *pingRun) add(number int, ms string, stamp logTime) (err error) {
	p := Probe{Sent: unstamped, Loss: LostEitherWay}
	if ms != "" {
		p.Loss = Answered
		p.RTT, err = roundTrip(decimal(ms), time.Millisecond)
	}
	if stamp.at != unstamped && (len(r.probes) == 0 || (stamp.at-r.stamp).Abs() >= stamp.slack) {
		p.Sent, r.stamp = stamp.at-p.RTT, stamp.at
	}
	r.probes, r.numbers = append(r.probes, p), append(r.numbers, number)
	return err
}

// lateReplyTo says whether one of the latest lines is a reply to a number.
func (r *pingRun) lateReplyTo(number int) bool {
	const latest = 1000
	for i := len(r.probes) - 1; i >= max(0, len(r.probes)-latest); i-- {
		if r.numbers[i] == number && !r.probes[i].Lost() {
			return true
		}
	}
	return false
}

// settle returns the run's probes in order of sending, checked against its summary.
func (r *pingRun) settle(c *Capture) (probes []Probe, err error) {
	if r.empty() && r.headed {
		return nil, errors.New("ping was stopped before any reply or summary, so its losses are unknown: remove that PING line")
	}
	counts, err := placeNumbered(r.probes, r.numbers)
	if err != nil {
		return nil, err
	}
	last := sequence{first: r.base}
	c.Duplicates += r.duplicates
	for _, last = range counts {
		if last.duplicates > len(last.probes) {
			return nil, errors.New("its replies repeat one number, as in a loop of ping -c 1: " +
				"send ping's whole output, which shows the losses")
		}
		probes, c.Duplicates = append(probes, last.probes...), c.Duplicates+last.duplicates
	}
	if len(counts) > 1 {
		c.warn("The sequence numbers start again, and the %d runs are read as one link.", len(counts))
	}
	// Losses before the first line and after the last show only in a header or a summary.
	before := max(0, last.first-r.base)
	if r.summary == nil {
		r.warnUnconfirmed(c)
		if !r.headed {
			before = 0
		}
		return betweenLosses(before, probes, r.unsent)
	}
	s := r.summary
	if err := r.check(last.probes); err != nil {
		return nil, err
	}
	replies, unseen := answered(last.probes), s.sent-len(last.probes)
	if replies+r.relayed >= s.received {
		return betweenLosses(min(before, unseen), probes, max(0, unseen-before))
	}
	c.warn("Lines are missing: the summary counts %d replies to %d probes, and the file shows %d. Only the part shown is used.",
		s.received, s.sent, replies)
	return probes, nil
}

func betweenLosses(before int, probes []Probe, after int) ([]Probe, error) {
	lost, err := padded(nil, before)
	if err != nil {
		return nil, err
	}
	return padded(append(lost, probes...), before+len(probes)+after)
}

// check refuses lines that the summary contradicts, or whose gaps may be either losses or cuts.
func (r *pingRun) check(shown []Probe) error {
	s, replies := r.summary, answered(shown)
	gaps := len(shown) - replies - (len(r.probes) - answered(r.probes)) // the losses that have no line
	switch {
	case len(shown) > s.sent && len(r.failures) > 0:
		return fmt.Errorf("the summary counts %d probes, but there are lines for %d: of %.50q, remove what ping did not print",
			s.sent, len(shown), r.sentences())
	case len(shown) > s.sent:
		return fmt.Errorf("the summary counts %d probes, but the lines above it span %d: "+
			"keep each run whole, with its first line", s.sent, len(shown))
	case replies > s.received:
		return fmt.Errorf("the summary counts %d replies, but the file shows %d: remove those that ping marks as faulty", s.received, replies)
	case replies+r.relayed >= s.received:
	case replies == 0:
		return fmt.Errorf("its summary counts %d replies, but no line gives one's round trip: "+
			"send a log with a line for each, made without -q", s.received)
	case gaps > s.sent-s.received || gaps > 0 && r.headed && r.cutOut == 0:
		return fmt.Errorf("lines are missing, as the summary counts %d replies and the file shows %d: "+
			"send the whole log, or put ... where it was cut", s.received, replies)
	}
	return nil
}

// sentences returns the first few of those that counted as losses.
func (r *pingRun) sentences() []string {
	return slices.Sorted(maps.Keys(r.failures))[:min(len(r.failures), mostNotes)]
}

func (r *pingRun) warnUnconfirmed(c *Capture) {
	const longGap = 10
	for i := 1; i < len(r.numbers); i++ {
		if gap := int(int16(r.numbers[i] - r.numbers[i-1] - 1)); gap >= longGap {
			c.warn("The sequence numbers skip %d probes, which count as lost. If lines were cut out, put ... in their place.", gap)
			break
		}
	}
	for _, sentence := range r.sentences() {
		if !englishFailure.MatchString(sentence) {
			c.warn("No summary confirms that %s is a lost probe. Lines counted so: %d.", excerpt(sentence), r.failures[sentence])
		}
	}
}

// steps returns the time from each of the run's probes to the next, by its stamps or else its summary.
func (r *pingRun) steps(c *Capture, probes []Probe) []time.Duration {
	steps := c.stepsByStamps(probes)
	if meanStep(steps) > 0 {
		c.Timing = Stamped
	} else if s := r.summary; s != nil && s.sent > 1 && s.tookMs >= 1000 { // some versions of iputils drop the whole seconds
		c.Timing = cmp.Or(c.Timing, Summarised)
		return slices.Repeat([]time.Duration{time.Duration(s.tookMs) * time.Millisecond / time.Duration(s.sent-1)}, len(probes))
	}
	return steps
}
