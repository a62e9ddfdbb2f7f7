// Package netem reads and writes the options of Linux's network emulator, with
// its own meanings and units.
package netem

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/lab/link"
)

const (
	defaultLimit = 1000
	maxLine      = 2000
	// ethernetBytes is the header that a qdisc counts with each packet.
	ethernetBytes = 14
)

// A Line is what a line of netem options says about one direction.
type Line struct {
	link.Config
	// Warnings are whole sentences for the user.
	Warnings []string
}

// A parser consumes words. After its first error it has none left.
type parser struct {
	Line
	words  []string
	option string // the one being read
	shown  bool   // whether tc printed the line
	err    error
}

var options = map[string]func(*parser){
	"limit":        func(p *parser) { p.Limit = p.count(1) },
	"delay":        (*parser).delay,
	"distribution": (*parser).distribution,
	"loss":         (*parser).loss,
	"duplicate":    func(p *parser) { p.Duplicate = p.share(); p.noCorrelation("") },
	"reorder":      func(p *parser) { p.Reorder = p.share(); p.noCorrelation("") },
	"gap":          func(p *parser) { p.ReorderGap = p.count(0) },
	"rate":         (*parser).bottleneck,
	"seed":         (*parser).seed,
}

var synonyms = map[string]string{"latency": "delay", "drop": "loss"}

// unmodelled has the fix for each option that netlab refuses.
var unmodelled = map[string]string{
	"corrupt": "UDP's checksum discards a damaged packet, so add its share to loss",
	"slot":    "remove it, or give the instants at which packets may leave as a rate_trace",
	"ecn":     "remove it, and packets are lost where netem would mark them",
}

// Parse reads netem's options, a whole tc command that sets them, or a line of
// tc qdisc show. It refuses whatever a link does not model.
func Parse(text string) (Line, error) {
	if len(text) > maxLine {
		return Line{}, fmt.Errorf("the line is past the limit of %d characters; give one netem line", maxLine)
	}
	p := parser{words: slices.DeleteFunc(strings.Fields(text), func(word string) bool { return word == `\` })}
	p.Limit = defaultLimit
	if len(p.words) == 0 {
		return Line{}, errors.New(`the line is empty; give netem's options, such as "delay 50ms 10ms loss 1%"`)
	}
	p.shown = p.skipCommand()
	seen := map[string]bool{}
	for len(p.words) > 0 {
		word := p.next("")
		p.option = cmp.Or(synonyms[word], word)
		switch read := options[p.option]; {
		case unmodelled[word] != "":
			p.failf("netlab does not model it; %s", unmodelled[word])
		case word == "tc" || word == "qdisc":
			p.failf("a second command or line starts here; give only the one for netem")
		case read == nil:
			return Line{}, spell.Check("netem option", word, slices.Sorted(maps.Keys(options)))
		case seen[p.option]:
			p.failf("it is there twice; keep one")
		default:
			seen[p.option] = true
			read(&p)
		}
	}
	p.needs("distribution", p.JitterShape != "" && p.Jitter == 0, "a delay with jitter, such as delay 50ms 10ms")
	p.needs("reorder", p.Reorder > 0 && p.Delay == 0, "a delay for packets to skip")
	p.needs("gap", p.ReorderGap > 0 && p.Reorder == 0, "a share to reorder, such as reorder 25%")
	p.compareWithLinux()
	return p.Line, p.err
}

// skipCommand passes what stands before the options, and reports whether tc printed the line.
func (p *parser) skipCommand() (shown bool) {
	p.option = "tc"
	p.accept("sudo")
	switch {
	case len(p.words) > 0 && path.Base(p.words[0]) == "tc":
		p.next("")
		if !p.accept("qdisc") || !p.accept("add", "change", "replace") {
			p.failf("only tc qdisc add, change and replace describe a link; give one of those")
		}
		p.skipPlace()
	case p.accept("qdisc"):
		shown = true
	default:
		p.accept("netem")
		return false
	}
	if !p.accept("netem") {
		p.failf("this qdisc is not netem; give netem's line, and any other limit as the keys rate and queue")
	}
	if shown && len(p.words) > 0 && strings.HasSuffix(p.words[0], ":") {
		p.next("")
		p.skipPlace()
	}
	return shown
}

// skipPlace passes the words that say where a qdisc is attached.
func (p *parser) skipPlace() {
	for {
		if p.accept("dev", "parent", "handle", "refcnt") {
			p.next("a name after dev, parent or handle")
		} else if !p.accept("root") {
			return
		}
	}
}

func (p *parser) needs(option string, lacks bool, what string) {
	p.option = option
	if lacks {
		p.failf("it needs %s; add that, or remove it", what)
	}
}

func (p *parser) delay() {
	p.Delay = p.time()
	if p.atOptional() {
		p.Jitter = p.time()
		p.noCorrelation("; for delay that wanders, replay a capture with trace")
	}
}

var distributions = map[string]link.Shape{
	"uniform": link.Uniform, "normal": link.NetemNormal, "pareto": link.NetemPareto, "paretonormal": link.NetemParetoNormal,
}

func (p *parser) distribution() {
	name := p.next("a name, such as normal")
	p.JitterShape = distributions[name]
	if p.JitterShape == "" {
		p.failf("netlab does not model %q; use uniform, normal, pareto or paretonormal", name)
	}
}

func (p *parser) loss() {
	switch {
	case p.accept("state"):
		p.failf("netlab does not model loss state; with only P13 and P31, loss gemodel P13 P31 is the same")
	case p.accept("gemodel"):
		// tc qdisc show puts a label before each share.
		optional := func(label string, fallback float64) float64 {
			if p.label(label) || p.atOptional() {
				return p.share()
			}
			return fallback
		}
		p.label("p")
		p.Chain.Enter = p.share()
		p.Chain.Leave = optional("r", 1-p.Chain.Enter)
		p.Chain.BadLoss = optional("1-h", 1)
		p.Chain.GoodLoss = optional("1-k", 0)
	default:
		if !p.accept("random") {
			p.wantDigit()
		}
		p.Loss = p.share()
		p.noCorrelation("; for losses in runs, use the key burst, or loss gemodel")
	}
}

func (p *parser) noCorrelation(instead string) {
	if p.atOptional() && p.share() != 0 {
		p.failf("netlab does not model correlation, which in netem distorts the figure before it; remove the last percentage%s", instead)
	}
}

func (p *parser) bottleneck() {
	p.Rate = p.rate()
	overhead := 0
	if p.label("packetoverhead") || p.atNumber() {
		overhead = p.overhead()
	}
	if p.Rate > 0 {
		p.Overhead = ethernetBytes + overhead
	}
	if p.atNumber() || p.accept("cellsize", "celloverhead") {
		p.failf("netlab does not model cells; give only the rate and a packet overhead, raised to allow for them")
	}
}

func (p *parser) seed() {
	word := p.next("a whole number")
	if strings.Trim(word, "0123456789") != "" {
		p.failf("%q is not a whole number; give one, or remove it", word)
	}
	p.Warnings = append(p.Warnings, "netem's seed does not carry over; the scenario's seed decides the draws. An older tc, such as 6.1, would refuse it.")
}
