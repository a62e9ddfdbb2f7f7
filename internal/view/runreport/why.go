package runreport

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/headline"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// groupTable is empty unless there are groups to compare. Logs have none.
func groupTable(p *plan.Plan, r *result.Results) table.Table {
	const maxGroups = 16
	shown := headline.Groups.ShownFor(r)
	s := table.Table{
		ID: "groups", Title: "Groups", Headings: shown.Headings("variant", "group"),
		Intro: "What the players of each [[player]] table saw. The peak is the busiest second of any one of them.",
	}
	for _, v := range r.Variants {
		if len(v.Groups) < 2 || !v.KnowsPackets() {
			continue
		}
		if len(v.Groups) > maxGroups {
			s.Title = fmt.Sprintf("Groups: the first %d of %d", maxGroups, len(v.Groups))
		}
		for _, g := range v.Groups[:min(len(v.Groups), maxGroups)] {
			s.Add(shown.Over(p, groupSize(p, g.Name)).Cells(g.Metrics, v.Name, g.Name)...)
		}
	}
	return s
}

func groupSize(p *plan.Plan, group string) (players int) {
	for _, player := range p.Players {
		if player.Group == group {
			players++
		}
	}
	return players
}

// desyncTable has a row for each match whose peers disagreed.
func desyncTable(r *result.Results) table.Table {
	const maxDesyncs = 12
	s := table.Table{
		ID: "desync", Intro: "The peers' confirmed states differ from this point on, so there is no one true position to measure errors from.",
		Headings: slices.Concat(table.TextHeadings("variant"), []table.Heading{{Lower: "seed"}, {Lower: "tick"}},
			table.TextHeadings("entity", "field", "each peer's value"), []table.Heading{{Lower: "noticed at tick"}}),
	}
	matches := 0
	for _, v := range r.Variants {
		for _, m := range v.Matches {
			matches++
			d := m.Desync
			if d == nil {
				continue
			}
			var values []string
			for i, peer := range d.Peers {
				values = append(values, peer+" has "+d.Values[i])
			}
			noticed := "never"
			if d.NoticedTick > 0 {
				noticed = strconv.Itoa(d.NoticedTick)
			}
			seed, tick := fmt.Sprint(m.Seed), strconv.Itoa(d.Tick)
			if d.Input != nil { // netlab knows neither a program's ticks nor its checksums
				tick, noticed = fmt.Sprint("input ", *d.Input), words.Absent
			}
			if !v.KnowsPackets() {
				seed = words.Absent
			}
			s.Add(v.Name, seed, tick, d.Entity, d.Field, strings.Join(values, ", "), noticed)
		}
	}
	s.Title = fmt.Sprintf("Desync in %d of %d matches", len(s.Rows), matches)
	if matches == 1 {
		s.Title = "Desync"
	}
	if len(s.Rows) > maxDesyncs {
		s.Title, s.Rows = fmt.Sprintf("%s: the first %d", s.Title, maxDesyncs), s.Rows[:maxDesyncs]
	}
	return s
}

func stallTable(r *result.Results) table.Table {
	s := table.Table{
		ID: "stalls", Title: "Stalls",
		Intro:    "The ticks that peers could not run for want of an input, followed back to the link or machine where the wait began.",
		Headings: slices.Concat(table.TextHeadings("variant"), []table.Heading{{Unit: "ticks stalled"}}, table.TextHeadings("because of", "began at")),
	}
	for _, v := range r.Variants {
		var players, origins []share
		for _, stall := range v.Stalls {
			players = append(players, share{stall.WaitedFor, stall.SharePct})
		}
		for _, o := range v.StallOrigins {
			place := o.From + " to " + o.To
			if o.Machine != "" {
				place = o.Machine + "'s machine"
			}
			origins = append(origins, share{place, o.SharePct})
		}
		if len(players) > 0 {
			s.Add(v.Name, words.LookUp(v.Metrics, metric.All[metric.Stall].Name, 2)+"%", largestShares(players, 4), largestShares(origins, 1))
		}
	}
	return s
}

type share struct {
	name    string
	percent float64
}

// largestShares names the first few shares, and sums up the rest if there are several.
func largestShares(shares []share, named int) string {
	var parts []string
	var rest float64
	for i, s := range shares {
		if i < named || len(shares) == named+1 {
			parts = append(parts, s.name+" "+words.Decimal(s.percent, 1)+"%")
		} else {
			rest += s.percent
		}
	}
	if others := len(shares) - len(parts); others > 0 {
		parts = append(parts, words.Counted(others, "other")+" "+words.Decimal(rest, 1)+"%")
	}
	return strings.Join(parts, ", ")
}

func serverTable(r *result.Results) table.Table {
	s := table.Table{
		ID: "server", Title: "Server", Intro: "All that the server or relay sends and receives, over all players, with headers.",
		Headings: append(table.TextHeadings("variant"),
			table.Heading{Lower: "out", Unit: "kbit/s"}, table.Heading{Lower: "in", Unit: "kbit/s"},
			table.Heading{Lower: "out", Unit: "packets/s"}, table.Heading{Lower: "in", Unit: "packets/s"}),
	}
	for _, v := range r.Variants {
		if load := v.Server; load != nil {
			s.Add(v.Name, words.Decimal(load.OutKbps, 1), words.Decimal(load.InKbps, 1), words.Decimal(load.OutPPS, 0), words.Decimal(load.InPPS, 0))
		}
	}
	return s
}

// spikeTable lists one variant's spikes.
func spikeTable(p *plan.Plan, v result.Variant) table.Table {
	s := table.Table{Headings: slices.Concat(table.TextHeadings("spike"), []table.Heading{{Lower: "size"}, {Lower: "at"}}, table.TextHeadings("seen by"))}
	explained := slices.ContainsFunc(v.Spikes, func(s result.Spike) bool { return s.Cause != "" })
	if explained {
		s.Headings = append(s.Headings, table.TextHeadings("cause")...)
	}
	for _, spike := range v.Spikes {
		kind, size, at := words.Spike(p, spike)
		cells := []string{kind, size, at, spike.Player}
		if explained {
			cells = append(cells, cmp.Or(spike.Cause, "not known"))
		}
		s.Add(cells...)
	}
	return s
}

// WorstSpikes sums up a variant's spikes in a line, by the first of each kind.
func (v pageVariant) WorstSpikes() string {
	var worst []string
	for i, row := range v.SpikeTable.Rows {
		if i == 0 || v.Spikes[i].Kind != v.Spikes[i-1].Kind {
			worst = append(worst, row.Cells[0]+" "+row.Cells[1])
		}
	}
	return cmp.Or(strings.Join(worst, " · "), "none")
}
