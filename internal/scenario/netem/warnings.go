package netem

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/lab/link"
)

// maxJitter is where Linux cuts jitter, to fit its nanoseconds in 32 bits.
const maxJitter = math.MaxInt32 * time.Nanosecond

func (p *parser) warnIf(applies bool, format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); applies && !slices.Contains(p.Warnings, warning) {
		p.Warnings = append(p.Warnings, warning)
	}
}

// tcRefuses warns of a form whose meaning is plain, so that netlab runs it.
func (p *parser) tcRefuses(applies bool, form, fix string) {
	p.warnIf(applies, "tc would refuse %s; %s.", form, fix)
}

// label passes a word that tc qdisc show puts before a value.
func (p *parser) label(word string) bool {
	found := p.accept(word)
	p.tcRefuses(found && !p.shown, "the labels that tc qdisc show prints", "give the values alone")
	return found
}

// atOptional reports whether a value that may be left out comes next. tc knows one by its first digit.
func (p *parser) atOptional() bool {
	found := p.atNumber()
	if found {
		p.wantDigit()
	}
	return found
}

func (p *parser) wantDigit() {
	if len(p.words) > 0 {
		word := p.words[0]
		p.tcRefuses(word[0] < '0' || word[0] > '9', fmt.Sprintf("%q after %s", word, p.option), "start the number with a digit")
	}
}

// compareWithLinux looks at the options together, once all are read.
func (p *parser) compareWithLinux() {
	const least = time.Microsecond // tc reads a shorter time as none
	p.tcRefuses(p.JitterShape == link.Uniform, "distribution uniform", "leave it out, as jitter is uniform without it")
	p.tcRefuses(p.JitterShape != "" && min(p.Delay, p.Jitter) < least, "a distribution without both a delay and a jitter", "make each 1us or more")
	p.tcRefuses(p.Reorder > 0 && p.Delay < least, "reorder with so short a delay", "make it 1us or more")
	p.warnIf(p.Rate > 0 && p.Rate < 8, "tc counts whole bytes a second, so it would set no rate at all; give 8bit or more.")
	p.warnIf(p.Jitter > maxJitter, "Linux cuts netem's jitter at 2.147s, and so does netlab; for more, use the key jitter.")
	p.warnIf(p.shown && p.Jitter > 0 && p.JitterShape == "",
		"tc qdisc show does not print a distribution, so the jitter is taken as uniform; add the distribution if one was set.")
	p.Jitter = min(p.Jitter, maxJitter)
}
