package capture

import (
	"cmp"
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
	summary    *pingSummary

	probes     []Probe // by sequence number, unwrapped
	total      *int    // of probes in all the log's runs
	lines      int     // that showed a probe
	lowest     int     // sequence number seen
	base       int     // the number of a run's first probe
	widestGap  int     // of numbers that have no line
	unsent     int     // failures to send since the last numbered line
	duplicates int
	marked     map[int]bool // replies with a remark, such as a bad checksum

	windows  bool
	failures map[string][]int // for each sentence that is no reply, the probes that it counted as lost
	relayed  int              // a router's errors, which Windows counts as received
	rounded  bool
}

func (r *pingRun) span() int { return len(r.probes) - r.lowest }

func (r *pingRun) empty() bool { return len(r.probes) == 0 && r.summary == nil }

// reach makes room for a probe, which is lost until a reply shows.
func (r *pingRun) reach(at int) (err error) {
	if r.lines == 0 {
		r.lowest = at
	} else {
		r.widestGap = max(r.widestGap, at-len(r.probes))
	}
	r.lines++
	r.lowest, r.unsent = min(r.lowest, at), 0
	*r.total += max(0, at+1-len(r.probes))
	r.probes, err = padded(r.probes, at+1)
	return err
}

// settle checks the run against its summary, and makes it the capture.
func (r *pingRun) settle(c *Capture) (err error) {
	c.Duplicates = r.duplicates
	r.dropMarked(c)
	if r.summary == nil {
		err = r.unconfirmed(c)
	} else {
		err = r.confirmed(c, *r.summary)
	}
	if r.rounded {
		c.note("A round trip shown as under 1 ms counts as 0.5 ms.")
	}
	if r.windows && c.Received() < len(c.Probes) {
		c.note("Windows waits seconds for a lost reply, so outages lasted longer than their probes suggest.")
	}
	return err
}

// dropMarked believes marked replies only if the summary counts them, or there is no other.
func (r *pingRun) dropMarked(c *Capture) {
	replies := answered(r.probes)
	if len(r.marked) == 0 || len(r.marked) == replies || r.summary != nil && r.summary.received >= replies {
		return
	}
	for at := range r.marked {
		r.probes[at] = Probe{Sent: unstamped, Loss: LostEitherWay}
	}
	c.warn("Replies that ping marks as faulty count as lost: %d.", len(r.marked))
}

func (r *pingRun) unconfirmed(c *Capture) (err error) {
	const longGap = 10
	if r.widestGap >= longGap {
		c.warn("The sequence numbers skip %d probes, and no summary confirms that they were lost. If lines were cut out, the loss is wrong.", r.widestGap)
	}
	for _, sentence := range r.failuresByRarity() {
		c.warn("No summary confirms that %s is a lost probe. Lines counted so: %d.", excerpt(sentence), len(r.failures[sentence]))
	}
	from := r.lowest
	if r.headed {
		from = min(from, r.base)
	}
	c.Probes, err = padded(r.probes[from:], len(r.probes)-from+r.unsent)
	return err
}

func (r *pingRun) confirmed(c *Capture, s pingSummary) (err error) {
	// Some versions of iputils drop the whole seconds from the time.
	if s.sent > 1 && s.tookMs >= 1000 {
		c.Interval = time.Duration(s.tookMs) * time.Millisecond / time.Duration(s.sent-1)
	}
	r.dropFalseLosses(c, s.sent-s.received+r.relayed)
	shown := r.probes[r.lowest:]
	replies := answered(shown)
	switch {
	case len(shown) > s.sent:
		return fmt.Errorf("the summary counts %d probes, but the lines above it span %d: keep each run whole, with its first line", s.sent, len(shown))
	case replies == 0 && s.received > r.relayed:
		return fmt.Errorf("its summary counts %d replies, but no line gives one's round trip: send a log with a line for each, made without -q", s.received)
	case replies > s.received:
		c.warn("The summary counts %d replies, but the file shows %d, which are all used.", s.received, replies)
	case replies+r.relayed < s.received:
		return c.takeExcerpt(shown, s.sent-s.received+r.relayed, s)
	}
	from := max(min(r.lowest, r.base), len(r.probes)-s.sent)
	c.Probes, err = padded(r.probes[from:], s.sent)
	return err
}

// takeExcerpt reads a run that lacks some replies' lines, so that a gap need not be a loss.
func (c *Capture) takeExcerpt(shown []Probe, lost int, s pingSummary) error {
	replies := answered(shown)
	if gaps := len(shown) - replies; gaps > lost {
		if lost > 0 {
			return fmt.Errorf("lines are missing: %d probes have no reply, but the summary counts %d lost: send the whole log", gaps, lost)
		}
		shown = slices.DeleteFunc(shown, Probe.Lost)
		for i := range shown {
			shown[i].Sent = unstamped // the stamps would spread the cut over the rest
		}
	}
	c.warn("Lines are missing: the summary counts %d replies to %d probes, and the file shows %d. Only the part shown is used.", s.received, s.sent, replies)
	c.Probes = shown
	return nil
}

// dropFalseLosses takes back lines that were counted as lost probes, where the summary has fewer losses.
// The rarest sentences go first, since they are the least likely to be ping's words for a timeout.
func (r *pingRun) dropFalseLosses(c *Capture, lost int) {
	dropped := map[int]bool{}
	excess := len(r.probes) - answered(r.probes) - lost
	suspects := r.failuresByRarity()
	// One sentence that makes up the whole difference is the likeliest.
	if i := slices.IndexFunc(suspects, func(s string) bool { return len(r.failures[s]) == excess }); i >= 0 {
		suspects = suspects[i : i+1]
	}
	for _, sentence := range suspects {
		if len(dropped)+len(r.failures[sentence]) > excess {
			break
		}
		c.warn("By the summary, %s is no lost probe, and it is left out.", excerpt(sentence))
		for _, at := range r.failures[sentence] {
			dropped[at] = true
		}
	}
	kept := r.probes[:0]
	for at, p := range r.probes {
		if !dropped[at] {
			kept = append(kept, p)
		}
	}
	r.probes = kept
}

func (r *pingRun) failuresByRarity() []string {
	return slices.SortedFunc(maps.Keys(r.failures), func(a, b string) int {
		return cmp.Or(len(r.failures[a])-len(r.failures[b]), cmp.Compare(a, b))
	})
}
