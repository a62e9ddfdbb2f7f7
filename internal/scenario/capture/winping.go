package capture

import (
	"io"
	"regexp"
	"strings"
	"time"
)

// Windows translates every word but TTL, so lines are known by their shape. No
// code page uses a digit, =, < or : as part of another character.
var (
	// An address, a colon, perhaps the size, and a time with its unit; IPv6 has no TTL.
	windowsReply  = regexp.MustCompile(`[.:][[:xdigit:]][^=<]*(?:=\s*\d+\s[^=<]+)?([=<])\s*(\d{1,9})\s?[^\s\d=<,.;]{1,12}(?:\s+TTL\s*=\s*\d+)?$`)
	windowsTotals = regexp.MustCompile(`^[^=]+=\s*(\d{1,9})[^=]+=\s*(\d{1,9})[^=]+=\s*(\d{1,9})[^=]*$`)
	// What a console adds: a prompt, an interruption, or a time stamp on an empty line.
	consoleNoise = regexp.MustCompile(`>|^\^C|^\S+[-+]\S+$|^[\d\s:/.APM-]+$|^\(.*%.*\),?$`)
)

func isWindowsPing(head string) bool {
	for line := range strings.Lines(head) {
		line = strings.TrimSpace(line)
		if _, _, counts := windowsCounts(line); counts || windowsReply.MatchString(line) && strings.Contains(line, ": ") {
			return true
		}
	}
	return false
}

// windowsCounts reads the summary's line of packets sent, received and lost.
func windowsCounts(line string) (sent, received int, found bool) {
	m := windowsTotals.FindStringSubmatch(line)
	if m == nil || strings.Contains(line, "TTL") {
		return 0, 0, false
	}
	sent, received = whole(m[1]), whole(m[2])
	return sent, received, sent > 0 && sent == received+whole(m[3])
}

// windowsPing reads a log in which each probe has one line: a reply, or some
// sentence that says why there is none.
type windowsPing struct {
	*Capture
	runs     int
	start    int  // of this run in Probes
	heading  bool // the last line ended in a colon, so a probe now starts a run
	running  bool // between a run's first line and its summary
	doubtful int  // sentences outside a run, which were losses if a reply follows
	rounded  bool
}

func (c *Capture) readWindowsPing(r io.Reader) error {
	w := windowsPing{Capture: c}
	err := eachLine(r, w.line)
	c.noteRuns(w.runs)
	if w.rounded {
		c.note("A round trip shown as under 1 ms counts as 0.5 ms.")
	}
	if c.Received() < len(c.Probes) {
		c.note("Windows waits seconds for a lost reply, so outages lasted longer than their probes suggest.")
	}
	return err
}

func (w *windowsPing) line(line string) error {
	if windowsTotals.MatchString(line) && !strings.Contains(line, "TTL") {
		return w.summary(line)
	}
	if m := windowsReply.FindStringSubmatch(line); m != nil {
		rtt, err := roundTrip(float64(whole(m[2])), time.Millisecond)
		if err != nil {
			return err
		}
		if m[1] == "<" {
			rtt, w.rounded = rtt/2, true
		}
		return w.add(Probe{Sent: unstamped, RTT: rtt})
	}
	switch {
	case strings.HasSuffix(line, ":"), strings.HasSuffix(line, "："):
		w.heading, w.doubtful = true, 0
	case consoleNoise.MatchString(line), strings.Contains(line, "="): // or a reply cut short
	case w.running || w.heading:
		return w.add(Probe{Sent: unstamped, Loss: LostEitherWay})
	case strings.HasSuffix(line, "."), strings.HasSuffix(line, "。"):
		w.doubtful++
	}
	return nil
}

func (w *windowsPing) add(p Probe) (err error) {
	if w.heading {
		w.start = len(w.Probes)
		w.runs++
	}
	w.Probes, err = padded(w.Probes, len(w.Probes)+w.doubtful+1)
	if err != nil {
		return err
	}
	w.Probes[len(w.Probes)-1] = p
	w.heading, w.running, w.doubtful = false, true, 0
	return nil
}

// summary adds the losses that have no line. Its count of replies takes in
// "unreachable", so only its count of probes is believed.
func (w *windowsPing) summary(line string) (err error) {
	w.heading, w.running = false, false
	sent, received, found := windowsCounts(line)
	switch run := w.Probes[w.start:]; {
	case !found:
	case received > len(run):
		w.noteExcerpt(received, answered(run))
	case sent < len(run):
		w.note("A summary counts %d probes and %d lines were read as probes: remove any that ping did not print.", sent, len(run))
	default:
		w.Probes, err = padded(w.Probes, w.start+sent)
	}
	return err
}
