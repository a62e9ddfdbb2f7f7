package world

import (
	"time"

	"github.com/netlab/netlab/lab/game"
)

// Past keeps a server's latest states, so that it can judge a shot by what the shooter saw.
type Past struct {
	world *World
	reach Moment
	// states is a ring by tick. It is empty if the game has no shots.
	states  []*game.State
	rewound *game.State
}

// NewPast returns a past that reaches back by maxRewind.
func (w *World) NewPast(maxRewind time.Duration) *Past {
	p := &Past{world: w, reach: w.Moment(maxRewind)}
	if w.hitter != nil {
		p.states, p.rewound = make([]*game.State, p.reach.Tick()+2), w.NewState()
	}
	return p
}

// Limit returns the view that a move of a tick is judged by: no older than the
// reach allows, and no newer than the state before the tick.
func (p *Past) Limit(view Moment, tick game.Tick) Moment {
	return min(MomentOf(tick-1), max(view, MomentOf(tick)-p.reach, 0))
}

func (p *Past) at(tick game.Tick) **game.State { return &p.states[int(tick)%len(p.states)] }

// Keep takes the state after a tick.
func (p *Past) Keep(tick game.Tick, s *game.State) {
	kept := p.at(tick)
	if *kept == nil {
		*kept = p.world.NewState()
	}
	Copy(*kept, s)
}

// Rewind returns the world as a move's player saw it, with their own rows as they are now.
func (p *Past) Rewind(now *game.State, m *Move) *game.State {
	tick := m.View.Tick()
	p.world.Blend(p.rewound, *p.at(tick), *p.at(tick + 1), m.View.Between(tick, tick+1))
	p.world.CopyOwned(p.rewound, now, m.Player)
	return p.rewound
}

// Shoots reports whether an input can hit anything.
func (w *World) Shoots(in game.Input) bool {
	return w.hitter != nil && w.Fires(in) && (w.shooter == nil || w.shooter.Shoots(in))
}

// Hits appends what an input that Shoots would hit in a state.
func (w *World) Hits(s *game.State, player int, number InputNumber, in game.Input, hits []game.Hit) []game.Hit {
	first := len(hits)
	hits = w.hitter.Hits(s, w.asMove(player, number, in), hits)
	for i := range hits[first:] {
		hits[first+i].Player = player
	}
	return hits
}

// Trace returns the way that an input which Shoots would send its shot, or zeros if the game does not say.
func (w *World) Trace(s *game.State, player int, number InputNumber, in game.Input) (dx, dy float64) {
	if tracer, ok := w.Game.(game.Tracer); ok {
		return tracer.Trace(s, w.asMove(player, number, in))
	}
	return 0, 0
}

// judge adds a move's hits to its tick. They are found in the state that the shooter saw, and count if the target still exists.
func (w *World) judge(t *Tick, m *Move, seen, now *game.State) {
	first := len(t.hits)
	t.hits = w.Hits(seen, m.Player, m.Number, m.Input, t.hits)
	kept := t.hits[:first]
	for _, hit := range t.hits[first:] {
		table := &w.Tables[hit.Table]
		if cell := table.Start + hit.Row*table.Stride; now.Alive(hit.Table, hit.Row) && seen.Cells()[cell] == now.Cells()[cell] {
			kept = append(kept, hit)
		}
	}
	t.hits, m.Hits = kept, kept[first:]
}

// Place returns where a state has an entity of a table with a position, in units.
func (w *World) Place(s *game.State, table, row int) (x, y float64) {
	f := w.locate(table, row)
	p := f.in(s.Cells())
	return float64(p.X) * f.unit, float64(p.Y) * f.unit
}
