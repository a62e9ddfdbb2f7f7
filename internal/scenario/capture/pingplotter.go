package capture

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/scenario/sheet"
)

var (
	pingPlotterHosts   = regexp.MustCompile(`(?m)^"?Host Information"?[,;\s]*\n"?\d+"? *([,;\t])`)
	pingPlotterSamples = regexp.MustCompile(`(?m)^"?Sample Information`)
)

// plot is PingPlotter's export: a list of hops, then rows of a time and a round trip for each hop.
type plot struct {
	text      string
	separator rune
}

// walk returns the routes, and visits each row of samples with the route above it.
func (p plot) walk(visit func(*route, sheet.Row) error) (all routes, err error) {
	section := ""
	err = sheet.EachRow(p.text, p.separator, func(r sheet.Row) error {
		switch first := r.Cell(0); {
		case len(r.Cells) == 0:
		case first == "Host Information" || first == "Sample Information":
			section = first
		case section == "Host Information":
			number, err := strconv.Atoi(first)
			if err != nil {
				return fmt.Errorf("%s is not a hop's number: export the file again", excerpt(first))
			}
			all.add("", hop{number: number, name: strings.TrimSpace(r.Cell(1) + " " + r.Cell(2))})
		case len(all) > 0:
			current := &all[len(all)-1]
			if r.Width <= len(current.hops) || len(r.Cells) > len(current.hops)+1 {
				return fmt.Errorf("it is not a time and a sample for each of %d hops: remove it, or export the file again", len(current.hops))
			}
			return visit(current, r)
		}
		return nil
	})
	return all, err
}

func (c *Capture) readPingPlotter(text string, o Options) error {
	start := pingPlotterHosts.FindStringSubmatch(text)
	if start == nil {
		return fmt.Errorf("PingPlotter's export of samples starts with Host Information, and this starts %s", excerpt(text))
	}
	p := plot{text, rune(start[1][0])}
	all, err := p.walk(func(r *route, samples sheet.Row) error {
		for i := range r.hops {
			_, answered := p.sample(samples.Cell(i + 1))
			r.hops[i].answers = r.hops[i].answers || answered
		}
		return nil
	})
	if err != nil {
		return err
	}
	chosen, err := c.chooseHop(all, o.Host)
	if err != nil {
		return err
	}
	var unsampled, undated int
	var dates calendar
	_, err = p.walk(func(r *route, samples sheet.Row) (err error) {
		i := slices.IndexFunc(r.hops, func(h hop) bool { return h.number == chosen.number && h.name == chosen.name })
		if i < 0 {
			return nil
		}
		cell := samples.Cell(i + 1)
		ms, answered := p.sample(cell)
		if cell != "*" && !answered {
			unsampled++
			return nil
		}
		c.Probes, err = padded(c.Probes, len(c.Probes)+1)
		if err != nil {
			return err
		}
		probe := &c.Probes[len(c.Probes)-1]
		probe.Sent = dates.stamp(samples.Cell(0))
		if probe.Sent == unstamped {
			undated++
		}
		if cell == "*" {
			return nil
		}
		probe.Loss = Answered
		probe.RTT, err = roundTrip(ms, time.Millisecond)
		return err
	})
	if err != nil {
		return err
	}
	if unsampled > 0 {
		c.warn("Samples that are neither a round trip nor the * of a loss are left out: %d.", unsampled)
	}
	if undated > 0 && o.Interval == 0 {
		c.warn("Times that netlab cannot read as a date and a time of day are not used: %d.", undated)
	}
	return c.schedule(o.Interval)
}

func (plot) sample(cell string) (ms float64, answered bool) {
	n, ok := sheet.ParseNumber(cell)
	return n.Value, ok && n.Unit == 0
}
