package scenario

import (
	"slices"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/lab/link"
)

// A linkAudit gathers what is worth a warning in the links that packets cross.
type linkAudit struct {
	// effective says, for each setting that needs another key, whether any link gives that key.
	effective [len(linkKeys)]map[*setting]bool
	// wide holds the first few delays whose jitter reaches below zero.
	wide     []link.Config
	moreWide bool
}

const maxJitterWarnings = 8

func (r *resolver) audit(l *layer, c link.Config) {
	a := &r.linkAudit
	r.use(l.resetBy)
	for i, s := range l.settings {
		r.use(s)
		if d, ok := l.value(i).(*derived); ok {
			r.auditDerived(d, c)
		} else if k := &linkKeys[i]; s != nil && k.needs != "" && s.value != k.fallback {
			if a.effective[i] == nil {
				a.effective[i] = map[*setting]bool{}
			}
			needed := linkKeyIndex(k.needs)
			// A trace or a chain has its own pattern, and only a queue or other traffic adds to one.
			_, patterned := l.value(needed).(*derived)
			a.effective[i][s] = a.effective[i][s] || l.value(needed) != linkKeys[needed].fallback && (!patterned || k.needs == "rate")
		}
	}
	delay := link.Config{Delay: c.Delay, Jitter: c.Jitter, JitterShape: c.JitterShape}
	if a.moreWide || slices.Contains(a.wide, delay) || !cutMatters(delay) {
		return
	}
	a.moreWide = len(a.wide) == maxJitterWarnings
	if !a.moreWide {
		a.wide = append(a.wide, delay)
	}
}

func (r *resolver) auditDerived(d *derived, c link.Config) {
	for _, warning := range d.warnings {
		r.warnf("%s", warning)
	}
	if d.reach > c.Delay {
		r.warnf("The trace falls %s below its mean, which is set to %s one way. Delays are cut at zero, which raises that mean.",
			units.FormatTime(threeDigits(d.reach)), units.FormatTime(c.Delay))
	}
}

func (r *resolver) warnOfLinks() {
	for _, c := range r.linkAudit.wide {
		mean := c.Delay + meanAddedByCut(c)
		r.warnf("A %s jitter of %s reaches below zero on a one-way delay of %s. Delays are cut at zero, which makes their mean %s.",
			c.JitterShape, units.FormatTime(c.Jitter), units.FormatTime(c.Delay), units.FormatTime(threeDigits(mean)))
	}
	if r.linkAudit.moreWide {
		r.warnf("Jitter is cut at zero on more links than these %d.", maxJitterWarnings)
	}
	for i, settings := range r.linkAudit.effective {
		for _, effective := range settings {
			if !effective {
				r.warnf("%s has no effect on a link with no %s; set %[2]s too.", linkKeys[i].name, linkKeys[i].needs)
			}
		}
	}
}

func threeDigits(span time.Duration) time.Duration {
	step := time.Duration(1)
	for span/step >= 1000 {
		step *= 10
	}
	return span.Round(step)
}

func cutMatters(c link.Config) bool {
	if c.JitterShape == link.Uniform {
		return c.Jitter > c.Delay
	}
	// Two deviations from zero, the cut moves a normal mean by 0.4% and a pareto one not at all.
	return 2*c.Jitter > c.Delay && meanAddedByCut(c) > c.Delay/100
}

// cuts remembers what meanAddedByCut measured, because a sweep plans the same link again and again.
var cuts = struct {
	sync.Mutex
	added map[link.Config]time.Duration
}{added: map[link.Config]time.Duration{}}

// meanAddedByCut sends the same packets over the link and over one too long to
// be cut. Their difference has far less noise than the link's own mean.
func meanAddedByCut(c link.Config) time.Duration {
	const (
		packets    = 200_000
		remembered = 4096
		headroom   = 30 * maxDelay
	)
	cuts.Lock()
	defer cuts.Unlock()
	if added, ok := cuts.added[c]; ok {
		return added
	}
	meanDelay := func(c link.Config) time.Duration {
		direction, err := link.New(c, 1)
		if err != nil {
			panic(err) // the keys' bounds are inside the link's
		}
		var sum time.Duration
		for range packets {
			sum += direction.Send(0, link.HeaderBytes).Arrival.Sub(0)
		}
		return sum / packets
	}
	uncut := c
	uncut.Delay += headroom
	if len(cuts.added) == remembered {
		clear(cuts.added)
	}
	cuts.added[c] = meanDelay(c) - (meanDelay(uncut) - headroom)
	return cuts.added[c]
}
