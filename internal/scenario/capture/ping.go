package capture

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// iputils is translated too, so these go by a line's shape and its untranslated names.
var (
	pingHeader   = regexp.MustCompile(`^PING6?[ (].*\d`)
	countsFrom0  = regexp.MustCompile(`^PING6\(|: \d+ data bytes`) // BSD, macOS and busybox
	pingSequence = regexp.MustCompile(`^[= ](\d{1,9})(?:(?:.* (?:ttl|hlim)=\d+ [^=<]+|.* time)[=<] ?(\d+(?:[.,]\d+)?))?`)
	fpingLine    = regexp.MustCompile(` : \[(\d{1,9})\], (?:\d+ bytes, ([\d.]+) ms)?`)
	pingSummary  = regexp.MustCompile(`^(\d{1,9}) [^\d=]+(\d{1,9}) [^=]*%(?:.* (\d{1,12}) ?ms$)?`)
	pingStamp    = regexp.MustCompile(`^\[(\d{9,10}\.\d+)\]|^(\d\d:\d\d:\d\d(?:\.\d+)?) `)
)

const (
	sequenceWrap = 1 << 16
	// latestReply is how far behind the newest probe a number is late, not a wrap ahead.
	latestReply = 1 << 13
)

// numbersItsProbes says whether a text is from a ping that prints sequence numbers.
func numbersItsProbes(head string) bool {
	for line := range strings.Lines(head) {
		if _, _, found := numberedProbe(line); found || pingSummary.MatchString(line) && strings.HasPrefix(head, "PING") {
			return true
		}
	}
	return false
}

// numberedProbe finds a line's sequence number and, if it is a reply, its milliseconds.
func numberedProbe(line string) (sequence int, ms string, found bool) {
	var m []string
	for _, name := range []string{"icmp_seq", " seq", "icmp_req"} {
		// Only macOS's timeout has a space for the equals sign; a CSV's title might too.
		if _, rest, has := strings.Cut(line, name); has && (name == "icmp_seq" || strings.HasPrefix(rest, "=")) {
			m = pingSequence.FindStringSubmatch(rest)
			break
		}
	}
	if m == nil {
		m = fpingLine.FindStringSubmatch(line)
		if m == nil {
			return 0, "", false
		}
	}
	return whole(m[1]), m[2], true
}

// whole reads digits that a pattern has matched.
func whole(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// unixPing reads a log of one run of ping, or of several in a row.
type unixPing struct {
	*Capture
	clock dayClock
	runs  int
	run   pingRun
}

type pingRun struct {
	probes []Probe // by sequence number, unwrapped
	lowest int     // sequence number seen
	base   int     // the number of a run's first probe
	headed bool    // the log has the run's start
}

func (c *Capture) readUnixPing(r io.Reader) error {
	u := unixPing{Capture: c, run: pingRun{base: 1}}
	if err := eachLine(r, u.line); err != nil {
		return err
	}
	err := u.endRun(0)
	c.noteRuns(u.runs)
	return err
}

func (c *Capture) noteRuns(runs int) {
	if runs > 1 {
		c.note("The file holds %d runs of ping, which are read as one.", runs)
	}
}

func (u *unixPing) line(line string) error {
	if sequence, ms, found := numberedProbe(line); found {
		return u.probe(line, sequence, ms)
	}
	if m := pingSummary.FindStringSubmatch(line); m != nil {
		return u.summary(whole(m[1]), whole(m[2]), time.Duration(whole(m[3]))*time.Millisecond)
	}
	if !pingHeader.MatchString(line) {
		return nil
	}
	err := u.endRun(0)
	u.run.headed = true
	if countsFrom0.MatchString(line) {
		u.run.base = 0
	}
	return err
}

func (u *unixPing) probe(line string, sequence int, ms string) (err error) {
	run := &u.run
	at := sequence % sequenceWrap
	if newest := len(run.probes) - 1; newest < 0 {
		run.lowest = at
	} else {
		at = newest + (sequence-newest)&(sequenceWrap-1)
		if at-newest > sequenceWrap-latestReply && at >= sequenceWrap {
			at -= sequenceWrap
		}
	}
	run.lowest = min(run.lowest, at)
	run.probes, err = padded(run.probes, at+1)
	if err != nil || ms == "" {
		return err
	}
	if !run.probes[at].Lost() {
		u.Duplicates++
		return nil
	}
	count, _ := strconv.ParseFloat(strings.Replace(ms, ",", ".", 1), 64)
	p := Probe{Sent: u.stamp(line)}
	p.RTT, err = roundTrip(count, time.Millisecond)
	if p.Sent != unstamped {
		p.Sent -= p.RTT // the stamp is the reply's
	}
	run.probes[at] = p
	return err
}

func (u *unixPing) stamp(line string) time.Duration {
	m := pingStamp.FindStringSubmatch(line)
	if m == nil {
		return unstamped
	}
	if seconds, err := strconv.ParseFloat(m[1], 64); err == nil {
		return stampOf(seconds, time.Second)
	}
	return u.clock.stamp(m[2])
}

func (u *unixPing) summary(sent, received int, took time.Duration) error {
	// Some versions of iputils drop the whole seconds from the time.
	if sent > 1 && took >= time.Second {
		u.Interval = took / time.Duration(sent-1)
	}
	run := &u.run
	if replies := answered(run.probes); replies < received {
		u.noteExcerpt(received, replies)
		run.headed = false
		return u.endRun(0)
	}
	if spanned := len(run.probes) - run.lowest; spanned > sent {
		return fmt.Errorf("the summary counts %d probes, but the sequence numbers above span %d: keep each run whole, with its first line", sent, spanned)
	}
	run.headed = true
	return u.endRun(sent)
}

func (c *Capture) noteExcerpt(received, replies int) {
	c.note("A summary counts %d replies and the file shows %d, so its losses are not used.", received, replies)
}

// endRun adds a run's probes to the capture. sent is its summary's count, or zero.
func (u *unixPing) endRun(sent int) (err error) {
	run := u.run
	u.run = pingRun{base: 1}
	from := run.lowest
	if run.headed {
		from = min(from, run.base)
	}
	if sent > 0 {
		from = max(from, len(run.probes)-sent)
	}
	probes := run.probes[from:]
	total := len(u.Probes) + max(sent, len(probes))
	if total > len(u.Probes) {
		u.runs++
	}
	if len(u.Probes) > 0 {
		probes = append(u.Probes, probes...)
	}
	u.Probes, err = padded(probes, total)
	return err
}
