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
		if *l.window != *first.window {
			return fmt.Errorf(`%s and %s differ in "playtest_window"; give the logs of one match`, first.Path, l.Path)
		}
	}
	if first == nil {
		return m.useSharedTime()
	}
	w := first.window
	m.Start, m.Warmup, m.length = w.Start, span(w.Warmup), span(w.Warmup)+span(w.Duration)
	for _, l := range m.Logs[:m.players] {
		if l.frames.last < w.Start+w.Warmup+w.Duration || l.frames.first > w.Start+w.Warmup+w.Duration {
			return fmt.Errorf(`%s draws from %s to %s, which does not cover the "playtest_window" in %s; give whole logs, or remove that line from each`,
				l.Path, decimal(l.frames.first), decimal(l.frames.last), first.Path)
		}
	}
	return nil
}

func (m *Match) useSharedTime() error {
	m.Warmup = usualWarmup
	latest := slices.MaxFunc(m.Logs, func(a, b *Log) int { return cmp.Compare(a.own().first, b.own().first) })
	earliest := slices.MinFunc(m.Logs, func(a, b *Log) int { return cmp.Compare(a.own().last, b.own().last) })
	start, end := latest.own().first, earliest.own().last
	if end <= start && earliest == latest {
		return fmt.Errorf(`%s covers no time, as "t" stays at %s; log for some seconds, and end each line with a line feed`, latest.Path, decimal(start))
	}
	if end <= start {
		return fmt.Errorf("the clocks do not overlap: %s ends at %s (line %d), before %s starts at %s; give the logs of one match, on one clock such as Unix time",
			earliest.Path, decimal(end), earliest.own().lastLine, latest.Path, decimal(start))
	}
	m.Start, m.length = start, span(end-start).Truncate(time.Millisecond)
	if slices.ContainsFunc(m.Logs[:m.players], func(l *Log) bool { return l.frames.last-l.frames.first > 2*(end-start) }) {
		m.note("Only the %.1f s that all logs cover are judged, which is under half of the longest. %s starts last, and %s ends first.", end-start, latest.Key, earliest.Key)
	}
	return nil
}
