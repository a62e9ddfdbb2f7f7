package telemetry

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/desync"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// FeedConfig is what a feed is built from.
type FeedConfig struct {
	align.Config
	// Keys has each player's key until a line gives another.
	Keys []string
	// FillHitches repeats the old picture through a long gap between two frames, for logs of machines that said nothing in a hitch.
	FillHitches bool
	// Drew, if set, gets each frame as the judge does. The points are valid during the call.
	Drew func(viewer int, at link.Time, drawn []judge.Point)
	// Marked, if set, gets each rollback.
	Marked func(tap.Mark)
}

// Feed passes the lines of all of a match's machines to an aligner. Players are machines 0 and up, and any
// later one is a server. Call Take for each line in order of time, and then Finish.
type Feed struct {
	*align.Aligner
	config  FeedConfig
	clients []client
	truths  *desync.Finder
}

type client struct {
	key string
	// named is whether a line gave the key.
	named bool
	// authority is the one machine whose truth of the player is believed, or -1. ran is the newest input that it has named.
	authority int
	ran       int64

	drawn     []judge.Point // nil before the first frame
	shows     []float64
	lastFrame link.Time
	// frameSpan follows the usual time from one frame to the next.
	frameSpan time.Duration
}

// NewFeed returns the feed of a match that is about to start. It takes at most align.MaxPlayers players.
func NewFeed(c FeedConfig) *Feed {
	f := &Feed{Aligner: align.New(c.Config), config: c, truths: desync.NewFinder(len(c.Keys), c.Roles == align.Hosted, c.Recorder.To)}
	for _, key := range c.Keys {
		f.clients = append(f.clients, client{key: key, authority: -1})
	}
	return f
}

// Take judges a machine's line, as of an instant. Its T only names that instant, for a line's Shows.
func (f *Feed) Take(machine int, at link.Time, line *Line) error {
	isClient := machine < len(f.clients)
	if isClient && line.Me != nil {
		if err := f.rename(machine, at, string(*line.Me)); err != nil {
			return err
		}
	}
	if line.Truth != nil {
		f.takeTruth(machine, at, line)
	}
	// A peer's confirmed tick is not its newest.
	if line.Tick != nil && (!isClient || line.Truth == nil || line.Draw != nil) {
		f.Ticked(min(machine, len(f.clients)), at, int64(*line.Tick))
	}
	if !isClient {
		return nil
	}
	if line.Draw != nil && f.config.FillHitches {
		f.fillHitch(machine, at)
	}
	if line.Press {
		f.Pressed(machine, at)
	}
	if line.Input != nil {
		f.Sampled(machine, at, int64(*line.Input))
	}
	if line.RolledBack != nil {
		f.rolledBack(machine, at, int64(*line.RolledBack))
	}
	if line.Draw != nil {
		f.takeFrame(machine, at, line)
	}
	return nil
}

// Finish judges whatever still waits, and records a desync if there was one.
func (f *Feed) Finish(now link.Time) {
	r := f.Recorder
	found, unchecked := f.truths.Finish()
	switch {
	case found != nil:
		r.Desync = found
	case unchecked == desync.SeveralTicks:
		r.Notes = append(r.Notes, `A desync could pass unseen, since an input lasts for several ticks. `+
			`Number an input for each tick, or in a log print "truth" on lines of its own, with its "tick".`)
	case unchecked == desync.NoInputs, unchecked == desync.OneMachine && f.Roles == align.Peers:
		r.Notes = append(r.Notes, `A desync could pass unseen. If each peer runs the whole game, have each print "truth" and "inputs" for all the players.`)
	}
	f.Aligner.Finish(now)
}

func (f *Feed) rolledBack(player int, at link.Time, ticks int64) {
	r := f.Recorder
	if !r.Players[player][metric.RollbackDepth].Watched { // a game may print the member only when it is above 0
		for i := range r.Players {
			r.Players[i][metric.RollbackDepth].Watched = true
		}
	}
	if ticks > 0 && r.Counts(at) {
		r.Record(metric.RollbackDepth, player, at, ticks)
	}
	if ticks > 0 && f.config.Marked != nil {
		f.config.Marked(tap.Mark{Kind: tap.RolledBack, Player: player, At: at, Value: int32(ticks)})
	}
}

func (f *Feed) rename(player int, at link.Time, key string) error {
	c := &f.clients[player]
	if c.named && c.key == key {
		return nil
	}
	for other := range f.clients {
		if o := &f.clients[other]; other != player && o.named && o.key == key {
			return fmt.Errorf(`"me" is %.40q, as it is for %s; give each client its own key`, key, f.config.Names[other])
		}
	}
	if c.key != key {
		f.Left(player, at)
	}
	c.key, c.named = key, true
	return nil
}

