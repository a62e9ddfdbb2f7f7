package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// This file has the sheets that say whom and what a figure comes from.

var groupColumns = columns{
	newColumn("round", "trip", "ms", metric.RTT, "", 1),
	newColumn("input", "delay", "mean ms", metric.InputDelay, ".mean", 1),
	newColumn("remote", "delay", "mean ms", metric.RemoteDelay, ".mean", 1),
	timedColumn,
	newColumn("hits", "agreed", "%", metric.HitAgreement, "", 1).ifAny(),
	newColumn("hit behind", "cover", "mean ms", metric.BehindCover, ".mean", 1).ifAny(),
	newColumn("ticks", "stalled", "%", metric.Stall, "", 1).ifAny(),
	newColumn("", "rollbacks", "a minute", metric.RollbackDepth, ".n", 1).ifAny().asRate(),
	newColumn("rollback", "depth", "mean", metric.RollbackDepth, ".mean", 1).ifAny(),
	newColumn("up", "mean", "kbit/s", metric.UpKbps, "", 1),
	newColumn("down", "mean", "kbit/s", metric.DownKbps, "", 1),
	newColumn("down", "peak", "kbit/s", metric.DownPeakKbps, "", 1),
}

// groupSheet is empty unless there are groups to compare. Logs have none.
func groupSheet(p *plan.Plan, r *result.Results) sheet {
	const maxGroups = 16
	shown := groupColumns.shownFor(r)
	s := sheet{
		ID: "groups", Title: "Groups", Headings: shown.headings("variant", "group"),
		Intro: "What the players of each [[player]] table saw. The peak is the busiest second of any one of them.",
	}
	for _, v := range r.Variants {
		if len(v.Groups) < 2 || p.NoLinks {
			continue
		}
		if len(v.Groups) > maxGroups {
			s.Title = fmt.Sprintf("Groups: the first %d of %d", maxGroups, len(v.Groups))
		}
		for _, g := range v.Groups[:min(len(v.Groups), maxGroups)] {
			s.add(shown.over(p, groupSize(p, g.Name)).cells(g.Metrics, v.Name, g.Name)...)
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

// playerColumns adds to the headline what a mean hides: freezes, the age of the view and the worst delays.
func playerColumns(r *result.Results) columns {
	usual := slices.DeleteFunc(slices.Clone(headline), func(c column) bool { return c.needs != nil })
	return slices.Concat(usual, columns{
		frozenColumn,
		viewAgeColumn.ifAny(),
		newColumn("input", "delay", "max ms", metric.InputDelay, ".max", 0),
		newColumn("remote", "delay", "max ms", metric.RemoteDelay, ".max", 0),
	}).shownFor(r)
}

// desyncSheet has a row for each match whose peers disagreed.
func desyncSheet(r *result.Results) sheet {
	const maxDesyncs = 12
	s := sheet{
		ID: "desync", Intro: "The peers' confirmed states differ from this tick on, so there is no one true position to measure errors from.",
		Headings: slices.Concat(textHeadings("variant"), []heading{{Lower: "seed"}, {Lower: "tick"}},
			textHeadings("entity", "field", "each peer's value"), []heading{{Lower: "noticed at tick"}}),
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
			s.add(v.Name, fmt.Sprint(m.Seed), strconv.Itoa(d.Tick), d.Entity, d.Field, strings.Join(values, ", "), noticed)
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

func stallSheet(r *result.Results) sheet {
	s := sheet{
		ID: "stalls", Title: "Stalls",
		Intro:    "The ticks that peers could not run for want of an input, followed back to the link or machine where the wait began.",
		Headings: slices.Concat(textHeadings("variant"), []heading{{Unit: "ticks stalled"}}, textHeadings("because of", "began at")),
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
			s.add(v.Name, lookUp(v.Metrics, metric.All[metric.Stall].Name, 2)+"%", largestShares(players, 4), largestShares(origins, 1))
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
	var words []string
	var rest float64
	for i, s := range shares {
		if i < named || len(shares) == named+1 {
			words = append(words, s.name+" "+decimal(s.percent, 1)+"%")
		} else {
			rest += s.percent
		}
	}
	if others := len(shares) - len(words); others > 0 {
		words = append(words, counted(others, "other")+" "+decimal(rest, 1)+"%")
	}
	return strings.Join(words, ", ")
}

func serverSheet(r *result.Results) sheet {
	s := sheet{
		ID: "server", Title: "Server", Intro: "All that the server or relay sends and receives, over all players, with headers.",
		Headings: append(textHeadings("variant"),
			heading{Lower: "out", Unit: "kbit/s"}, heading{Lower: "in", Unit: "kbit/s"},
			heading{Lower: "out", Unit: "packets/s"}, heading{Lower: "in", Unit: "packets/s"}),
	}
	for _, v := range r.Variants {
		if load := v.Server; load != nil {
			s.add(v.Name, decimal(load.OutKbps, 1), decimal(load.InKbps, 1), decimal(load.OutPPS, 0), decimal(load.InPPS, 0))
		}
	}
	return s
}

// spikeKinds has the name and unit of each kind of spike.
var spikeKinds = map[string][2]string{
	"input_delay_ms":  {"input delay", "ms"},
	"remote_delay_ms": {"remote delay", "ms"},
	"correction":      {"correction", "units"},
	"freeze_ms":       {"freeze", "ms"},
}

// spikeSheet lists one variant's spikes.
func spikeSheet(p *plan.Plan, v result.Variant) sheet {
	s := sheet{Headings: slices.Concat(textHeadings("spike"), []heading{{Lower: "size"}, {Lower: "at"}}, textHeadings("seen by"))}
	explained := slices.ContainsFunc(v.Spikes, func(s result.Spike) bool { return s.Cause != "" })
	if explained {
		s.Headings = append(s.Headings, textHeadings("cause")...)
	}
	for _, spike := range v.Spikes {
		kind, at := spikeKinds[spike.Kind], strconv.FormatFloat(spike.AtSeconds, 'f', 2, 64)+" s"
		if p.Seeds > 1 {
			at += fmt.Sprint(", seed ", spike.Seed)
		}
		cells := []string{kind[0], decimal(spike.Value, 1) + " " + kind[1], at, spike.Player}
		if explained {
			cells = append(cells, cmp.Or(spike.Cause, "not known"))
		}
		s.add(cells...)
	}
	return s
}

// WorstSpikes sums up a variant's spikes in a line, by the first of each kind.
func (v pageVariant) WorstSpikes() string {
	var worst []string
	for i, row := range v.SpikeSheet.Rows {
		if i == 0 || v.Spikes[i].Kind != v.Spikes[i-1].Kind {
			worst = append(worst, row.Cells[0]+" "+row.Cells[1])
		}
	}
	return cmp.Or(strings.Join(worst, " · "), "none")
}
