package capture

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const mostRuns = 100_000

// pingLog sorts a log's lines into runs, each of one ping to one host.
type pingLog struct {
	runs    []*pingRun
	open    map[string]*pingRun // by host
	current *pingRun
	unread  int    // lines not understood
	example string // the first of them
}

func (c *Capture) readPing(r io.Reader, head string, o Options) error {
	log := &pingLog{open: map[string]*pingRun{}}
	log.start("")
	windows := windowsPing{pingLog: log}
	read := windows.line
	if numbersItsProbes(head) {
		read = (&unixPing{pingLog: log}).line
	}
	err := eachLine(r, func(line string) error {
		if err := read(line); err != nil {
			return err
		}
		return log.checkSize()
	})
	if err != nil {
		return err
	}
	if windows.heading != "" { // it headed nothing, and may be a reply cut short
		log.skip(windows.heading)
	}
	runs, err := log.choose(c, o.Host)
	if err != nil {
		return err
	}
	if err := c.join(runs, o.Interval > 0); err != nil {
		return err
	}
	mayHaveReplies := func(r *pingRun) bool { return r.summary == nil || r.summary.received > 0 }
	if log.unread > 0 && c.Received() == 0 && slices.ContainsFunc(runs, mayHaveReplies) {
		return fmt.Errorf("netlab finds no round trip in it, and does not understand %d of its lines, such as %s", log.unread, excerpt(log.example))
	}
	if log.unread > 0 {
		c.warn("Lines that are not understood are left out: %d, the first being %s.", log.unread, excerpt(log.example))
	}
	return nil
}

// checkSize bounds all the runs together, as each may claim a long gap.
func (l *pingLog) checkSize() error {
	if len(l.runs) > mostRuns {
		return fmt.Errorf("it has more than %d runs of ping: keep one", mostRuns)
	}
	if *l.current.total > maxProbes {
		return errTooManyProbes
	}
	return nil
}

func (l *pingLog) skip(line string) {
	if pingTrimmings.MatchString(line) {
		return
	}
	if l.unread == 0 {
		l.example = line
	}
	l.unread++
}

func (l *pingLog) start(host string) *pingRun {
	run := &pingRun{host: host, base: 1, total: new(int), marked: map[int]bool{}, failures: map[string][]int{}}
	if l.current != nil {
		run.total = l.current.total
	}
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
	case run.host == "", len(l.runs) == 1 && run.lines == 1 && strings.HasSuffix(host, run.host): // a first line cut short
		run.host, l.open[host] = host, run
	default:
		run = l.start(host)
	}
	l.current = run
	return run
}

// choose picks the runs to the only host, or to the one asked for.
func (l *pingLog) choose(c *Capture, host string) ([]*pingRun, error) {
	runs := slices.DeleteFunc(slices.Clone(l.runs), (*pingRun).empty)
	if len(runs) == 0 {
		return []*pingRun{l.current}, nil
	}
	hosts := hostsOf(runs)
	listed := fmt.Sprintf("%q", hosts[:min(len(hosts), 8)])
	if host != "" {
		runs = slices.DeleteFunc(runs, func(r *pingRun) bool { return r.host != host && !strings.EqualFold(r.name, host) })
	}
	switch {
	case len(hostsOf(runs)) > 1: // even one name may have several addresses
		return nil, fmt.Errorf("it measures %d hosts, %s: %w", len(hosts), listed, ErrChooseHost)
	case len(runs) == 0 && len(hosts) == 0:
		return nil, errors.New("it names no host: leave out --host")
	case len(runs) == 0:
		return nil, fmt.Errorf("it has no probes to %q: give --host one of %s", host, listed)
	}
	stopped := 0
	for _, r := range l.runs {
		if r.empty() && r.headed && r.host == runs[0].host {
			stopped++
		}
	}
	if stopped > 0 {
		c.warn("Runs with neither a probe nor a summary are left out: %d. If they were stopped while waiting for a reply, the loss is too low.", stopped)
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
