package capture

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// join checks each run by itself, and makes the capture of them all, one after another.
func (c *Capture) join(runs []*pingRun, intervalGiven bool) error {
	if len(runs) == 1 {
		return runs[0].settle(c)
	}
	var parts []*Capture
	var leftOut, doubts []string
	var refusal error
	probes := 0
	for i, run := range runs {
		part := new(Capture)
		err := run.settle(part)
		if err != nil {
			refusal = cmp.Or(refusal, err)
			leftOut = append(leftOut, fmt.Sprintf("Run %d is left out: %v.", i+1, err))
			continue
		}
		probes += len(part.Probes)
		if probes > maxProbes {
			return errTooManyProbes
		}
		for _, note := range part.Notes {
			if slices.Contains(part.Warnings, note) {
				doubts = append(doubts, fmt.Sprintf("Run %d: %s", i+1, note))
			} else {
				c.note("%s", note)
			}
		}
		parts = append(parts, part)
	}
	if refusal != nil && !slices.ContainsFunc(parts, func(part *Capture) bool { return part.Received() > 0 }) {
		return refusal
	}
	c.warn("The file holds %d runs of ping, which are read as one: netlab assumes that they measured the same link, one straight after another.", len(runs))
	c.warnOfFirst(append(leftOut, doubts...))
	if !intervalGiven {
		if err := c.placeRuns(parts); err != nil {
			return err
		}
	}
	for _, part := range parts {
		c.Probes = append(c.Probes, part.Probes...)
		c.Duplicates += part.Duplicates
	}
	return nil
}

// warnOfFirst keeps a loop of many runs from crowding out the warnings about the whole file.
func (c *Capture) warnOfFirst(doubts []string) {
	const shown = 2
	for _, doubt := range doubts[:min(len(doubts), shown)] {
		c.warn("%s", doubt)
	}
	if len(doubts) > shown {
		c.warn("More warnings about single runs are not shown: %d.", len(doubts)-shown)
	}
}

// placeRuns times each run at its own pace, with no pause before the next. A run that shows no pace takes the others' mean.
// If none shows one, as in a loop of single probes, the stamps stay for schedule to follow from run to run.
func (c *Capture) placeRuns(parts []*Capture) error {
	var paced int
	var span, slowest time.Duration
	fastest := maxSpan
	for _, part := range parts {
		if part.Interval == 0 && !part.hasTwoStamps() {
			continue
		}
		if err := part.schedule(0); err != nil {
			return err
		}
		c.Timing = cmp.Or(c.Timing, part.Timing)
		paced, span = paced+len(part.Probes), span+part.Duration()
		fastest, slowest = min(fastest, part.Interval), max(slowest, part.Interval)
		if span > maxSpan {
			return errTooLong
		}
	}
	if paced == 0 {
		return nil
	}
	if slowest > fastest*3/2 {
		c.warn("The runs' intervals differ, from %v to %v, so the length of a burst of loss is only rough.", fastest.Round(time.Millisecond), slowest.Round(time.Millisecond))
	}
	c.Interval = max(1, span/time.Duration(paced))
	var start time.Duration
	for _, part := range parts {
		if len(part.Probes) == 0 {
			continue
		}
		if part.Timing == "" {
			if err := part.schedule(c.Interval); err != nil {
				return err
			}
		}
		end := start + part.Duration()
		if end > maxSpan {
			return errTooLong
		}
		for i := range part.Probes {
			part.Probes[i].Sent += start
		}
		start = end
	}
	return nil
}

// hasTwoStamps says whether a probe is stamped later than the first that has a stamp.
func (c *Capture) hasTwoStamps() bool {
	first := slices.IndexFunc(c.Probes, func(p Probe) bool { return p.Sent != unstamped })
	return first >= 0 && slices.ContainsFunc(c.Probes[first:], func(p Probe) bool { return p.Sent > c.Probes[first].Sent })
}
