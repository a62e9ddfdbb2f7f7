package runreport

import (
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

const silenceFigure, dropsFigure, slowestJoin = "longest_silence_ms", "drops", "join_ms.max"

// worstOf returns the player whose figure is worst, and that figure, which is 0 if the variant lacks it.
func worstOf(v *result.Variant, figure string) (player result.Subject, value float64) {
	player, _ = verdict.WorstOff(v, figure)
	value, _ = player.Metrics.Get(figure)
	return player, value
}

// connectionTable has a row for each variant in which a player can be absent.
func connectionTable(r *result.Results) table.Table {
	s := table.Table{
		ID: "connections", Title: "Connections, for the worst player",
		Intro: "A join runs from dialling, at first or after a drop, to playing. No other figure covers the time in which a player was absent.",
		Headings: append(table.TextHeadings("variant"), []table.Heading{
			{Upper: "longest", Lower: "silence", Unit: "ms"}, {Lower: "drops", Unit: "a match"},
			{Upper: "slowest", Lower: "join", Unit: "ms"}, {Lower: "absent", Unit: "%"},
		}...),
	}
	for i, v := range r.Variants {
		cell := func(figure string, places int) string {
			player, _ := worstOf(&r.Variants[i], figure)
			return words.LookUp(player.Metrics, figure, places)
		}
		if _, can := v.Metrics.Get("absent_pct"); can {
			s.Add(v.Name, cell(silenceFigure, 0), cell(dropsFigure, 2), cell(slowestJoin, 0), cell("absent_pct", 1))
		}
	}
	return s
}

// connectionPoints says whom each timeout drops and for how long, which timeout would not, and how long a join takes.
func connectionPoints(r *result.Results) (points []string) {
	const mostDropping = 4
	var dropping, keeping []string
	var silent, joiner result.Subject
	var silence, join float64
	for i := range r.Variants {
		v := &r.Variants[i]
		drops, timesOut := v.Metrics.Get(dropsFigure)
		if drops > 0 {
			dropping = append(dropping, v.Name+" "+dropWords(v)+"."+warmUpWords(v))
			continue
		}
		if player, ms := worstOf(v, slowestJoin); ms > join {
			joiner, join = player, ms
		}
		// A drop makes a silence longer, so only a variant without one shows what the link did.
		if player, ms := worstOf(v, silenceFigure); timesOut {
			keeping = append(keeping, v.Name)
			if ms > silence {
				silent, silence = player, ms
			}
		}
	}
	if keeping != nil {
		points = append(points, fmt.Sprintf("%s nobody. The longest silence is %s's, of %s ms, and a timeout has to be above that.",
			doing(keeping, "drops", "drop"), silent.Name, words.Decimal(silence, 0)))
	}
	points = append(points, firstOf(dropping, mostDropping)...)
	if join > 0 {
		points = append(points, fmt.Sprintf("The slowest join is %s's, of %s ms.", joiner.Name, words.Decimal(join, 0)))
	}
	return points
}

func whoOf(names []string) string {
	if len(names) > 4 {
		return words.Counted(len(names), "player")
	}
	return words.Listed(names)
}

// dropWords says whom a variant drops, and how long they are out of the game.
func dropWords(v *result.Variant) string {
	var dropped []string
	var join float64
	for _, p := range v.Players {
		if drops, _ := p.Metrics.Get(dropsFigure); drops > 0 {
			ms, _ := p.Metrics.Get(slowestJoin)
			dropped, join = append(dropped, p.Name), max(join, ms)
		}
	}
	who := whoOf(dropped)
	i := slices.IndexFunc(v.Spikes, func(s result.Spike) bool { return s.Kind == tally.SpikeNames[tally.AbsenceSpike] })
	switch {
	case i < 0:
		return "drops " + who
	case join < v.Spikes[i].Value: // the longest absence ended in no join
		if len(dropped) == 1 && dropped[0] == v.Spikes[i].Player {
			return fmt.Sprintf("drops %s, who is out of the game for %s ms", who, words.Decimal(v.Spikes[i].Value, 0))
		}
		return fmt.Sprintf("drops %s, and %s is out of the game for %s ms", who, v.Spikes[i].Player, words.Decimal(v.Spikes[i].Value, 0))
	}
	return fmt.Sprintf("drops %s, back in the game up to %s ms after the drop", who, words.Decimal(join, 0))
}

// warmUpWords names those who were dropped before the measured time, since no silence in the table explains that.
func warmUpWords(v *result.Variant) string {
	var early []string
	for _, p := range v.Players {
		drops, _ := p.Metrics.Get(dropsFigure)
		absent, known := p.Metrics.Get("absent_pct")
		outAtStart := slices.ContainsFunc(v.Spikes, func(s result.Spike) bool {
			return s.Kind == tally.SpikeNames[tally.AbsenceSpike] && s.Player == p.Name && s.AtSeconds == 0
		})
		if drops > 0 && known && (absent == 0 || outAtStart) {
			early = append(early, p.Name)
		}
	}
	if early == nil {
		return ""
	}
	return " For " + whoOf(early) + " a drop comes in the warm-up, which the longest silence leaves out. " +
		"A timeout also has to outlast the wait for the match's first packet."
}
