// Package links sets each link's settings beside what its packets met, for a run's page and for the proxy.
package links

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// maxLinkRows bounds a variant's rows on the page. results.json has every link.
const maxLinkRows = 32

// linkRow adds up the links that run the same way with the same settings.
type linkRow struct {
	result.Link
	froms, tos []string
}

// Table has the rows that are shown, and counts those that are not.
type Table struct {
	Rows    []linkRow
	Omitted int
}

// NewTable gives the links that are alike one row.
func NewTable(links []result.Link) Table {
	type kind struct {
		up, down bool
		result.Configured
	}
	var rows []linkRow
	index := map[kind]int{}
	for _, l := range links {
		k := kind{l.To == plan.Server || l.To == plan.Internet, l.From == plan.Server || l.From == plan.Internet, l.Configured}
		if _, ok := index[k]; !ok {
			index[k] = len(rows)
			rows = append(rows, linkRow{Link: result.Link{Configured: l.Configured}})
		}
		rows[index[k]].add(l)
	}
	shown := min(len(rows), maxLinkRows)
	return Table{rows[:shown], len(rows) - shown}
}

func (r *linkRow) add(l result.Link) {
	if !slices.Contains(r.froms, l.From) {
		r.froms = append(r.froms, l.From)
	}
	if !slices.Contains(r.tos, l.To) {
		r.tos = append(r.tos, l.To)
	}
	r.Sent += l.Sent
	r.Duplicated += l.Duplicated
	r.Delivered += l.Delivered
	r.Lost += l.Lost
	r.Overflowed += l.Overflowed
	r.Reordered += l.Reordered
	// Percentiles cannot be merged, so a row keeps the mean and the extremes.
	switch sum, d := &r.DelayMS, l.DelayMS; {
	case sum.N == 0:
		*sum = result.Spread{N: d.N, Mean: d.Mean, Min: d.Min, Max: d.Max}
	case d.N > 0:
		sum.N += d.N
		sum.Mean += (d.Mean - sum.Mean) * float64(d.N) / float64(sum.N)
		sum.Min, sum.Max = min(sum.Min, d.Min), max(sum.Max, d.Max)
	}
}

// Ends names the machines, or counts them if there are several.
func (r linkRow) Ends() string {
	end := func(names []string) string {
		if len(names) == 1 {
			return names[0]
		}
		return words.Counted(len(names), "player")
	}
	return end(r.froms) + " → " + end(r.tos)
}

// pair is a setting beside what the packets met.
type pair struct{ Set, Measured string }

// Pairs are in the order of the page's columns.
func (r linkRow) Pairs() []pair {
	c, d := r.Configured, r.DelayMS
	delay := pair{words.Trimmed(c.DelayMS), words.Absent}
	jitter := pair{"0", words.Absent}
	if d.N > 0 {
		delay.Measured, jitter.Measured = words.Decimal(d.Mean, 1), words.Decimal(d.Min, 1)+"–"+words.Decimal(d.Max, 1)
	}
	if c.JitterMS > 0 {
		jitter.Set = words.Trimmed(c.JitterMS) + " " + c.JitterShape
	} else if c.JitterShape == "trace" {
		delay.Set, jitter.Set = words.Decimal(c.DelayMS, 1), "trace"
	}
	loss := pair{words.Trimmed(c.LossPct), words.Percent(r.Lost, r.Sent, 2)}
	if c.BurstMS > 0 {
		loss.Set += fmt.Sprintf(" in %s ms bursts", words.Trimmed(c.BurstMS))
	} else if c.LossModel != "" {
		loss.Set = words.Decimal(c.LossPct, 2) + " by " + c.LossModel
	}
	order := pair{"allowed", words.Percent(r.Reordered, r.Delivered, 2)}
	if c.Ordered {
		order.Set = "never"
	} else if c.ReorderPct > 0 {
		order.Set = fmt.Sprintf("%s undelayed, gap %d", words.Trimmed(c.ReorderPct), max(1, c.ReorderGap))
	}
	limit := pair{"none", words.Percent(r.Overflowed, r.Sent+r.Duplicated, 2)}
	room := words.Trimmed(float64(c.QueueBytes)/1000) + " kB"
	if c.LimitPackets > 0 {
		room = words.Counted(c.LimitPackets, "packet")
		limit.Set = room
	}
	if c.RateTraced {
		limit.Set = fmt.Sprintf("trace of %s kbit/s, %s", words.Decimal(c.RateKbps, 0), room)
	} else if c.RateKbps > 0 {
		limit.Set = fmt.Sprintf("%s kbit/s, %s", words.Trimmed(c.RateKbps), room)
	}
	if c.CrossTrafficKbps > 0 {
		limit.Set += fmt.Sprintf(", %s kbit/s of others", words.Trimmed(c.CrossTrafficKbps))
	}
	return []pair{delay, jitter, loss, {words.Trimmed(c.DuplicatePct), words.Percent(r.Duplicated, r.Sent, 2)}, order, limit}
}

// Lines is the page's table of links for a terminal: each link has a row as set, and under it a row as measured.
func Lines(links []result.Link) []string {
	s := table.Table{Headings: table.TextHeadings("link", "", "packets", "delay ms", "jitter, range ms", "loss %", "duplicated %", "reordered %", "rate, dropped %")}
	table := NewTable(links)
	for _, row := range table.Rows {
		set, measured := []string{row.Ends(), "set", ""}, []string{"", "measured", fmt.Sprint(row.Sent)}
		for _, p := range row.Pairs() {
			set, measured = append(set, p.Set), append(measured, p.Measured)
		}
		s.Add(set...)
		s.Add(measured...)
	}
	lines := s.Lines()
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	if table.Omitted > 0 {
		lines = append(lines, fmt.Sprintf("%s more; --json has them all.", words.Counted(table.Omitted, "link")))
	}
	return lines
}
