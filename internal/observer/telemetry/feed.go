package telemetry

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/judge"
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
}

// Feed passes the lines of all of a match's machines to an aligner. Players are machines 0 and up, and any
// later one is a server. Call Take for each line in order of time, and then the aligner's Finish.
type Feed struct {
	*align.Aligner
	config  FeedConfig
	clients []client
}

type client struct {
	key string
	// named is whether a line gave the key.
	named bool
	// authority is the first machine to have given the player's truth, and the only one that is believed. It is -1 before.
	authority int

	drawn     []judge.Point // nil before the first frame
	shows     []float64
	lastFrame link.Time
	// frameSpan follows the usual time from one frame to the next.
	frameSpan time.Duration
}

// NewFeed returns the feed of a match that is about to start. It takes at most align.MaxPlayers players.
func NewFeed(c FeedConfig) *Feed {
	f := &Feed{Aligner: align.New(c.Config), config: c}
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
	if line.Draw != nil {
		f.takeFrame(machine, at, line)
	}
	return nil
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
	believed := false
	for player := range f.clients {
		c := &f.clients[player]
		position, named := line.Truth.Of(c.key)
		if named && c.authority < 0 {
			c.authority = machine
		}
		if c.authority != machine {
			continue
		}
		believed = true
		if named && position == nil {
			f.Left(player, at)
			continue
		}
		if named && slices.Contains(line.Warped, Key(c.key)) {
			f.Warped(player, at)
		}
		if named {
			f.Moved(machine, player, at, judge.Vector(*position))
		}
		if input, _ := line.Inputs.Of(c.key); input != nil && named {
			f.Ran(player, int64(*input))
		}
	}
	switch {
	case !believed:
	case line.Tick != nil:
		f.Stamped(at, float64(*line.Tick), true)
	case line.T != nil:
		f.Stamped(at, *line.T, false)
	default:
		f.Stamped(at, time.Duration(at).Seconds(), false)
	}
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
