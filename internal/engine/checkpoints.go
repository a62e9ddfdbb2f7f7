package engine

import (
	"cmp"
	"context"
	"reflect"
	"sort"
	"strings"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/base/checkpoint"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// Checkpoints keeps a run's long matches as they were at intervals, so that Film need not play them from the start.
// The zero value is ready.
type Checkpoints struct {
	// Interval is the shortest time between two. Zero chooses one by the length of the match.
	Interval time.Duration

	matches sync.Map // from matchKey to *savedMatch
}

type matchKey struct {
	variant int
	seed    uint64
}

const (
	// checkpointBytes bounds all the checkpoints of a run. A match whose share is under leastShare has none.
	checkpointBytes = 512 << 20
	leastShare      = 16 << 20
	// Checkpoints that are closer together, or more, cost more time than they save.
	shortestInterval = 30 * time.Second
	mostCheckpoints  = 64
)

// savedMatch is a match and its checkpoints.
type savedMatch struct {
	match       *Match
	times       []link.Time
	checkpoints []*checkpoint.Checkpoint
	// room is the bytes that it has left, and next when the next checkpoint is due.
	room           int
	interval, next time.Duration
}

// start returns nil for a match that is to have no checkpoints. They must reach all of its state, so it has no file,
// process or goroutine, and no game but netlab's own: a user's may keep state in a function or a package's variable.
func (c *Checkpoints) start(job *Job, m *Match) *savedMatch {
	p := job.Plan
	if c == nil || job.Record != nil || job.Telemetry != nil || m.carrier != nil || m.programs != nil || !isBuiltIn(p, m.variant) {
		return nil
	}
	interval := cmp.Or(c.Interval, max(shortestInterval, m.end()/mostCheckpoints))
	room := checkpointBytes / (len(p.Variants) * p.Seeds)
	if room < leastShare || m.end() < 2*interval {
		return nil
	}
	s := &savedMatch{match: m, room: room, interval: interval, next: interval}
	c.matches.Store(matchKey{job.Variant, job.Seed}, s)
	return s
}

func isBuiltIn(p *plan.Plan, v plan.Variant) bool {
	t := reflect.TypeOf(p.Game.New(p.Setup(v)))
	return t.Kind() == reflect.Pointer && strings.HasPrefix(t.Elem().PkgPath(), reflect.TypeFor[game.State]().PkgPath()+"/")
}

// follow takes a checkpoint if one is due, and spreads those that there is room for over the rest of the match.
func (s *savedMatch) follow() {
	if s == nil || time.Duration(s.match.now) < s.next {
		return
	}
	now, end, taken := time.Duration(s.match.now), s.match.end(), s.take()
	if len(s.checkpoints) == 0 {
		s.room -= 2 * taken.Bytes // for the match itself, and for its end while it is filmed
	}
	s.room -= taken.Bytes
	s.next = now + max(s.interval, (end-now)/time.Duration(1+max(0, s.room/taken.Bytes)))
	if s.next > end-s.interval/2 {
		s.next = 2 * end
	}
	switch {
	case s.room >= 0:
		s.times, s.checkpoints = append(s.times, s.match.now), append(s.checkpoints, taken)
	case len(s.checkpoints) == 0:
		*s = savedMatch{next: s.next}
	}
}

func (s *savedMatch) take() *checkpoint.Checkpoint { return checkpoint.Take(s.match, s.match.plan) }

// before returns how many checkpoints were taken before a clip needs filming.
func (s *savedMatch) before(clip film.Clip) int {
	begins := film.Begins(s.match.plan, clip)
	return sort.Search(len(s.times), func(i int) bool { return s.times[i] > begins })
}

// film films the job's clips from checkpoints where it can. fromStart films the others.
func (c *Checkpoints) film(ctx context.Context, job *Job, fromStart func([]film.Clip) ([]film.PackedClip, error)) ([]film.PackedClip, error) {
	var s *savedMatch
	if c != nil {
		found, _ := c.matches.LoadAndDelete(matchKey{job.Variant, job.Seed})
		s, _ = found.(*savedMatch)
	}
	if s == nil || len(s.checkpoints) == 0 {
		return fromStart(job.Clips)
	}
	defer s.take().Restore() // since the run's results were made from the match's figures
	var packed []film.PackedClip
	for rest := job.Clips; len(rest) > 0; {
		before, n := s.before(rest[0]), 1
		for n < len(rest) && s.before(rest[n]) == before {
			n++
		}
		var more []film.PackedClip
		var err error
		if before == 0 {
			more, err = fromStart(rest[:n])
		} else {
			s.checkpoints[before-1].Restore()
			more, err = s.filmOn(ctx, rest[:n], job.Progress)
		}
		if err != nil {
			return nil, err
		}
		packed, rest = append(packed, more...), rest[n:]
	}
	return packed, nil
}

func (s *savedMatch) filmOn(ctx context.Context, clips []film.Clip, progress func(time.Duration)) ([]film.PackedClip, error) {
	m := s.match
	camera := film.NewCamera(m.plan, m.variant, clips)
	t := camera.Tap()
	m.observer.Retap(t)
	m.traffic.Tap = t.Sent
	err := m.playOn(ctx, progress, func() bool { return camera.Done(m.now) })
	return camera.Packed(), err
}

// marking is the tap of a match with checkpoints. Marks follow shots and orders from before a checkpoint, so they are made all along.
var marking = tap.Tap{Marked: func(tap.Mark) {}}
