package film

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

const (
	// lead is how long before a clip its packets and corrections are kept, which its first picture still shows.
	lead = 700 * time.Millisecond
	// maxPacketRate is the packets kept for each second of a track.
	maxPacketRate = 1000
	// maxGhosts is the most players who all get a ghost. In a larger crowd only the viewer does.
	maxGhosts = 16
)

// Camera films the clips of one match.
type Camera struct {
	// scene is nil for a program, whose positions are kept as they come.
	scene *scene.Scene
	// patience is how long the judge may take to give a frame's true positions.
	patience  time.Duration
	takes     []Take
	byMachine [][]*openTrack
	row       []int32 // scratch
}

// openTrack is a track that is still being filmed.
type openTrack struct {
	Track
	from, to link.Time
	// firstFrame is early enough to catch the frame that is on the screen at from.
	firstFrame link.Time
	// firstWanted is early enough for the observer to catch up before the lead starts.
	firstWanted link.Time
	packetRoom  int
	// judged is whether the true positions are known for a frame after the end, and so for every frame in the clip.
	judged bool
}

// NewCamera returns a camera for clips that are all of the match's seed.
func NewCamera(p *plan.Plan, v plan.Variant, clips []Clip) *Camera {
	c := &Camera{scene: SceneOf(p, v), patience: tally.Patience, byMachine: make([][]*openTrack, len(p.Players)+1)}
	if c.scene == nil {
		c.patience = align.Lag + time.Second
	}
	for _, clip := range clips {
		var take Take
		for _, viewer := range clip.Viewers {
			s := &openTrack{from: link.Time(p.Warmup + clip.From), to: link.Time(p.Warmup + clip.To)}
			s.firstFrame = frameBefore(p.Players[viewer], s.from)
			s.firstWanted = frameBefore(p.Players[viewer], s.from.Add(-lead))
			s.packetRoom = int((clip.To - clip.From + lead).Seconds() * maxPacketRate)
			for _, body := range ghostsOf(c.scene, viewer, len(p.Players)) {
				s.Ghosts.Add(int32(body))
			}
			c.byMachine[viewer], take = append(c.byMachine[viewer], s), append(take, &s.Track)
		}
		c.takes = append(c.takes, take)
	}
	return c
}

// frameBefore returns a time early enough to catch the frame that is on the screen at an instant, even in a hitch.
func frameBefore(p plan.Player, at link.Time) link.Time {
	twoFrames := 2 * time.Second / time.Duration(p.FrameRate)
	at = at.Add(-twoFrames)
	for _, hitch := range slices.Backward(p.Hitches) {
		if hitch.From < at.Add(twoFrames) && at < hitch.To {
			at = hitch.From.Add(-twoFrames)
		}
	}
	return at
}

// ghostsOf returns the bodies whose true positions are kept. A program has no scene yet.
func ghostsOf(s *scene.Scene, viewer, players int) (bodies []int) {
	judged := players
	if s != nil {
		judged = s.Judged()
	}
	for body := range judged {
		if players <= maxGhosts || body == viewer || body >= players {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

// Tap returns what the match must tell the camera.
func (c *Camera) Tap() tap.Tap {
	return tap.Tap{
		Wants: c.wants, Drew: c.drew, DrewPoints: c.drewPoints, Judged: c.judged,
		JudgedObject: c.judgedObject, Corrected: c.corrected, Marked: c.marked, Sent: c.sent,
	}
}

// Done reports whether the match can stop at an instant. It waits for a frame's true positions as long as the judge may.
// It closes each track that is done, so that a clip is the same however long the match plays on for others.
func (c *Camera) Done(now link.Time) bool {
	done := func(s *openTrack) bool { return s.judged || now > s.to.Add(c.patience) }
	open := 0
	for machine, tracks := range c.byMachine {
		c.byMachine[machine] = slices.DeleteFunc(tracks, done)
		open += len(c.byMachine[machine])
	}
	return open == 0
}

// Takes returns what was filmed of each clip.
func (c *Camera) Takes() []Take { return c.takes }

func (s *openTrack) time(at link.Time) int32 { return Micros(at.Sub(s.from)) }

func (s *openTrack) leadsTo(at link.Time) bool { return s.from.Add(-lead) <= at && at <= s.to }

func (c *Camera) wants(viewer int, at link.Time) bool {
	return slices.ContainsFunc(c.byMachine[viewer], func(s *openTrack) bool { return at >= s.firstWanted })
}

func (c *Camera) drew(viewer int, at link.Time, screen func() *game.State) {
	for _, s := range c.byMachine[viewer] {
		if s.firstFrame <= at && at <= s.to {
			c.row = c.scene.Append(append(c.row[:0], s.time(at)), screen())
			s.Frames.Add(c.row...)
		}
	}
}

func (c *Camera) judged(viewer int, at link.Time, player int, truth tap.Point) {
	for _, s := range c.byMachine[viewer] {
		s.judged = at > s.to
		c.keepTruth(s, at, player, truth)
	}
}

func (c *Camera) judgedObject(viewer int, at link.Time, object int, truth tap.Point) {
	for _, s := range c.byMachine[viewer] {
		c.keepTruth(s, at, c.scene.Objects[object], truth)
	}
}

func (c *Camera) keepTruth(s *openTrack, at link.Time, body int, truth tap.Point) {
	ghost := slices.Index(s.Ghosts.Cells, int32(body))
	if at < s.firstFrame || at > s.to || ghost < 0 || c.scene == nil && !s.hasFrameAt(s.time(at)) {
		return
	}
	cells := s.Truths.rowAt(s.time(at), 1+len(s.Ghosts.Cells)*scene.Stride)[1+ghost*scene.Stride:]
	if c.scene == nil {
		cells[0], cells[1] = 1, s.keep(truth)
	} else {
		cells[0], cells[1], cells[2] = 1, c.scene.Steps(truth.X), c.scene.Steps(truth.Y)
	}
}

func (c *Camera) corrected(player int, at link.Time, from, to tap.Point) {
	steps := c.scene.Steps
	for _, s := range c.byMachine[player] {
		if s.leadsTo(at) {
			s.Corrections.Add(s.time(at), steps(from.X), steps(from.Y), steps(to.X), steps(to.Y))
		}
	}
}

func (c *Camera) marked(m tap.Mark) {
	for _, s := range c.byMachine[m.Player] {
		if s.leadsTo(m.At) {
			c.row = c.scene.AppendMark(append(c.row[:0], s.time(m.At)), m)
			s.Marks.Add(c.row...)
		}
	}
}

func (c *Camera) sent(p tap.Packet) {
	for outgoing, machine := range [...]int{p.To, p.From} {
		for _, s := range c.byMachine[machine] {
			if !s.leadsTo(p.At) || s.Packets.Rows() > s.packetRoom {
				continue
			}
			flight, fate := flightOf(p)
			if s.Packets.Rows() == s.packetRoom {
				fate = unrecorded
			}
			s.Packets.Add(s.time(p.At), Micros(flight), int32(outgoing), fate)
		}
	}
}

// flightOf gives a lost packet the time that it should have taken.
func flightOf(p tap.Packet) (flight time.Duration, fate int32) {
	switch {
	case p.Fate.Drop != link.NotDropped:
		return p.Usual, lost
	case p.Late:
		return p.Fate.Arrival.Sub(p.At), late
	}
	return p.Fate.Arrival.Sub(p.At), onTime
}
