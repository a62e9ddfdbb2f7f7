package playtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/measure"
)

// Files is where one match keeps what it writes.
type Files struct {
	// CreateLog opens the file for a machine's output.
	CreateLog func(machine string) (*os.File, error)
	// Packets is the path for a file that the driver makes and removes.
	Packets string
	// Done, if set, takes the match's error or nil once the files are no longer needed to judge it, and may add to the error.
	Done func(error) error
}

// Driver plays and judges the matches of a real game for package runner. Calls to Play may overlap.
type Driver struct {
	// FilesOf makes room for a match.
	FilesOf func(seed uint64) (Files, error)
	// Stage, if set, is told in words of each stage of each match.
	Stage func(string)
	// ForFilm keeps what a film needs, until Close. All the matches must then be of one run, whose logs stay in place.
	ForFilm bool

	mu sync.Mutex
	// worst has only the spikes of the matches so far, and filmable the matches that a clip could still be of.
	worst    tally.Tally
	filmable map[uint64]*judged
}

// judged is a match that can be read again while its packets' file is open.
type judged struct {
	*measure.Match
	packets *os.File
}

func (j *judged) discard() {
	j.packets.Close() // Windows removes no open file
	_ = os.Remove(j.packets.Name())
}

// gamesFault gives an error the standing of any other that a user's program causes.
type gamesFault struct{ error }

func (g gamesFault) Unwrap() error        { return g.error }
func (g gamesFault) Is(target error) bool { return target == engine.ErrProgram }

// Play is a runner.RealGames. It films a job that has clips from the logs, since a real game may not play the same way twice.
func (d *Driver) Play(ctx context.Context, job *engine.Job) (_ *engine.Played, doubts []string, err error) {
	one := *job.Plan.ForSeed(job.Seed)
	one.Seed, one.Seeds = job.Seed, 1
	if job.Clips != nil {
		played, err := d.film(ctx, &one, job)
		return played, nil, err
	}
	files, err := d.FilesOf(job.Seed)
	if err != nil {
		return nil, nil, err
	}
	figures, doubts, err := d.playAndJudge(ctx, &one, job, files)
	if errors.Is(err, ErrGame) {
		err = gamesFault{err}
	}
	if err != nil && job.Plan.Seeds > 1 {
		err = fmt.Errorf("with seed %d: %w", job.Seed, err)
	}
	if files.Done != nil {
		err = files.Done(err)
	}
	return &engine.Played{Tally: figures}, doubts, err
}

func (d *Driver) playAndJudge(ctx context.Context, p *plan.Plan, job *engine.Job, files Files) (_ *tally.Tally, doubts []string, err error) {
	m := new(judged)
	m.packets, err = os.Create(files.Packets)
	if err != nil {
		return nil, nil, err
	}
	defer func() {
		if err != nil || !d.ForFilm {
			m.discard()
		}
	}()
	config := Config{Plan: p, Source: job.Source, Seed: p.Seed, CreateLog: files.CreateLog, Packets: m.packets, Stage: d.Stage}
	if d.Stage == nil {
		config.Stage = func(string) {}
	}
	config.Progress = func(done, total time.Duration) {
		job.Progress(time.Duration(float64(p.Warmup+p.Duration) * done.Seconds() / total.Seconds()))
	}
	m.Match, doubts, err = Play(ctx, config)
	if err != nil {
		return nil, nil, err
	}
	// The runner sums up the doubts, whose figures would otherwise make a note for each seed.
	m.Notes = slices.DeleteFunc(m.Notes, func(note string) bool { return slices.Contains(doubts, note) })
	figures, err := m.Tally(ctx, p)
	switch {
	case err != nil:
		return nil, nil, cmp.Or(ctx.Err(), fmt.Errorf("%w: %w", ErrGame, err))
	case !m.SharesClock() && job.Plan.Seeds > 1:
		// Such a match has other figures than the rest, or lacks some, and a sum would hide that.
		return nil, nil, fmt.Errorf(`%w: the programs' clocks differ; give each line's "t" the system's Unix time`, ErrGame)
	case d.ForFilm:
		d.keep(m, p.Seed, job.Plan.Seed, figures)
	}
	return figures, doubts, nil
}

// keep holds on to a match while it is the first or has one of the worst spikes, as only those are filmed.
// So the open files, and the disk that their packets take, do not grow with the seeds.
func (d *Driver) keep(m *judged, seed, firstSeed uint64, figures *tally.Tally) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.filmable == nil {
		d.filmable = map[uint64]*judged{}
	}
	d.filmable[seed] = m
	d.worst.Merge(&tally.Tally{Spikes: figures.Spikes})
	spikes := slices.Concat(d.worst.Spikes[:]...)
	for seed, m := range d.filmable {
		if seed != firstSeed && !slices.ContainsFunc(spikes, func(s tally.Spike) bool { return s.Seed == seed }) {
			m.discard()
			delete(d.filmable, seed)
		}
	}
}

func (d *Driver) film(ctx context.Context, p *plan.Plan, job *engine.Job) (*engine.Played, error) {
	clips, played := slices.Clone(job.Clips), new(engine.Played)
	err := d.filmable[job.Seed].Film(ctx, p, func(done, _ time.Duration) { job.Progress(done) }, clips)
	if err != nil {
		return nil, gamesFault{err}
	}
	for _, clip := range clips {
		played.Takes = append(played.Takes, clip.Takes...)
	}
	return played, nil
}

// Close removes what was kept for the film. It does nothing the second time.
func (d *Driver) Close() {
	for _, m := range d.filmable {
		m.discard()
	}
	d.filmable = nil
}
