package sheet

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// Words are those of a heading or a cell, in lower case. "RTT (ms)", "rtt_ms" and "rttMs" have the same.
type Words []string

var (
	camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})`)
	// A word keeps the digits before it, so that the 5s of a window is no unit.
	word = regexp.MustCompile(`\pL[\pL'’]*|\d+\pL+|%`)
	// Each phrase becomes one word, and each compound two.
	phrases = strings.NewReplacer(
		"round trip", "rtt", "roundtrip", "rtt", "response time", "rtt", "one way", "oneway", "each way", "oneway",
		"standard deviation", "stddev", "st dev", "stddev", "timed out", "timeout", "timedout", "timeout", "time out", "timeout",
		"no reply", "timeout", "no response", "timeout", "losses", " lost ", "loss", " loss ", "jitter", " jitter ",
	)
)

// WordsOf splits a heading or a cell.
func WordsOf(text string) Words {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "µ"), "μ", "µ") // µ is what headings have from a legacy code page
	text = strings.ToLower(camelHump.ReplaceAllString(text, "$1$3 $2$4"))
	return strings.Fields(phrases.Replace(strings.Join(word.FindAllString(text, -1), " ")))
}

// Has reports whether one of the words is in a list, which has spaces between its own.
func (w Words) Has(list string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return listed(word, list) })
}

// Only reports whether there are words, and each is in a list or is a unit.
func (w Words) Only(list string) bool {
	return len(w) > 0 && !slices.ContainsFunc(w, func(word string) bool { return !listed(word, list) && timeUnits[word] == 0 })
}

func listed(word, list string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

var timeUnits = func() map[string]time.Duration {
	units := map[string]time.Duration{}
	for unit, names := range map[time.Duration]string{
		time.Second:      "s sec secs second seconds sek sekunden secondes segundos сек 秒",
		time.Millisecond: "ms msec msecs milli millis millisec millisecs millisecond milliseconds millisekunden мс ミリ秒 毫秒",
		time.Microsecond: "us µs μs usec usecs µsec micro micros microsec microsecs microsecond microseconds мкс",
		time.Nanosecond:  "ns nsec nsecs nano nanos nanosec nanosecs nanosecond nanoseconds",
	} {
		for name := range strings.FieldsSeq(names) {
			units[name] = unit
		}
	}
	return units
}()

// scaleFactor is a factor such as x10, 1/100 or 0.1. It stands apart from other digits, unlike those of an address or a date.
var scaleFactor = regexp.MustCompile(`(?i)(?:^|[^\pL\d.,/])(?:[x×*] ?10+|1/10+|0[.,]0*1)(?:$|[^\d.,/])|[‰‱]`)

// The words for units that netlab does not convert. A frame or a tick has no fixed length.
const (
	scaleWords     = "tenths hundredths thousandths permille mille promille ppm bps"
	otherTimeUnits = "frames ticks cs centiseconds deciseconds jiffies"
)

// The words by which both kinds of file know their columns.
const (
	tripWords    = "rtt latency ping delay lag"
	spreadWords  = "std stddev stdev sd mdev"
	lossWords    = "loss lost drop drops dropped"
	countWords   = "count cnt num n total samples"
	percentWords = "% pct percent percentage perc"
	// fillerWords add nothing to what a heading is about.
	fillerWords = "avg average mean median p max min last of the in " + percentWords
	// networkWords may stand beside a loss of packets.
	networkWords = "net network link connection conn udp tcp ip icmp probe probes client server session player pop oneway " +
		"up down uplink downlink upstream downstream upload download out inbound outbound incoming outgoing rx tx send recv " +
		"is was measured estimated observed overall rate ratio fraction frac share " + tripWords + " " + countWords
)

// NamesRoundTrip reports whether a heading is of round trips. "Ping jitter", "ping count" and "input lag" are not.
func (w Words) NamesRoundTrip() bool { return w.Has(tripWords) && !w.NamesOther() }

// NamesOther reports whether a heading is of something that is known to be no round trip.
func (w Words) NamesOther() bool {
	return w.Has("oneway jitter seq seqno seqnum sequence count cnt sent ttl input frame render display " + spreadWords + " " + lossWords)
}

// NamesSpread reports whether a heading is of the standard deviation of round trips.
func (w Words) NamesSpread() bool {
	return w.Has(spreadWords) && (w.Has(tripWords) || w.Only("dev "+spreadWords+" "+fillerWords))
}

// NamesLoss reports whether a heading is of something lost, which need not be packets.
func (w Words) NamesLoss() bool { return w.Has(lossWords) }

// NamesPacketLoss reports whether a heading is surely of lost packets, as "win loss ratio" is not.
func (w Words) NamesPacketLoss() bool {
	return w.NamesLoss() && (w.Has("packet packets pkt pkts") || w.Only(lossWords+" "+fillerWords+" "+networkWords))
}

// SaysLost reports whether a cell tells of a probe that got no reply.
func SaysLost(cell string) bool {
	w := WordsOf(cell)
	return w.Has("timeout unreachable expired failed failure") || len(w) == 1 && w.Has("lost loss dropped fail error")
}

// IsEmpty reports whether a cell is blank, or has one of the marks that people and programs write for nothing.
func IsEmpty(cell string) bool {
	return len(cell) <= len("(blank)") && (strings.Trim(cell, "-–—*") == "" || listed(strings.ToLower(cell), `n/a #n/a na nan null (null) \n none nil inf (blank)`))
}
