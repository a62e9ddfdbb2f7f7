package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// maxLinkRows bounds a variant's rows on the page. results.json has every link.
const maxLinkRows = 32

// linkRow adds up the links that run the same way with the same settings.
type linkRow struct {
	result.Link
	froms, tos []string
}

type linkTable struct {
	Rows    []linkRow
	Omitted int
}

func newLinkTable(links []result.Link) linkTable {
	type kind struct {
		up, down bool
		result.Configured
	}
	var rows []linkRow
	index := map[kind]int{}
	for _, l := range links {
		k := kind{l.To == plan.Server, l.From == plan.Server, l.Configured}
		if _, ok := index[k]; !ok {
			index[k] = len(rows)
			rows = append(rows, linkRow{Link: result.Link{Configured: l.Configured}})
		}
		rows[index[k]].add(l)
	}
	shown := min(len(rows), maxLinkRows)
	return linkTable{rows[:shown], len(rows) - shown}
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
		return counted(len(names), "player")
	}
	return end(r.froms) + " → " + end(r.tos)
}

// pair is a setting beside what the packets met.
type pair struct{ Set, Measured string }

// Pairs are in the order of the page's columns.
func (r linkRow) Pairs() []pair {
	c, d := r.Configured, r.DelayMS
	delay := pair{trimmed(c.DelayMS), absent}
	jitter := pair{"0", absent}
	if d.N > 0 {
		delay.Measured, jitter.Measured = decimal(d.Mean, 1), decimal(d.Min, 1)+"–"+decimal(d.Max, 1)
	}
	if c.JitterMS > 0 {
		jitter.Set = trimmed(c.JitterMS) + " " + c.JitterShape
	} else if c.JitterShape == "trace" {
		delay.Set, jitter.Set = decimal(c.DelayMS, 1), "trace"
	}
	loss := pair{trimmed(c.LossPct), percent(r.Lost, r.Sent)}
	if c.BurstMS > 0 {
		loss.Set += fmt.Sprintf(" in %s ms bursts", trimmed(c.BurstMS))
	} else if c.LossModel != "" {
		loss.Set = decimal(c.LossPct, 2) + " by " + c.LossModel
	}
	order := pair{"allowed", percent(r.Reordered, r.Delivered)}
	if c.Ordered {
		order.Set = "never"
	} else if c.ReorderPct > 0 {
		order.Set = fmt.Sprintf("%s undelayed, gap %d", trimmed(c.ReorderPct), max(1, c.ReorderGap))
	}
	limit := pair{"none", percent(r.Overflowed, r.Sent+r.Duplicated)}
	room := trimmed(float64(c.QueueBytes)/1000) + " kB"
	if c.LimitPackets > 0 {
		room = counted(c.LimitPackets, "packet")
		limit.Set = room
	}
	if c.RateTraced {
		limit.Set = fmt.Sprintf("trace of %s kbit/s, %s", decimal(c.RateKbps, 0), room)
	} else if c.RateKbps > 0 {
		limit.Set = fmt.Sprintf("%s kbit/s, %s", trimmed(c.RateKbps), room)
	}
	return []pair{delay, jitter, loss, {trimmed(c.DuplicatePct), percent(r.Duplicated, r.Sent)}, order, limit}
}

func percent(part, whole int64) string {
	if whole == 0 {
		return absent
	}
	return decimal(100*float64(part)/float64(whole), 2)
}

// LinkLines is the page's table of links for a terminal: a row as set, and under it one as measured.
func LinkLines(links []result.Link) []string {
	s := sheet{Headings: textHeadings("link", "", "packets", "delay ms", "jitter, range ms", "loss %", "duplicated %", "reordered %", "rate, dropped %")}
	table := newLinkTable(links)
	for _, row := range table.Rows {
		set, measured := []string{row.Ends(), "set", ""}, []string{"", "measured", fmt.Sprint(row.Sent)}
		for _, p := range row.Pairs() {
			set, measured = append(set, p.Set), append(measured, p.Measured)
		}
		s.add(set...)
		s.add(measured...)
	}
	lines := s.lines()
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	if table.Omitted > 0 {
		lines = append(lines, fmt.Sprintf("%s more; --json has them all.", counted(table.Omitted, "link")))
	}
	return lines
}
