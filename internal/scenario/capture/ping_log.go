package capture

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

const mostRuns = 100_000

// pingLog sorts a log's lines into runs, each of one ping to one host.
type pingLog struct {
	*Capture
	runs    []*pingRun
	open    map[string]*pingRun // by host
	current *pingRun
	stamp   logTime // of the line being read
	unread  int     // lines not understood
	example string  // the first of them

	english bool   // Windows's replies are in English
	heading string // a line of Windows's that starts a run if a probe follows it
}

func (c *Capture) readPing(r io.Reader, head string, o Options) error {
	l := &pingLog{Capture: c, open: map[string]*pingRun{}, english: strings.Contains(tidy(head), "Reply from ")}
	l.start("")
	read := l.windowsLine
	if hasLine(head, isUnixPing) {
		read = l.unixLine
	}
	var clock calendar
	err := eachLine(r, func(line string) error {
		if len(l.runs) > mostRuns {
			return fmt.Errorf("it has more than %d runs of ping: keep one", mostRuns)
		}
		line, l.stamp = cutStamp(tidy(line), &clock)
		return read(line)
	})
	if err != nil {
		return err
	}
	l.skip(l.heading) // it headed nothing, and may be a reply cut short
	runs, err := l.choose(o.Host)
	if err == nil {
		err = c.join(runs)
	}
	switch {
	case err != nil || l.unread == 0:
	case c.Received() == 0 && l.current.summary == nil:
		err = fmt.Errorf("netlab finds no round trip in it, and does not understand %d of its lines, such as %s", l.unread, excerpt(l.example))
	default:
		c.warn("Lines that are not understood are left out: %d, the first being %s.", l.unread, excerpt(l.example))
	}
	return err
}

func (l *pingLog) skip(line string) {
	if line != "" && !pingTrimmings.MatchString(line) {
		l.unread, l.example = l.unread+1, cmp.Or(l.example, line)
		l.current.atCut = l.current.atCut || cutMark.MatchString(line)
	}
}

func (l *pingLog) start(host string) *pingRun {
	run := &pingRun{host: host, base: 1, failures: map[string]int{}}
	l.runs, l.open[host], l.current = append(l.runs, run), run, run
	return run
}

// from finds the run to which a host's reply belongs.
func (l *pingLog) from(host string) *pingRun {
	run := l.current
	switch {
	case host == "":
	case l.open[host] != nil:
		run = l.open[host]
		run.heard = true
	case run.headed && !run.heard: // a broadcast, or a header with only a name
	case run.host == "", len(l.runs) == 1 && len(run.probes) == 1 && strings.HasSuffix(host, run.host): // a first line cut short
		run.host, l.open[host] = host, run
	default:
		run = l.start(host)
	}
	l.current = run
	return run
}

// choose picks the runs to the only host, or to the one asked for.
func (l *pingLog) choose(host string) ([]*pingRun, error) {
	// What stands before the first header is no run unless it has a reply or a summary.
	runs := l.runs
	if first := runs[0]; len(runs) > 1 && first.summary == nil && answered(first.probes) == 0 {
		runs = runs[1:]
		for _, sentence := range first.sentences() {
			l.skip(sentence)
		}
	}
	// The capture lasts from its first probe to its last, so a false start does not count.
	for len(runs) > 1 && runs[0].empty() {
		runs = runs[1:]
	}
	for len(runs) > 1 && runs[len(runs)-1].empty() {
		runs = runs[:len(runs)-1]
	}
	hosts := hostsOf(runs)
	listed := fmt.Sprintf("%q", hosts[:min(len(hosts), 8)])
	runs = slices.DeleteFunc(runs, func(r *pingRun) bool { return host != "" && r.host != host && !strings.EqualFold(r.name, host) })
	switch {
	case len(hostsOf(runs)) > 1: // even one name may have several addresses
		return nil, fmt.Errorf("it measures %d hosts, %s: %w", len(hosts), listed, ErrChooseHost)
	case len(runs) == 0 && len(hosts) == 0:
		return nil, errors.New("it names no host, so there is none to choose")
	case len(runs) == 0:
		return nil, fmt.Errorf("it has no probes to %q: choose one of %s", host, listed)
	}
	return runs, nil
}

func hostsOf(runs []*pingRun) (hosts []string) {
	for _, r := range runs {
		if r.host != "" {
			hosts = append(hosts, r.host)
		}
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

// join makes the capture of the runs, one straight after another, each at its own pace. If no
// run has a pace, as in a loop of single probes, the stamps are left to lead from run to run.
func (c *Capture) join(runs []*pingRun) error {
	var paces []time.Duration
	for i, run := range runs {
		probes, err := run.settle(c)
		if err == nil && len(c.Probes)+len(probes) > maxProbes {
			return errTooManyProbes
		} else if err != nil && len(runs) > 1 {
			return fmt.Errorf("run %d: %w", i+1, err)
		} else if err != nil {
			return err
		}
		steps := run.steps(c, probes)
		c.Probes, c.steps = append(c.Probes, probes...), append(c.steps, steps...)
		if pace := meanStep(steps); pace > 0 {
			paces = append(paces, pace.Round(time.Millisecond))
		}
	}
	if len(runs) > 1 {
		c.warn("The file holds %d runs of ping, which are read as one link, with no time between them.", len(runs))
	}
	if len(paces) > 0 && slices.Max(paces) > slices.Min(paces)*3/2 {
		c.warn("The runs' intervals differ, from %v to %v, so the length of a burst of loss is only rough.", slices.Min(paces), slices.Max(paces))
	}
	return nil
}
