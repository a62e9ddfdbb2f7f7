package telemetry

import (
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/lab/link"
)

// FeedConfig is what a feed is built from.
type FeedConfig struct {
	judge.CameraConfig
	// Names has each player's name, which is their key until a line gives another.
	Names []string
	// FillHitches repeats the old picture through a long gap between two frames, for logs of machines that said nothing in a hitch.
	FillHitches bool
	// Drew, if set, gets each frame as the judge does. The points are valid during the call.
	Drew func(viewer int, at link.Time, drawn []judge.Point)
}

// Feed passes the lines of all of a match's machines to the judge. Players are machines 0 and up, and any
// later one is a server. Call Take for each line in order of time, and then the camera's Finish.
type Feed struct {
	*judge.Camera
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
	lastFrame link.Time
	// frameSpan follows the usual time from one frame to the next.
	frameSpan time.Duration
}

// NewFeed returns the feed of a match that is about to start. It takes at most judge.MaxFilmed players.
func NewFeed(c FeedConfig) *Feed {
	f := &Feed{Camera: judge.NewCamera(c.CameraConfig), config: c}
	for _, name := range c.Names {
		f.clients = append(f.clients, client{key: name, authority: -1})
	}
	return f
}

// Take judges a machine's line, as of an instant. Its T is not read.
func (f *Feed) Take(machine int, at link.Time, line *Line) error {
	isClient := machine < len(f.clients)
	if isClient && line.Me != nil {
		if err := f.rename(machine, at, string(*line.Me)); err != nil {
			return err
		}
	}
	if line.Truth != nil || line.Inputs != nil {
		f.takeTruth(machine, at, line)
	}
	if !isClient {
		return nil
	}
	if line.Draw != nil && f.config.FillHitches {
		f.fillHitch(machine, at)
	}
	if line.Press {
		f.Pressed(machine, at, false)
	}
	if line.Input != nil {
		f.Sampled(machine, judge.Input(*line.Input))
	}
	if line.Draw != nil {
		f.takeFrame(machine, at, line.Draw)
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
	for player := range f.clients {
		c := &f.clients[player]
		position, named := line.Truth.Of(c.key)
		if named && c.authority < 0 {
			c.authority = machine
		}
		if c.authority != machine {
			continue
		}
		if named && position == nil {
			f.Left(player, at)
			continue
		}
		if named && slices.Contains(line.Warped, Key(c.key)) {
			f.Warped(player, at)
		}
		if named {
			f.Moved(player, at, judge.Vector(*position))
		}
		if input, _ := line.Inputs.Of(c.key); input != nil && named {
			f.Ran(player, judge.Input(*input))
		}
	}
}

func (f *Feed) takeFrame(viewer int, at link.Time, draw Keyed[Position]) {
	c := &f.clients[viewer]
	if c.drawn == nil {
		c.drawn = make([]judge.Point, len(f.clients))
	}
	for player := range f.clients {
		c.drawn[player] = judge.Point{}
		if position, _ := draw.Of(f.clients[player].key); position != nil {
			c.drawn[player] = judge.Point{Vector: judge.Vector(*position), Life: 1}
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
	f.Camera.Drew(viewer, at, c.drawn, repeated)
	if f.config.Drew != nil {
		f.config.Drew(viewer, at, c.drawn)
	}
}
