package replay

import (
	"context"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/replay/netlog"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// Bug is a classic mistake to make in a replay.
type Bug string

const (
	// VariableDT moves players by a frame's time, from half a tick to one and a half, in place of the fixed step.
	VariableDT = Bug(plan.VariableDT)
	// UnseededRandom draws random numbers from another seed than the match's.
	UnseededRandom = Bug(plan.UnseededRandom)
)

// Check refuses a name that is no Bug.
func (b Bug) Check() error {
	return spell.Check("bug", string(b), []string{string(VariableDT), string(UnseededRandom)})
}

// Options say how to verify. The zero value replays a built-in game faithfully.
type Options struct {
	// Games add to the built-in ones.
	Games []game.Definition
	// Bug, if set, is a mistake for the replay to make.
	Bug Bug
}

// Verdict is the result of a replay.
type Verdict struct {
	Log
	// Difference is nil if every tick gave the recorded state.
	Difference *Difference `json:"difference"`
	// Drift is set for a replay with a Bug.
	Drift *Drift `json:"drift,omitempty"`
	// Connections has the first thousand times that a player came or went, as the log's machine saw it.
	Connections []Connection `json:"connections,omitempty"`
}

// Connection is a change in who is connected. Everyone is at first, so a late joiner goes at tick 1.
type Connection struct {
	// From Tick on, Player is Connected or not.
	Tick      game.Tick `json:"tick"`
	Player    string    `json:"player"`
	Connected bool      `json:"connected"`
}

const mostConnections = 1000

// Drift is how far the players' focus entities stray from where they were recorded, in units.
// An entity counts while it exists in both.
type Drift struct {
	// Mean is over all ticks and players.
	Mean float64 `json:"mean"`
	// Max is the furthest, which Player first reached at Tick.
	Max    float64   `json:"max"`
	Player string    `json:"player,omitempty"`
	Tick   game.Tick `json:"tick,omitempty"`
	// Final is the furthest at the last tick.
	Final float64 `json:"final"`
	// Fields is the most values of the state, of any kind, that differ at one tick.
	Fields int `json:"fields"`
}

// Verify plays the log at a path again. It returns an error for a log that it
// refuses; one that is cut short is verified as far as it goes, if that is a tick or more.
func Verify(ctx context.Context, path string, options Options) (*Verdict, error) {
	p, err := netlog.Open(path, options.Games)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	v := new(Verdict)
	var wrong *buggyReplay
	if options.Bug != "" {
		wrong, err = newBuggyReplay(*p.Header, options.Bug)
		if err != nil {
			return nil, err
		}
		v.Drift = &wrong.drift
	}
	for {
		if err := p.Step(ctx); err != nil {
			return nil, err
		}
		if p.Entry == nil {
			v.Log = logOf(p)
			return v, nil
		}
		for _, c := range p.Entry.Connections {
			if len(v.Connections) < mostConnections {
				v.Connections = append(v.Connections, Connection{p.Entry.Number, p.Header.Players[c.Player], c.Connected})
			}
		}
		differing := p.Simulated
		if wrong != nil {
			differing, err = wrong.follow(p)
			if err != nil {
				return nil, p.Refuse(err)
			}
		}
		if differing != nil && v.Difference == nil {
			v.Difference = &Difference{Tick: p.Entry.Number}
			if p.Known {
				v.Difference.Field = stateField(p.World, p.Entry.Number, p.State, differing)
			}
		}
	}
}

// buggyReplay re-simulates a log with a Bug planted in it.
type buggyReplay struct {
	*netlog.Sim
	bug Bug
	// random is fixed, so that a lesson comes out the same each time.
	random       game.Rand
	drift        Drift
	sum, samples int64
}

func newBuggyReplay(h netlog.Header, bug Bug) (*buggyReplay, error) {
	if err := bug.Check(); err != nil {
		return nil, err
	}
	sim, err := netlog.NewSim(h)
	if err != nil {
		return nil, err
	}
	m := &buggyReplay{Sim: sim, bug: bug, random: game.NewRand(^h.Seed)}
	if bug == UnseededRandom {
		m.World.Reseed(m.random.Uint64())
	}
	return m, nil
}

// follow runs the playback's tick, and returns its own state if that is not the recorded one.
func (m *buggyReplay) follow(p *netlog.Playback) (*game.State, error) {
	if w := m.World; m.bug == VariableDT {
		w.MoveSpan = m.random.Duration(w.Span/2, w.Span*3/2)
	}
	if err := m.Run(&p.Entry.Tick); err != nil {
		return nil, err
	}
	if p.Known {
		m.measure(p)
	}
	if m.Hash() == p.Entry.Hash {
		return nil, nil
	}
	return m.State, nil
}

func (m *buggyReplay) measure(p *netlog.Playback) {
	d := &m.drift
	fields := 0
	for i, cell := range p.State.Cells() {
		if cell != m.State.Cells()[i] {
			fields++
		}
	}
	d.Final, d.Fields = 0, max(d.Fields, fields)
	for player, name := range p.Header.Players {
		recorded, replayed := p.World.Focus(p.State, player), m.World.Focus(m.State, player)
		if recorded.Generation&replayed.Generation&1 == 0 {
			continue
		}
		milliunits := m.World.Distance(player, recorded, replayed)
		m.sum, m.samples = m.sum+milliunits, m.samples+1
		units := float64(milliunits) / 1000
		d.Mean, d.Final = float64(m.sum/m.samples)/1000, max(d.Final, units)
		if units > d.Max {
			d.Max, d.Player, d.Tick = units, name, p.Entry.Number
		}
	}
}
