package player

import (
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/link"
)

// effectOf says in a few words the chief thing that an event does, and returns the players whose links it changes.
// A plan keeps only when settings change, so it says nothing if another event starts at the same instant.
func effectOf(p *plan.Plan, e plan.Event) (effect string, players []int) {
	for _, other := range p.Events {
		if other.Name != e.Name && (other.Random && other.At < e.At || slices.Contains(slices.Collect(other.Starts(e.At+1)), e.At)) {
			return "", nil
		}
	}
	at := link.Time(p.Warmup + e.At)
	var verbs []string
	for i, player := range p.Players {
		if !slices.ContainsFunc(player.LinkEvents, func(period plan.Period) bool { return period.From == at }) {
			continue
		}
		players = append(players, i)
		up, down := changeAt(player.Link.Up, at), changeAt(player.Link.Down, at)
		switch {
		case up == down && up != "":
			verbs = append(verbs, "link "+up)
		case up != "" && down == "":
			verbs = append(verbs, "uplink "+up)
		case up == "" && down != "":
			verbs = append(verbs, "downlink "+down)
		default:
			verbs = append(verbs, "link changes")
		}
	}
	if players != nil {
		whose := p.Players[players[0]].Name + "'s "
		if len(players) > 1 {
			whose = fmt.Sprintf("for %d players, the ", len(players))
		} else if host := p.Server.Host; host != nil && *host == players[0] {
			whose = "the host's "
		}
		if len(slices.Compact(verbs)) > 1 {
			return whose + "link changes", players
		}
		return whose + verbs[0], players
	}
	before := p.Server.ServerSettings
	for _, change := range p.Server.Changes {
		if change.At == at && change.TickTime > before.TickTime {
			return "the server's ticks take " + units.FormatTime(change.TickTime), nil
		}
		before = change.ServerSettings
	}
	return "", nil
}

// changeAt says how one direction of a link gets worse at an instant, or is empty if it has no such words.
func changeAt(s plan.Schedule, at link.Time) string {
	before, after := s.Base, s.Base
	for _, change := range s.Changes {
		if change.At < at {
			before = change.Config
		}
		if change.At <= at {
			after = change.Config
		}
	}
	switch {
	case after.MeanLoss() > before.MeanLoss():
		return "loses " + words.Trimmed(100*after.MeanLoss()) + "% of packets"
	case after.CrossTraffic > before.CrossTraffic:
		return "carries " + words.Trimmed(float64(after.CrossTraffic)/1e3) + " kbit/s of other traffic"
	case after.Delay > before.Delay:
		return "has a one-way delay of " + units.FormatTime(after.Delay)
	}
	return ""
}
