package scenario

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/capture"
	"github.com/netlab/netlab/lab/link"
)

// A traceFile is a path that a key names and that has yet to be read.
type traceFile struct {
	path     string
	capacity bool
	host     string
}

func traceKind(capacity bool) kind {
	return starterKind("a file", func(path string) (any, error) {
		if path == "" {
			return nil, errors.New("the path is empty; name a file, or remove the key")
		}
		return traceFile{path: path, capacity: capacity}, checkPlain(path, 4096)
	})
}

// traceFiles remembers what a scenario and its clones have read.
type traceFiles struct {
	sync.Mutex
	read map[traceFile]*starter
}

// open is the only place where a scenario's keys reach the file system. A path
// is relative to the scenario's file, or for a flag to the working directory.
func (t *traceFiles) open(file traceFile, from *origin) (s *starter, err error) {
	if !filepath.IsAbs(file.path) {
		file.path, err = filepath.Abs(filepath.Join(filepath.Dir(from.file), file.path))
		if err != nil {
			return nil, err
		}
	}
	t.Lock()
	defer t.Unlock()
	if known := t.read[file]; known != nil {
		return known, nil
	}
	if info, err := os.Stat(file.path); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot find a file at %s; a path starts from the scenario's file, or for a flag from the working directory", printable(file.path))
	}
	format := ""
	if file.capacity {
		format = capture.Mahimahi
	}
	c, err := capture.Options{Format: format, Host: file.host}.Open(file.path)
	switch {
	case errors.Is(err, capture.ErrAmbiguous):
		err = fmt.Errorf("%s: %w; add a heading such as rtt_ms, or give it as rate_trace", printable(file.path), capture.ErrAmbiguous)
	case errors.Is(err, capture.ErrChooseHost) && file.host == "":
		// Until a host is chosen, the values only show which keys the trace replaces.
		s, err = &starter{values: [2]map[string]any{replayKeys(0, 0.0, time.Duration(0))}, needsHost: err}, nil
	case err != nil:
	case file.capacity:
		s, err = capacityOf(c)
	case c.Format == capture.Mahimahi:
		err = errors.New("this file reads as a Mahimahi trace, which has no delays; give it as rate_trace, or if it holds round trips, add a heading such as rtt_ms")
	case c.Totals != nil:
		err = errors.New("this file is a summary, with no single probes to replay; fit a link to it with netlab import")
	default:
		s, err = replayOf(c)
	}
	if err != nil {
		return nil, err
	}
	s.text, t.read[file] = file.path, s
	return s, nil
}

// traceHosts reads each trace again for the trace_host beside it. The two keys
// may come in either order, or one from the file and one from a flag.
func (r *resolver) traceHosts() (err error) {
	r.top, err = r.withTraceHosts(r.top)
	for l := range r.tables {
		r.tables[l] = slices.Clone(r.tables[l])
		for i := 0; err == nil && i < len(r.tables[l]); i++ {
			r.tables[l][i], err = r.withTraceHosts(r.tables[l][i])
		}
	}
	return err
}

func (r *resolver) withTraceHosts(t table) (table, error) {
	for _, side := range sideTables {
		trace, host := t.find(side+"trace"), r.use(t.find(side+traceHostKey.name))
		switch {
		case trace == nil && host != nil:
			return t, host.from.errorf("this chooses a host of %strace, which this table lacks; put the two keys side by side", side)
		case host != nil:
			chosen, err := r.traces.open(traceFile{path: trace.value.(*starter).text, host: host.value.(string)}, trace.from)
			if err != nil {
				return t, host.from.wrap(err)
			}
			trace = &setting{trace.path, chosen, trace.from}
			t = t.with(trace)
		}
		if trace != nil && trace.value.(*starter).needsHost != nil {
			return t, trace.from.wrap(trace.value.(*starter).needsHost)
		}
	}
	return t, nil
}

