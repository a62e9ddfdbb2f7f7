package capture

import (
	"slices"
	"strings"
	"time"
)

// fullStops end a sentence in ASCII, and in UTF-8, Shift JIS, GBK and Big5.
var fullStops = []string{".", "。", "\x81\x42", "\xa1\xa3", "\xa1\x43"}

// windowsPing reads a log in which each probe has one line: a reply, or some
// sentence that says why there is none.
type windowsPing struct {
	*pingLog
	heading string   // a line that starts a run if a probe follows it
	running bool     // the last line was a probe's or a heading
	waiting []string // other sentences, which were losses if a reply follows before a heading
}

func (w *windowsPing) line(line string) error {
	if m := windowsReply.FindStringSubmatch(line); m != nil && !pingTrimmings.MatchString(line) && !endsAtSize(line) {
		return w.reply(addressIn(line), whole(m[2]), m[1] == "<")
	}
	if isSentence(line) && w.running {
		return w.countAsLost(w.run(""), line)
	}
	if isSentence(line) {
		// It is counted as not understood until a reply shows otherwise.
		w.waiting = append(w.waiting, line)
		w.skip(line)
		return nil
	}
	w.running = false
	if s := windowsSummary(line); s != nil {
		w.current.summary, w.heading, w.waiting = s, "", nil
	} else if !strings.HasSuffix(line, ":") && !strings.HasSuffix(line, "：") {
		w.skip(line)
	} else if addressIn(line) != "" {
		w.heading, w.running, w.waiting = line, true, nil
	} else if w.current.summary == nil { // a summary has a heading of its own for its times
		w.skip(line)
	}
	return nil
}

// endsAtSize knows a reply cut before its time: over IPv4 the first number is the size.
func endsAtSize(line string) bool {
	return strings.Contains(addressIn(line), ".") && strings.Count(line, "=")+strings.Count(line, "<") < 2
}

func isSentence(line string) bool {
	return !strings.ContainsAny(line, "=>") && !strings.HasSuffix(line, "..") && !pingTrimmings.MatchString(line) &&
		slices.ContainsFunc(fullStops, func(stop string) bool { return strings.HasSuffix(line, stop) })
}

// run finds the run of the next probe.
func (w *windowsPing) run(host string) *pingRun {
	// The heading of a summary in mid-run was cleared by its counts.
	if w.heading != "" {
		run := w.start(addressIn(w.heading))
		run.headed = true
		if m := windowsName.FindStringSubmatch(w.heading); m != nil {
			run.name = m[1]
		}
	}
	run := w.from(host)
	run.windows, run.summary = true, nil
	w.heading, w.running = "", true
	return run
}

func (w *windowsPing) reply(host string, ms int, under bool) error {
	run := w.run(host)
	for _, sentence := range w.waiting {
		w.unread--
		if err := w.countAsLost(run, sentence); err != nil {
			return err
		}
	}
	w.waiting = nil
	rtt, err := roundTrip(float64(ms), time.Millisecond)
	if err != nil {
		return err
	}
	if under {
		rtt, run.rounded = rtt/2, true
	}
	at := len(run.probes)
	if err := run.reach(at); err != nil {
		return err
	}
	run.probes[at] = Probe{Sent: unstamped, RTT: rtt}
	return nil
}

func (w *windowsPing) countAsLost(run *pingRun, sentence string) error {
	if addressIn(sentence) != "" {
		run.relayed++
	}
	run.failures[sentence] = append(run.failures[sentence], len(run.probes))
	return run.reach(len(run.probes))
}
