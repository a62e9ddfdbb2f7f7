package proxy

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// setting is one direction of one player's link, as it was last set. A lane takes in a revision with its next packet.
type setting struct {
	plan.Schedule
	outageEnd time.Time
	revision  int
	revised   time.Time
}

func newSettings(players []plan.Player) (settings [][2]setting) {
	for _, p := range players {
		settings = append(settings, [2]setting{{Schedule: p.Link.Up}, {Schedule: p.Link.Down}})
	}
	return settings
}

// SetLinks gives players, by their index in the Config, other links from now on.
// Packets that are on their way keep their fates, and their places in a queue.
func (p *Proxy) SetLinks(links map[int]plan.Link) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	p.own.LinkChanges++
	for player, l := range links {
		for way, schedule := range [2]plan.Schedule{l.Up, l.Down} {
			s := &p.settings[player][way]
			s.Schedule, s.revised = schedule, now
			s.revision++
		}
	}
}

// CauseOutage makes players' links lose every packet from now on, for a span. It replaces any earlier outage of theirs, so a span of 0 ends one.
func (p *Proxy) CauseOutage(players []int, span time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if span > 0 {
		p.own.Outages++
	}
	for _, player := range players {
		for way := range p.settings[player] {
			s := &p.settings[player][way]
			s.outageEnd, s.revised = now.Add(span), now
			s.revision++
		}
	}
}

// InOutage reports whether an outage that CauseOutage began still lasts for a player.
func (p *Proxy) InOutage(player int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return time.Now().Before(p.settings[player][up].outageEnd)
}

// InForce returns a player's link as it is at this moment: as last set, under any event, but without an outage.
func (p *Proxy) InForce(player int) plan.Link {
	p.mu.Lock()
	defer p.mu.Unlock()
	var now link.Time // the links' clock stands until the first packet
	if !p.epoch.IsZero() {
		now = p.at(time.Now())
	}
	of := func(way int) plan.Schedule {
		return plan.Schedule{Base: startingAt(p.settings[player][way].Schedule, now)[0].Config}
	}
	return plan.Link{Up: of(up), Down: of(down)}
}

// revise brings a lane's link up to its setting.
func (p *Proxy) revise(l *lane) {
	s := l.setting
	l.revision = s.revision
	if err := l.direction.SetChanges(changesFrom(s.Schedule, max(0, p.at(s.revised)), p.at(s.outageEnd))...); err != nil {
		panic(err) // a plan's links are valid
	}
}

// changesFrom returns the changes that follow a schedule from an instant on, and lose every packet before outageEnd.
func changesFrom(s plan.Schedule, from, outageEnd link.Time) []link.Change {
	changes := startingAt(s, from)
	if outageEnd <= from {
		return changes
	}
	changes = slices.DeleteFunc(changes, func(c link.Change) bool { return c.At >= outageEnd })
	for i := range changes {
		changes[i].Config.Loss, changes[i].Config.Burst = 1, 0
	}
	return append(changes, startingAt(s, outageEnd)...)
}

// startingAt returns what a schedule has at an instant, and its later changes.
func startingAt(s plan.Schedule, at link.Time) []link.Change {
	changes := []link.Change{{At: at, Config: s.Base}}
	for _, c := range s.Changes {
		if c.At <= at {
			changes[0].Config = c.Config
		} else {
			changes = append(changes, c)
		}
	}
	return changes
}