// replayKeys are the link keys that a trace gives a direction.
func replayKeys(delay time.Duration, loss, jitter any) map[string]any {
	return map[string]any{"delay": delay, "loss": loss, "burst": time.Duration(0), "jitter": jitter, "jitter_shape": string(link.Uniform)}
}

// digest names a trace by what was read from it.
func digest[T any](content []T) string {
	hash := sha256.New()
	for part := range slices.Chunk(content, 1024) {
		fmt.Fprint(hash, part)
	}
	return fmt.Sprintf("trace %x", hash.Sum(nil)[:12])
}

func capacityOf(c *capture.Capture) (*starter, error) {
	instants := make([]time.Duration, len(c.Opportunities))
	for i, ms := range c.Opportunities {
		instants[i] = time.Duration(ms) * time.Millisecond
	}
	trace, err := link.NewRateTrace(instants)
	values := map[string]any{"rate": &derived{text: digest(c.Opportunities), apply: func(c *link.Config) { c.RateTrace = trace }}}
	return &starter{values: [2]map[string]any{values, values}}, err
}

func replayOf(c *capture.Capture) (*starter, error) {
	var s starter
	for side, samples := range splitProbes(c) {
		// The mean goes into the key delay, so that it is the link's usual delay and can be moved.
		var sum, weight float64
		least, end := samples[0].Delay, samples[0].At.Add(c.Duration())
		for i, sample := range slices.Backward(samples) {
			if held := float64(end - sample.At); !c.Probes[i].Lost() {
				sum, weight = sum+float64(held*float64(sample.Delay)), weight+held
			}
			least, end = min(least, sample.Delay), sample.At
		}
		mean := time.Duration(sum / max(1, weight)).Round(time.Microsecond)
		for i := range samples {
			samples[i].Delay -= mean
		}
		trace, err := link.NewTrace(samples, c.Duration())
		if err != nil {
			return nil, fmt.Errorf("the capture cannot be replayed: %w", err)
		}
		text := digest(append(samples, link.Sample{At: link.Time(c.Duration())}))
		loss := &derived{text: text, apply: func(c *link.Config) { c.LossTrace = trace }}
		if c.Interval > 100*time.Millisecond && c.Received() < len(c.Probes) {
			loss.warnings = []string{fmt.Sprintf("The trace has a probe every %s, so each that was lost is replayed as an outage of that length. Capture faster, or set loss to replace them.",
				units.FormatTime(threeDigits(c.Interval)))}
		}
		jitter := &derived{text: text, reach: mean - least, warnings: c.Notes, apply: func(c *link.Config) { c.DelayTrace = trace }}
		s.values[side] = replayKeys(mean, loss, jitter)
		if c.Received() == len(c.Probes) {
			s.values[side]["loss"] = 0.0
		}
	}
	return &s, nil
}

// splitProbes shares round trips between up and down so that together they give
// the capture back. Each run of losses falls on one direction, unless the
// capture says which, and down's samples start when the usual probe turns round.
func splitProbes(c *capture.Capture) (both [2][]link.Sample) {
	answered := slices.DeleteFunc(slices.Clone(c.Probes), capture.Probe.Lost)
	last := answered[0]
	slices.SortFunc(answered, func(a, b capture.Probe) int { return cmp.Compare(a.Up(), b.Up()) })
	turn := answered[len(answered)/2].Up()
	var lostUp, lostDown int
	var blameUp bool
	for i, p := range c.Probes {
		if !p.Lost() {
			last = p
		} else if p.Loss != capture.LostEitherWay {
			blameUp = p.Loss == capture.LostUp
		} else if i == 0 || !c.Probes[i-1].Lost() {
			blameUp = lostUp <= lostDown
		}
		if p.Lost() && blameUp {
			lostUp++
		} else if p.Lost() {
			lostDown++
		}
		both[0] = append(both[0], link.Sample{At: link.Time(p.Sent), Delay: last.Up(), Lost: p.Lost() && blameUp})
		both[1] = append(both[1], link.Sample{At: link.Time(p.Sent + turn), Delay: last.Down(), Lost: p.Lost() && !blameUp})
	}
	return both
}
