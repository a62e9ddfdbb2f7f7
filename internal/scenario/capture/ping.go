package capture

import (
	"cmp"
	"slices"
	"strings"
)

// unixLine reads a line of a ping that numbers its probes.
func (l *pingLog) unixLine(line string) error {
	if m := pingReply.FindStringSubmatch(line); m != nil {
		if strings.Contains(m[4], "BAD CHECKSUM") {
			l.warn("Replies that ping marks as faulty count as lost.")
			m[3] = ""
		}
		return l.numbered(addressIn(line), whole(m[1]+m[2]), m[3], m[4] != "")
	}
	if m := fpingLine.FindStringSubmatch(line); m != nil {
		return l.fping(m)
	}
	if m := pingNoReply.FindStringSubmatch(line); m != nil {
		return l.numbered("", whole(m[1]), "", false)
	}
	if m := pingHeader.FindStringSubmatch(line); m != nil {
		run := l.start(cmp.Or(addressIn(m[1]), m[2]))
		run.name, run.headed = m[2], true
		if countsFrom0.MatchString(line) {
			run.base = 0
		}
	} else if s := unixSummary(line); s != nil {
		// A second summary is a copy of the first, or else a run that had no reply to show.
		if l.current.summary != nil && s.received == 0 {
			l.start(l.current.host)
		}
		l.current.summary = cmp.Or(l.current.summary, s)
	} else if strings.HasSuffix(line, " ---") {
		l.turnTo(strings.Fields(line))
	} else if pingUnsent.MatchString(line) {
		l.current.unsent++
	} else {
		l.skip(line)
	}
	return nil
}

// turnTo finds the run that a summary's heading names, as two pings may write to one file.
func (l *pingLog) turnTo(words []string) {
	const mostAtOnce = 64
	for _, run := range l.runs[max(0, len(l.runs)-mostAtOnce):] {
		if l.open[run.host] == run && slices.Contains(words, cmp.Or(run.name, run.host)) {
			l.current = run
		}
	}
}

// fping reads a match of fpingLine.
func (l *pingLog) fping(m []string) error {
	host, number, sent, trips := cmp.Or(m[2], m[1]), m[3], m[5], strings.Fields(m[7])
	run := l.from(host)
	if run.summary != nil {
		run = l.start(host)
	}
	run.name, run.base = m[1], 0
	if number != "" {
		return l.numbered(host, whole(number), m[4], false)
	}
	s := pingSummary{sent: whole(sent) + len(trips), received: whole(m[6])}
	listedOnly := len(run.probes) == 0 // otherwise the list sums up the lines above it
	for i, ms := range trips {
		if ms == "-" {
			continue
		}
		s.received++
		if !listedOnly {
			continue
		}
		if err := run.add(i, ms, logTime{at: unstamped}); err != nil {
			return err
		}
	}
	run.summary = &s
	return nil
}

// numbered records a probe's line, which is a reply if it has milliseconds. A reply is marked if ping remarks on it.
func (l *pingLog) numbered(host string, number int, ms string, marked bool) error {
	run := l.from(host)
	if run.summary != nil {
		run = l.start(cmp.Or(host, run.host))
	}
	if run.atCut && len(run.numbers) > 0 {
		run.cutOut = number - run.numbers[len(run.numbers)-1] - 1
	}
	number, run.atCut, run.unsent = number-run.cutOut, false, 0
	if ms == "" {
		return run.add(number, ms, logTime{at: unstamped}) // ping reports a loss some time after the probe
	}
	if (marked || host != run.host) && run.lateReplyTo(number) {
		run.duplicates++
		return nil
	}
	return run.add(number, ms, l.stamp)
}
