package measure

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

const usualWarmup = 2 * time.Second

// findTime sets the match's start, warm-up and length.
func (m *Match) findTime() error {
	var first *Log
	for _, l := range m.Logs {
		if l.window == nil {
			continue
		}
		first = cmp.Or(first, l)
		if sharedPart(*l.window) != sharedPart(*first.window) {
			return fmt.Errorf(`%s and %s differ in "playtest_window"; give the logs of one match`, first.Path, l.Path)
		}
	}
	if first == nil {
		return m.useSharedTime()
	}
	w := first.window
	m.Start, m.Warmup, m.length = w.Start, span(w.Warmup), span(w.Warmup)+span(w.Duration)
	for _, c := range m.covers()[:m.players] {
		end := w.Start + w.Warmup + w.Duration
		switch {
		case c.start <= end && end <= c.end:
		case m.clocks != unchecked: // the window is on a clock that may not be the authority's
			return m.useSharedTime()
		default:
			return fmt.Errorf(`%s draws from %s to %s, which does not cover the "playtest_window" in %s; give whole logs, or remove that line from each, `+
				"or give --separate-clocks if each machine has its own clock",
				c.log.Path, decimal(c.start), decimal(c.end), first.Path)
		}
	}
	return nil
}

// cover is the time in which a log's machine was at its work, on the authority's clock.
type cover struct {
	log        *Log
	start, end float64
}

func (m *Match) covers() (all []cover) {
	for machine, l := range m.Logs {
		all = append(all, cover{l, m.offsets.correct(machine, l.own().first), m.offsets.correct(machine, l.own().last)})
	}
	return all
}

// bounds returns the log that starts last, and the one that ends first.
func (m *Match) bounds() (latest, earliest cover) {
	covers := m.covers()
	return slices.MaxFunc(covers, func(a, b cover) int { return cmp.Compare(a.start, b.start) }),
		slices.MinFunc(covers, func(a, b cover) int { return cmp.Compare(a.end, b.end) })
}

func (m *Match) useSharedTime() error {
	latest, earliest := m.bounds()
	m.Start, m.Warmup, m.length = latest.start, usualWarmup, span(earliest.end-latest.start).Truncate(time.Millisecond)
	if shared := earliest.end - latest.start; slices.ContainsFunc(m.covers()[:m.players], func(c cover) bool { return c.end-c.start > 2*shared }) {
		m.note("Only the %.1f s that all logs cover are judged, which is under half of the longest. %s starts last, and %s ends first.", shared, latest.log.Key, earliest.log.Key)
	}
	return m.checkOverlap()
}

func (m *Match) checkOverlap() error {
	latest, earliest := m.bounds()
	switch {
	case earliest.end > latest.start:
		return nil
	case earliest.log == latest.log:
		return fmt.Errorf(`%s covers no time, as "t" stays at %s; log for some seconds, and end each line with a line feed`, latest.log.Path, decimal(latest.log.own().first))
	case m.clocks != unchecked:
		return fmt.Errorf("%s ends before %s starts, going by their inputs; give the logs of players who played together", earliest.log.Path, latest.log.Path)
	}
	return fmt.Errorf("the clocks do not overlap: %s ends at %s (line %d), before %s starts at %s; give the logs of one match, and --separate-clocks if each machine has its own clock",
		earliest.log.Path, decimal(earliest.end), earliest.log.own().lastLine, latest.log.Path, decimal(latest.start))
}
