package capture

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// fullStops end a sentence in ASCII, and in UTF-8, Shift JIS, GBK and Big5.
var fullStops = []string{".", "。", "\x81\x42", "\xa1\xa3", "\xa1\x43"}

var englishFailure = regexp.MustCompile(`(?i)request timed out|destination \w+ unreachable|general failure|` +
	`transmit failed|TTL expired|no resources|hardware error|needs to be fragmented`)

// windowsLine reads a line of a log in which each probe has one: a reply, or a sentence that says why there is none.
func (l *pingLog) windowsLine(line string) error {
	address := addressIn(line)
	// Over IPv4 a reply's first number is its size, so a line with only one was cut short.
	cut := strings.Contains(address, ".") && strings.Count(line, "=")+strings.Count(line, "<") < 2
	if m := windowsReply.FindStringSubmatch(line); m != nil && !cut && !pingTrimmings.MatchString(line) {
		run, ms := l.windowsRun(address), m[2]
		if m[1] == "<" {
			ms = fmt.Sprint(decimal(ms) / 2)
			l.note("A round trip shown as under 1 ms counts as 0.5 ms.")
		}
		return run.add(len(run.probes), ms, l.stamp)
	}
	if l.saysLost(line) {
		run := l.windowsRun("")
		if address != "" {
			run.relayed++
		}
		if l.stamp.at == unstamped {
			l.note("Windows waits seconds for a lost reply, so outages lasted longer than their probes suggest.")
		}
		run.failures[line]++
		return run.add(len(run.probes), "", l.stamp)
	}
	isHeading := strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：")
	if s := windowsSummary(line); s != nil {
		l.current.summary, l.heading = s, ""
	} else if isHeading && address != "" {
		l.heading = line
	} else if !isHeading || l.current.summary == nil { // a summary has a heading of its own for its times
		l.skip(line)
	}
	return nil
}

// saysLost knows Windows's words for a loss in English. In other languages it takes any sentence within a run.
func (l *pingLog) saysLost(line string) bool {
	ended := slices.ContainsFunc(fullStops, func(stop string) bool { return strings.HasSuffix(line, stop) })
	if l.english {
		return ended && englishFailure.MatchString(line)
	}
	afterTheRun := l.heading == "" && l.current.summary != nil && l.current.failures[line] == 0
	other := strings.ContainsAny(line, "=>") || strings.HasSuffix(line, "..") || pingTrimmings.MatchString(line)
	return ended && !afterTheRun && !other
}

// windowsRun finds the run of the next probe. A summary above it was one in mid-run.
func (l *pingLog) windowsRun(host string) *pingRun {
	if l.heading != "" {
		run := l.start(addressIn(l.heading))
		run.headed = true
		if before, _, named := strings.Cut(l.heading, " ["); named {
			run.name = before[strings.LastIndex(before, " ")+1:]
		}
	}
	run := l.from(host)
	run.base, run.summary, l.heading = 0, nil, ""
	return run
}