func (f *Feed) takeTruth(machine int, at link.Time, line *Line) {
	believed, isClient := false, machine < len(f.clients)
	for player := range f.clients {
		c := &f.clients[player]
		if _, named := line.Truth.Of(c.key); named {
			f.takeTruthOf(player, machine, truthOf(line, c.key, at))
		}
		believed = believed || c.authority == machine
	}
	if line.Tick != nil && isClient {
		f.TickedTruth(machine, at, int64(f.tickOfTruth(machine, line)))
	}
	switch {
	case !believed:
	case line.Tick != nil:
		f.Stamped(at, f.tickOfTruth(machine, line), true)
	case line.T != nil:
		f.Stamped(at, *line.T, false)
	default:
		f.Stamped(at, time.Duration(at).Seconds(), false)
	}
}

// takeTruthOf believes the first machine to give a player's truth. Among peers on one clock it believes the
// first to name each input, as the observer of the built-in peers does.
func (f *Feed) takeTruthOf(player, machine int, t desync.Truth) {
	c := &f.clients[player]
	f.truths.Take(min(machine, len(f.clients)), player, t)
	if t.Input != nil && machine < len(f.clients) {
		f.Confirms(machine, player, *t.Input)
	}
	if c.authority < 0 || f.Roles == align.Peers && !f.UnsureAuthorityClock && t.Input != nil && *t.Input > c.ran {
		c.authority = machine
	}
	if c.authority != machine {
		if machine < len(f.clients) {
			f.Shared(player)
		}
		return
	}
	if t.Input != nil {
		c.ran = max(c.ran, *t.Input)
	}
	if t.Left {
		f.Left(player, t.At)
		return
	}
	if t.Warped {
		f.Warped(player, t.At)
	}
	f.Moved(machine, player, t.At, t.Place)
	if t.Input != nil {
		f.Ran(player, *t.Input)
	}
}

// tickOfTruth returns the tick that a line's truth is of. Where a peer also draws, the line's tick is its newest,
// and it has confirmed the oldest tick that its picture shows of the others.
func (f *Feed) tickOfTruth(machine int, line *Line) float64 {
	tick := float64(*line.Tick)
	for other := 0; f.Roles == align.Peers && line.Draw != nil && other < len(f.clients); other++ {
		if shown, stated := line.Shows.Of(f.clients[other].key); stated && other != machine {
			tick = min(tick, math.Ceil(shown))
		}
	}
	return tick
}

// truthOf returns what a line says of a key that its truth names.
func truthOf(line *Line, key string, at link.Time) desync.Truth {
	position, _ := line.Truth.Of(key)
	input, _ := line.Inputs.Of(key)
	t := desync.Truth{
		At: at, Input: (*int64)(input), Tick: (*int64)(line.Tick), Draws: line.Draw != nil,
		Left: position == nil, Warped: slices.Contains(line.Warped, Key(key)),
	}
	if position != nil {
		t.Place = judge.Vector(*position)
	}
	return t
}

func (f *Feed) takeFrame(viewer int, at link.Time, line *Line) {
	c := &f.clients[viewer]
	if c.drawn == nil {
		c.drawn, c.shows = make([]judge.Point, len(f.clients)), make([]float64, len(f.clients))
	}
	for player := range f.clients {
		key := f.clients[player].key
		c.drawn[player], c.shows[player] = judge.Point{}, math.NaN()
		if position, _ := line.Draw.Of(key); position != nil {
			c.drawn[player] = judge.Point{Vector: judge.Vector(*position), Life: 1}
		}
		if moment, stated := line.Shows.Of(key); stated {
			c.shows[player] = moment
		}
	}
	f.show(viewer, at, false)
}

// fillHitch takes a gap of more than three usual frames for a hitch.
func (f *Feed) fillHitch(viewer int, at link.Time) {
	const shortestSpan = 5 * time.Millisecond // quicker frames are too uneven to tell by
	c := &f.clients[viewer]
	if c.drawn == nil {
		return
	}
	gap := at.Sub(c.lastFrame)
	if c.frameSpan == 0 {
		c.frameSpan = gap
	}
	span := max(c.frameSpan, shortestSpan)
	for gap > 3*span && at.Sub(c.lastFrame) > span*3/2 {
		f.Froze(viewer, c.lastFrame.Add(span))
	}
	c.frameSpan += (min(gap, 3*span) - c.frameSpan) / 16
}

// Froze takes a frame that a hitch prevented. The old picture stays on the screen.
func (f *Feed) Froze(viewer int, at link.Time) {
	if f.clients[viewer].drawn != nil {
		f.show(viewer, at, true)
	}
}

func (f *Feed) show(viewer int, at link.Time, repeated bool) {
	c := &f.clients[viewer]
	c.lastFrame = at
	f.Aligner.Drew(viewer, at, c.drawn, c.shows, repeated)
	if f.config.Drew != nil {
		f.config.Drew(viewer, at, c.drawn)
	}
}
