package capture

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

const (
	sequenceWrap = 1 << 16
	// latestReply is how far behind the newest probe a number is late, not a wrap ahead.
	latestReply = 1 << 13
	// latestDuplicate is how far behind an unmarked repeat is a duplicate, not a new run.
	latestDuplicate = 2
)

// unixPing reads the lines of a ping that numbers its probes.
type unixPing struct {
	*pingLog
	clock dayClock
}

func (u *unixPing) line(line string) error {
	stamp := unstamped
	line = strings.TrimPrefix(line, "^C")
	if m := pingStamp.FindStringSubmatch(line); m != nil {
		line, stamp = line[len(m[0]):], u.clock.stamp(m[2])
		if m[1] != "" {
			stamp = stampOf(decimal(m[1]), time.Second)
		}
	}
	if m := pingReply.FindStringSubmatch(line); m != nil {
		return u.probe(addressIn(line), whole(m[1]+m[2]), m[3], stamp, m[4] != "")
	}
	if m := fpingProbe.FindStringSubmatch(line); m != nil {
		u.from(m[1]).base = 0
		return u.probe(m[1], whole(m[2]), m[3], stamp, false)
	}
	if m := fpingTotals.FindStringSubmatch(line); m != nil {
		u.from(m[1]).summary = &pingSummary{sent: whole(m[2]), received: whole(m[3])}
	} else if m := fpingList.FindStringSubmatch(line); m != nil {
		return u.list(m[1], strings.Fields(m[2]))
	} else if m := pingNoReply.FindStringSubmatch(line); m != nil {
		return u.probe("", whole(m[1]), "", stamp, false)
	} else if pingHeader.MatchString(line) {
		u.header(line)
	} else if m := pingEpilogue.FindStringSubmatch(line); m != nil {
		u.epilogue(strings.Fields(m[1]))
	} else if s := unixSummary(line); s != nil {
		u.current.summary = cmp.Or(u.current.summary, s)
	} else if pingUnsent.MatchString(line) {
		u.current.unsent++
	} else if line != "" {
		u.skip(line)
	}
	return nil
}

func (u *unixPing) header(line string) {
	target := strings.TrimPrefix(line, "PING ")
	if _, to, found := strings.Cut(line, "--> "); found {
		target = to
	}
	name := target[:strings.IndexAny(target+" ", " (")]
	run := u.start(cmp.Or(addressIn(target), name))
	run.name, run.headed = name, true
	if countsFrom0.MatchString(line) {
		run.base = 0
	}
}

// epilogue turns to the run that a summary's heading names, as two pings may write to one file.
func (u *unixPing) epilogue(words []string) {
	const mostAtOnce = 64
	for _, run := range u.runs[max(0, len(u.runs)-mostAtOnce):] {
		if u.open[run.host] == run && slices.Contains(words, cmp.Or(run.name, run.host)) {
			u.current = run
		}
	}
}

// list reads fping's line of all a host's round trips, which sums up any lines above it.
func (u *unixPing) list(host string, trips []string) error {
	run := u.from(host)
	if run.summary != nil {
		run = u.start(host)
	}
	s := pingSummary{sent: len(trips)}
	listedOnly := run.lines == 0
	for i, ms := range trips {
		if ms == "-" {
			continue
		}
		s.received++
		if !listedOnly {
			continue
		}
		if err := u.probe(host, i, ms, unstamped, false); err != nil {
			return err
		}
	}
	run.base, run.summary = 0, &s
	return nil
}

// probe records a numbered line, which is a reply if it has milliseconds.
func (u *unixPing) probe(host string, sequence int, ms string, stamp time.Duration, marked bool) (err error) {
	run := u.from(host)
	at := run.place(sequence)
	repeats := ms != "" && at < len(run.probes) && !run.probes[at].Lost()
	restarts := repeats && !marked && (host == "" || host == run.host) && at < len(run.probes)-1-latestDuplicate
	if run.summary != nil || restarts {
		run = u.start(cmp.Or(host, run.host))
		at, repeats = run.place(sequence), false
	}
	if err := run.reach(at); err != nil || ms == "" {
		return err
	}
	if repeats && (marked || !run.marked[at]) {
		run.duplicates++
		return nil
	}
	delete(run.marked, at)
	if marked {
		run.marked[at] = true
	}
	p := Probe{Sent: stamp}
	p.RTT, err = roundTrip(decimal(ms), time.Millisecond)
	if p.Sent != unstamped {
		p.Sent -= p.RTT // the stamp is the reply's
	}
	run.probes[at] = p
	return err
}

// place unwraps a sequence number.
func (r *pingRun) place(sequence int) int {
	newest := len(r.probes) - 1
	if newest < 0 {
		return sequence % sequenceWrap
	}
	at := newest + (sequence-newest)&(sequenceWrap-1)
	if at-newest > sequenceWrap-latestReply && at >= sequenceWrap {
		at -= sequenceWrap
	}
	return at
}
