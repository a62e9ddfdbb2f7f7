package web

import (
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

const (
	// maxCrowd bounds the bodies drawn besides the players.
	maxCrowd = 300
	// maxDrawn bounds the packets and corrections in one view. All packets are counted.
	maxDrawn = 96
	// lossShown is how long a lost packet stays in view.
	lossShown = 400 * time.Millisecond
	// leastShown is the time over which a quicker flight is drawn. It could otherwise fall between two frames.
	leastShown = 4 * frameSpan
)

// A liveMatch is one variant's match, as one player sees it.
type liveMatch struct {
	variant plan.Variant
	you     int
	match   *engine.Match
	scene   *scene.Scene
	// object names what the game tracks besides its players, such as a ball, if anything.
	object string
	player personOrBot
	meter  meter
	now    time.Duration

	drawn, authority []int32
	corrections      [][4]int32
	marks            [][]int32
	// packets are that player's, until their flight or their loss has been shown.
	packets []tap.Packet
	desync  game.Tick
	failure error
}

// A view is a liveMatch at one frame.
type view struct {
	// Drawn is a frame of the scene, and Authority the players' and objects' part of one, in the authority's newest state.
	Drawn     []int32 `json:"drawn"`
	Authority []int32 `json:"authority"`
	// Corrections are those since the last view, each from x, y to x, y.
	Corrections [][4]int32 `json:"corrections,omitempty"`
	// Marks are those since the last view, as the scene writes them.
	Marks   [][]int32 `json:"marks,omitempty"`
	Packets []packet  `json:"packets,omitempty"`
	Figures *figures  `json:"figures,omitempty"`
	// Desync is the first tick at which peers differed, or 0.
	Desync  game.Tick `json:"desync"`
	Failure string    `json:"failure"`
}

type packet struct {
	Up   bool `json:"up,omitempty"`
	Lost bool `json:"lost,omitempty"`
	// Along runs from 0 to 1 over the packet's flight, or over the showing of its loss.
	Along float64 `json:"along"`
}

func newLiveMatch(p *plan.Plan, v plan.Variant, you int) *liveMatch {
	s := &liveMatch{variant: v, you: you, meter: meter{you: you}, scene: &scene.Scene{Bodies: []scene.Body{}}}
	defer func() {
		if cause := recover(); cause != nil {
			s.failure = fmt.Errorf("variant %q: panic: %v", v.Name, cause)
		}
	}()
	rules := p.Game.New(p.Setup(v))
	s.scene = scene.New(rules, len(p.Players), maxCrowd)
	s.object = objectName(rules)
	s.player = personOrBot{rules: rules, you: you, newBot: func(start *game.State) game.Bot {
		if script := p.Players[you].Script; len(script) > 0 {
			at := s.scene.Append(nil, start)[you*scene.Stride:]
			return script.Bot(rules.(game.Scriptable), you, float64(at[1])*s.scene.Step, float64(at[2])*s.scene.Step)
		}
		return rules.Bot(you, new(game.NewRand(p.Seed)))
	}}
	hooks := engine.Hooks{
		Hands: map[string]game.Bot{p.Players[you].Name: &s.player},
		Watch: s.meter.watch,
		Tap:   tap.Tap{Drew: s.drew, Corrected: s.corrected, Marked: s.marked, Confirmed: s.confirmed, Sent: s.sent, Desynced: s.desynced},
	}
	s.match, s.failure = engine.New(p, v.Name, p.Seed, hooks)
	return s
}

func objectName(rules game.Game) string {
	tracker, ok := rules.(game.Tracker)
	if !ok || len(tracker.Objects()) == 0 {
		return ""
	}
	if objects := tracker.Objects(); len(objects) == 1 {
		return rules.Schema().Tables[objects[0].Table].Name
	}
	return "object"
}

func (s *liveMatch) drew(viewer int, _ link.Time, state func() *game.State) {
	if viewer == s.you {
		s.drawn = s.scene.Append(s.drawn[:0], state())
	}
}

func (s *liveMatch) corrected(player int, _ link.Time, from, to tap.Point) {
	if steps := s.scene.Steps; player == s.you && len(s.corrections) < maxDrawn {
		s.corrections = append(s.corrections, [4]int32{steps(from.X), steps(from.Y), steps(to.X), steps(to.Y)})
	}
}

func (s *liveMatch) marked(m tap.Mark) {
	if m.Player == s.you && len(s.marks) < maxCrowd {
		s.marks = append(s.marks, s.scene.AppendMark(nil, m))
	}
}

func (s *liveMatch) confirmed(_ game.Tick, at link.Time, state *game.State) {
	s.authority = s.scene.Append(s.authority[:0], state)[:s.scene.Judged()*scene.Stride]
	s.meter.ticks.add(time.Duration(at), 1)
}

func (s *liveMatch) sent(p tap.Packet) {
	if p.From != s.you && p.To != s.you {
		return
	}
	s.meter.kilobits.add(time.Duration(p.At), float64(p.Bytes)*8/1000)
	s.packets = append(s.packets, p)
	if p.Fate.Copy == link.CopyArrives {
		p.Fate = link.Fate{Arrival: p.Fate.CopyArrival}
		s.packets = append(s.packets, p)
	}
}

func (s *liveMatch) desynced(tick game.Tick) { s.desync = tick }

// gone is when a packet leaves the view.
func gone(p tap.Packet) link.Time {
	if p.Fate.Drop != link.NotDropped {
		return p.At.Add(lossShown)
	}
	return max(p.Fate.Arrival, p.At.Add(leastShown))
}

func (s *liveMatch) advance(to time.Duration) {
	if s.failure == nil {
		s.failure = s.match.Advance(to)
		confirmed, judged := s.match.JudgedShots(s.you)
		s.meter.countShots(to, confirmed, judged)
	}
	s.meter.countFlights(s.packets, s.now, to)
	s.now = to
	s.packets = slices.DeleteFunc(s.packets, func(p tap.Packet) bool { return gone(p) < link.Time(to) })
}

func (s *liveMatch) setLinks(p *plan.Plan) {
	if s.failure == nil {
		s.failure = s.match.SetLinks(p)
	}
}

// view is valid until the match advances.
func (s *liveMatch) view(now time.Duration, withFigures bool) view {
	v := view{Drawn: s.drawn, Authority: s.authority, Corrections: s.corrections, Desync: s.desync}
	s.corrections = s.corrections[:0]
	v.Marks, s.marks = s.marks, nil
	every := len(s.packets)/maxDrawn + 1
	for i, p := range s.packets {
		lost := p.Fate.Drop != link.NotDropped
		if i%every == 0 {
			v.Packets = append(v.Packets, packet{p.From == s.you, lost, hundredths(float64(link.Time(now)-p.At) / float64(gone(p)-p.At))})
		}
	}
	if withFigures {
		v.Figures = s.figures(now)
	}
	if s.failure != nil {
		v.Failure = s.failure.Error()
	}
	return v
}
