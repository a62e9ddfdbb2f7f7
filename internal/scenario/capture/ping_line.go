package capture

import (
	"math"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Pings are translated, so lines are known by their shape and their untranslated
// names. A shape may stand anywhere in a line, since log tools put their own words first.
var (
	pingHeader  = regexp.MustCompile(`(?:^|: |\] )PING6?[ (](?:.*--> )?(([^ (]*).*\d.*)`)
	countsFrom0 = regexp.MustCompile(`PING6\(|PING \S+(?: \(\S+\))?(?: from \S+)?: \d+ data bytes`) // BSD, macOS and busybox
	// A sequence number, a TTL, and a time. Its unit shows that the time was not cut short.
	pingReply = regexp.MustCompile(`(?:[sr]eq=(\d{1,9})\.?|=(\d{1,9}) [^=<]+=\d+)(?: [^=<]+=\d+)*?` +
		` [^=<]+[=<] ?(\d+(?:[.,]\d+)?) ?[^\s\d.,=(]+(\s*\(.*[!！]\))?[^=]*$`)
	pingNoReply = regexp.MustCompile(`^\D.*(?:icmp_seq[= ]|icmp_req=| seq=)(\d{1,9})[^=]*$`)
	pingUnsent  = regexp.MustCompile(`(?:^|ping6?: )(?:sendmsg|sendto|local error): `)
	// Sent, received, any counts after a plus sign, a percentage, and perhaps the time taken.
	// Counts such as 19/19 are no summary: ping prints them on Ctrl-\, and carries on.
	pingTotals = regexp.MustCompile(`\b(\d{1,9})[^\d=/][^\d=]*(\d{1,9})(?:[^\d=]*\+\d+)*[^\d=]+?` +
		`(?:(\d+(?:[.,]\d+)?) ?%|%(\d+(?:[.,]\d+)?))(?:[^=]*\D(\d{1,12}) ?[^\s\d]+$)?`)
	// What ping and its console print that tells nothing of a probe.
	pingTrimmings = regexp.MustCompile(`^\^C$|^\pL+[-+]C$|\S+/\S+/\S+ = |^\(.*%.*\)\S*$|^[^=]+(?: = \d+[^=]+){3}$`)

	// A host, with its address if fping shows both. Then a probe, the totals, or every round trip.
	fpingLine = regexp.MustCompile(`(\S+)(?: \((\S+)\))? +:(?: \[(\d{1,9})\], (?:\d+ bytes, ([\d.]+) ms|timed out)` +
		`| xmt/rcv/%loss = (\d{1,9})/(\d{1,9})/|((?: (?:-|\d+\.\d+|\d{3,})){2,})$)`)

	// No code page uses a digit, =, < or : as part of another character.
	// An address, a colon, perhaps the size, and a time with its unit; IPv6 has no TTL.
	windowsReply = regexp.MustCompile(`[.:][[:xdigit:]][^=<]*(?:=\s*\d+\s[^=<]+)?` +
		`([=<])\s*(\d{1,9})\s?[^\s\d=<,.;]{1,12}(?:\s+TTL\s*=\s*\d+)?$`)
	windowsTotals = regexp.MustCompile(`^[^=]+=\s*(\d{1,9})[^=\d][^=]*=\s*(\d{1,9})[^=\d][^=]*=\s*(\d{1,9})[^=]*$`)

	cutMark     = regexp.MustCompile(`(?i)^\W*(?:\.\.\.|…|snip\b)`)
	addressLike = regexp.MustCompile(`\d+\.\d+\.\d+\.\d+|[[:xdigit:]]*:[[:xdigit:]:]*:[[:xdigit:]]+`)
)

// isPing says whether a text has a line that only a ping prints.
func isPing(head string) bool { return hasLine(head, isUnixPing) || hasLine(head, isWindowsPing) }

func hasLine(head string, test func(line string) bool) bool {
	return slices.ContainsFunc(strings.Split(head, "\n"), func(line string) bool {
		return test(lineStamp.ReplaceAllString(tidy(line), ""))
	})
}

func isUnixPing(line string) bool {
	header := pingHeader.MatchString(line) && strings.Contains(line, "(") && addressIn(line) != ""
	return header || pingReply.MatchString(line) || pingNoReply.MatchString(line) || fpingLine.MatchString(line)
}

func isWindowsPing(line string) bool {
	return windowsSummary(line) != nil || windowsReply.MatchString(line) && strings.Contains(line, ": ")
}

// tidy undoes what a terminal, a web page or a quotation in a mail does to a line.
func tidy(line string) string {
	return strings.TrimPrefix(strings.TrimLeft(strings.Join(strings.Fields(line), " "), "> "), "^C")
}

// unixSummary takes a line for a summary only if its percentage follows from its counts.
func unixSummary(line string) *pingSummary {
	m := pingTotals.FindStringSubmatch(line)
	if m == nil {
		return nil
	}
	s := pingSummary{sent: whole(m[1]), received: whole(m[2]), tookMs: whole(m[5])}
	if s.sent == 0 || math.Abs(100*float64(s.sent-s.received)/float64(s.sent)-decimal(m[3]+m[4])) > 1 {
		return nil
	}
	return &s
}

// windowsSummary takes a line for a summary only if its counts add up.
func windowsSummary(line string) *pingSummary {
	m := windowsTotals.FindStringSubmatch(line)
	if m == nil || whole(m[1]) == 0 || whole(m[1]) != whole(m[2])+whole(m[3]) {
		return nil
	}
	return &pingSummary{sent: whole(m[1]), received: whole(m[2])}
}

// addressIn finds a line's first IP address, if it has one.
func addressIn(line string) string {
	// It stops at the first, since searching the rest of each line would be a third of reading a log.
	for at := addressLike.FindStringIndex(line); at != nil; at = addressLike.FindStringIndex(line) {
		if _, err := netip.ParseAddr(line[at[0]:at[1]]); err == nil {
			return line[at[0]:at[1]]
		}
		line = line[at[1]:]
	}
	return ""
}

// whole reads digits that a pattern has matched.
func whole(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// decimal reads a number that a pattern has matched, with a point or a comma.
func decimal(digits string) float64 {
	n, _ := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	return n
}
