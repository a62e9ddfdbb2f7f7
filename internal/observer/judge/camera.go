package judge

import (
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// Camera is the judge for a netcode whose word is not taken. It believes only positions, as a
// high-speed camera would, and finds out from them what a Judge is told in each Sighting.
//
// Calls come in order of time. On a player's machine they are Pressed, Sampled and then Drew. From the
// authority they are Warped, Moved and then Ran, or Left. Finish comes last, once.
type Camera struct {
	CameraConfig
	screens []filmedScreen
	paths   []path
	presses []pressTimer
	// sampled has each player's newest input, or noInput.
	sampled []Input
	// ended is when Finish was called, or 0.
	ended   link.Time
	scratch []sample
}

// CameraConfig is what a camera is built from.
type CameraConfig struct {
	Recorder *tally.Recorder
	// RoundTrips has each player's usual one, if the links are known.
	RoundTrips []time.Duration
	// Judged, if set, gets the true position of each player in each measured frame, once that is known.
	Judged func(viewer int, at link.Time, player int, truth Vector)
	// Why, if set, names what held up a player's movement on its way to a viewer in a stretch of time.
	Why func(viewer, player int, from, to link.Time) tally.Cause
	// WhyFrozen, if set, names the cause of a freeze.
	WhyFrozen func(viewer int, from, to link.Time) tally.Cause
}

// MaxFilmed is the most players that a camera takes. It keeps every frame of the last tally.Patience, which grows with their square.
const MaxFilmed = 64

const (
	noInput Input = -1 << 63
	// warpShadow is how long before and after a warp a player is left out, since screens show it at different times.
	warpShadow = time.Second
	// shortestFrame bounds the frames that are kept. One that comes sooner after the last is passed over.
	shortestFrame = 900 * time.Microsecond
	kept          = tally.Patience + warpShadow + 2*restTime
)

// filmedScreen has one player's recent frames.
type filmedScreen struct {
	frames ring.Queue[filmedFrame]
	// judged is how many of them are dealt with.
	judged int
	// stillSince is the first of the frames that have drawn all others as the last one judged did.
	stillSince link.Time
	freeze     freeze
}

type filmedFrame struct {
	at link.Time
	// For each player, drawn has where the frame drew them, and inputs the newest that they had sampled.
	drawn    []Point
	inputs   []Input
	repeated bool
}

// NewCamera returns the camera of a match that is about to start.
func NewCamera(c CameraConfig) *Camera {
	players := len(c.Recorder.Players)
	camera := &Camera{CameraConfig: c, screens: make([]filmedScreen, players), paths: make([]path, players)}
	for range players {
		camera.sampled = append(camera.sampled, noInput)
		camera.presses = append(camera.presses, pressTimer{last: never, lastStart: never})
	}
	return camera
}

// Sampled gives the number of a player's newest input.
func (c *Camera) Sampled(player int, input Input) { c.sampled[player] = input }

// Drew takes where a frame drew each player, with a Life of 0 for one that it did not.
// A repeated frame is one that a hitch prevented, so that the old picture stayed.
func (c *Camera) Drew(viewer int, at link.Time, drawn []Point, repeated bool) {
	frames := &c.screens[viewer].frames
	if frames.Len() > 0 && at.Sub(frames.Back().at) < shortestFrame {
		return
	}
	f := frames.Push()
	f.at, f.repeated = at, repeated
	f.drawn, f.inputs = append(f.drawn[:0], drawn...), append(f.inputs[:0], c.sampled...)
	c.timePresses(at, false)
	c.judgeFrames(viewer, at)
	s := &c.screens[viewer]
	for s.judged > 1 && at.Sub(frames.At(1).at) > kept {
		frames.Pop()
		s.judged--
	}
}

// judgeFrames measures the frames around which the authority's path is known, or that have waited long enough.
func (c *Camera) judgeFrames(viewer int, now link.Time) {
	s := &c.screens[viewer]
	for ; s.judged < s.frames.Len(); s.judged++ {
		f := s.frames.At(s.judged)
		if age := now.Sub(f.at); age < warpShadow || age < tally.Patience && c.awaitsInputs(f) {
			return
		}
		if c.Recorder.Counts(f.at) {
			c.judgePlaces(viewer, f)
		}
		if s.judged > 0 {
			c.judgeSteps(viewer, s.frames.At(s.judged-1), f)
		}
	}
}

func (c *Camera) awaitsInputs(f *filmedFrame) bool {
	for player, input := range f.inputs {
		if p := &c.paths[player]; p.byInput != nil && input > p.resolved && p.inPlayAt(f.at) {
			return true
		}
	}
	return false
}

// judgePlaces counts the players who are missing from a frame, and the errors of those who are not.
func (c *Camera) judgePlaces(viewer int, f *filmedFrame) {
	r := c.Recorder
	alone := true
	for player := 0; alone && player < len(f.drawn); player++ {
		alone = player == viewer || !c.paths[player].inPlayAt(f.at)
	}
	for player := range f.drawn {
		path, drawn := &c.paths[player], &f.drawn[player]
		if !path.inPlayAt(f.at) {
			continue
		}
		// Drawing oneself earns nothing where there are others, so a screen with none of them misses all.
		if player != viewer || drawn.Life == 0 || alone {
			r.Players[viewer][metric.Missing].Happened(drawn.Life == 0)
		}
		if drawn.Life == 0 || f.inputs[player] == noInput || path.byInput == nil {
			continue
		}
		if f.inputs[player] > path.resolved && c.ended != 0 && c.ended.Sub(f.at) < unseenAfter {
			continue // the lines ended while the input was on its way
		}
		truth, known := path.after(f.inputs[player])
		r.Unjudged.Happened(!known)
		if !known {
			continue
		}
		if c.Judged != nil {
			c.Judged(viewer, f.at, player, truth)
		}
		recordError(r, viewer, player, f.at, drawn.minus(truth))
	}
}

// judgeSteps measures the jumps from one frame to the next, and whether that one is frozen: it
// has drawn nobody else moving for longer than a tick, though one of them should be.
func (c *Camera) judgeSteps(viewer int, last, f *filmedFrame) {
	s, r := &c.screens[viewer], c.Recorder
	still, compared := true, false
	var halted *path
	for player := range f.drawn {
		path, drawn := &c.paths[player], &f.drawn[player]
		if player == viewer || !drawn.sameBody(&last.drawn[player]) || !path.inPlayAt(f.at) {
			continue
		}
		step := drawn.minus(last.drawn[player].Vector)
		jump, moving := path.jump(f.at, drawn.Vector, step, f.at.Sub(last.at))
		if r.Counts(f.at) {
			r.Record(metric.RemoteJump, viewer, f.at, jump.milliunits())
		}
		still, compared = still && step == Vector{}, true
		if moving {
			halted = path
		}
	}
	if !still || s.stillSince == 0 {
		s.stillSince = f.at
	}
	frozen := f.repeated || still && halted != nil && f.at.Sub(s.stillSince) >= halted.tick()*99/100
	s.freeze.pass(f.at)
	if !frozen {
		c.thaw(viewer)
	}
	if compared || frozen {
		s.freeze.count(r, viewer, f.at, frozen)
	}
}

func (c *Camera) thaw(viewer int) {
	z := &c.screens[viewer].freeze
	z.thaw(c.Recorder, viewer, func() tally.Cause {
		if c.WhyFrozen == nil {
			return tally.Cause{}
		}
		return c.WhyFrozen(viewer, z.from, z.to)
	})
}

func (c *Camera) why(viewer, player int, from, to link.Time) tally.Cause {
	if c.Why == nil {
		return tally.Cause{}
	}
	return c.Why(viewer, player, from, to)
}

// Settled reports whether the match has run on for long enough after the measured time.
func (c *Camera) Settled(now link.Time) bool {
	for viewer := range c.screens {
		if s := &c.screens[viewer]; s.judged < s.frames.Len() && s.frames.At(s.judged).at < c.Recorder.To {
			return false
		}
	}
	return now.Sub(c.Recorder.To) >= unseenAfter
}

// Finish judges whatever still waits, by what is known.
func (c *Camera) Finish(now link.Time) {
	c.ended = now
	c.timePresses(now, true)
	for viewer := range c.screens {
		c.judgeFrames(viewer, now.Add(tally.Patience))
		c.thaw(viewer)
	}
}
