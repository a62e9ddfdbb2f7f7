package netem

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/lab/link"
)

func (p *parser) failf(format string, args ...any) {
	p.words = nil
	if p.err == nil {
		p.err = fmt.Errorf("%s: %s", p.option, fmt.Sprintf(format, args...))
	}
}

func (p *parser) next(wanted string) (word string) {
	if len(p.words) == 0 {
		p.failf("the line ends too soon; add %s", wanted)
		return ""
	}
	word, p.words = p.words[0], p.words[1:]
	return word
}

func (p *parser) accept(words ...string) bool {
	found := len(p.words) > 0 && slices.Contains(words, p.words[0])
	if found {
		p.next("")
	}
	return found
}

func (p *parser) atNumber() bool {
	return len(p.words) > 0 && strings.IndexAny(p.words[0], "-.0123456789") == 0
}

func (p *parser) count(least int) int {
	const most = 1_000_000_000
	word := p.next("a number of packets")
	n, err := strconv.Atoi(word)
	if err != nil || n < least || n > most {
		p.failf("%q is not a number of packets; give one from %d to %d", word, least, most)
	}
	p.warnIf(p.option == "gap" && n > 7 && word[0] == '0', "tc would refuse gap %s or read it as octal; remove the leading zero.", word)
	return n
}

// overhead reads bytes as tc does, for which 010 is octal.
func (p *parser) overhead() int {
	const least, most = -ethernetBytes - link.HeaderBytes, 65535
	word := p.next("a packet overhead in bytes, such as -14")
	n, err := strconv.ParseInt(word, 0, 32)
	if err != nil || n < least || n > most {
		p.failf("%q is not a packet overhead; give whole bytes from %d to %d", word, least, most)
	}
	return int(n)
}

// share reads a percentage, whose sign is optional.
func (p *parser) share() float64 {
	word := p.next("a percentage, such as 1%")
	number := strings.TrimSuffix(word, "%")
	if n, err := strconv.ParseFloat(number, 64); err == nil { // tc prints small shares with an exponent
		number = strconv.FormatFloat(n, 'f', -1, 64)
	}
	share, err := units.ParseShare(number + "%")
	if err != nil || !(share >= 0 && share <= 1) {
		p.failf("%q is not a percentage; give one from 0%% to 100%%", word)
	}
	return share
}

// amount reads a number and its unit, and returns their product.
func (p *parser) amount(scales map[string]float64, most float64, wanted string) int64 {
	word := p.next(wanted)
	number := strings.TrimRightFunc(word, unicode.IsLetter)
	n, err := strconv.ParseFloat(number, 64)
	scale, known := scales[strings.ToLower(word[len(number):])]
	switch amount := math.Round(n * scale); {
	case err == nil && n != 0 && number == word:
		p.failf("%s has no unit, which tc and its manual read differently; give %s", word, wanted)
	case err != nil || !known && word != "0" || n < 0 || n > 0 && amount == 0 || !(amount <= most):
		p.failf("cannot take %q; give %s", word, wanted)
	default:
		return int64(amount)
	}
	return 0
}

var nanoseconds = map[string]float64{
	"s": 1e9, "sec": 1e9, "secs": 1e9, "ms": 1e6, "msec": 1e6, "msecs": 1e6,
	"us": 1e3, "usec": 1e3, "usecs": 1e3, "ns": 1, "nsec": 1, "nsecs": 1,
}

func (p *parser) time() time.Duration {
	inNanoseconds := len(p.words) > 0 && strings.Contains(strings.ToLower(p.words[0]), "ns")
	p.warnIf(inNanoseconds, "An older tc, such as 6.1, would refuse a time in nanoseconds; give it in us.")
	return time.Duration(p.amount(nanoseconds, float64(time.Minute), "a time of up to 60s, such as 50ms"))
}

// bits has tc's rates, in which bps is bytes a second.
var bits = func() map[string]float64 {
	all := map[string]float64{}
	for prefix, scale := range map[string]float64{
		"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12, "ki": 1 << 10, "mi": 1 << 20, "gi": 1 << 30, "ti": 1 << 40,
	} {
		all[prefix+"bit"], all[prefix+"bps"] = scale, 8*scale
	}
	return all
}()

func (p *parser) rate() int64 { return p.amount(bits, 1e12, "a rate of up to 1tbit, such as 1mbit") }
