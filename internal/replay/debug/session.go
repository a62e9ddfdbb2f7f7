// Package debug steps through a log in both directions, and lets a user change what its players did.
package debug

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/replay/netlog"
	"github.com/netlab/netlab/lab/command"
	"github.com/netlab/netlab/lab/game"
)

// Session is one open log.
type Session struct {
	*timeline
	// Warnings are what a user should know of the log before they trust what they see.
	Warnings []string

	source  fs.FileInfo
	history command.History[*timeline]
	// saved has the edits that the newest saved log holds.
	saved []*edit
	// tick is where the user is. The simulation may be elsewhere between two lines.
	tick game.Tick
	// firstMismatch is the first tick whose simulated state is not the recorded one, or 0.
	firstMismatch game.Tick
}

// Open reads and simulates a whole log, and stands at tick 0. The games add to the built-in ones.
func Open(ctx context.Context, path string, games ...game.Definition) (*Session, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	s := new(Session)
	if err := s.load(ctx, file, games); err != nil {
		if s.timeline != nil {
			s.Close()
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func (s *Session) load(ctx context.Context, file *os.File, games []game.Definition) (err error) {
	s.source, err = file.Stat()
	if err != nil {
		return err
	}
	log, err := netlog.NewReader(file, games...)
	if err != nil {
		return err
	}
	s.timeline, err = newTimeline(ctx, log)
	if err != nil {
		return err
	}
	if log.Cut {
		s.Warnings = append(s.Warnings, fmt.Sprintf("the log is cut short; it ends at tick %d", s.ticks.last))
	}
	for s.at < s.ticks.last {
		e, err := s.advance(ctx)
		if err != nil {
			return err
		}
		if s.firstMismatch == 0 && e.Hash != s.sim.Hash() {
			s.firstMismatch = e.Number
			s.Warnings = append(s.Warnings, fmt.Sprintf(
				"re-simulation parts from the recorded hashes at tick %d; from there you see what the inputs give, not what the machine had", s.firstMismatch))
		}
	}
	return nil
}

// Close removes the session's temporary file.
func (s *Session) Close() error { return s.ticks.close() }

// Execute carries out one line and writes its answer. A line that fails changes nothing.
func (s *Session) Execute(ctx context.Context, line string, out io.Writer) (quit bool, err error) {
	r, err := parser{s.world, s.header.Players}.parse(line)
	if err != nil {
		return false, err
	}
	switch r.verb {
	case "step":
		err = s.goTo(ctx, out, s.tick+min(r.ticks, s.ticks.last-s.tick))
	case "back":
		err = s.goTo(ctx, out, max(0, s.tick-r.ticks))
	case "goto":
		err = s.goTo(ctx, out, r.ticks)
	case "state":
		err = s.seek(ctx, s.tick)
		if err == nil {
			s.showState(out, r.filter)
		}
	case "queue":
		err = s.seek(ctx, s.tick)
		if err == nil {
			err = s.showQueue(out, r.filter)
		}
	case "do":
		err = s.do(ctx, out, r)
	case "undo":
		reportHistory(out, "undo", "undid", s.history.Undo(s.timeline))
	case "redo":
		reportHistory(out, "redo", "redid", s.history.Redo(s.timeline))
	case "save":
		err = s.save(ctx, out, strings.Trim(r.rest, `"'`))
	case "help":
		s.showHelp(out)
	}
	return r.verb == "quit", err
}

func (s *Session) goTo(ctx context.Context, out io.Writer, tick game.Tick) error {
	if tick > s.ticks.last {
		return fmt.Errorf("there is no tick %d; the log ends at %d", tick, s.ticks.last)
	}
	if err := s.seek(ctx, tick); err != nil {
		return err
	}
	s.tick = tick
	s.showTick(out)
	return nil
}

func (s *Session) do(ctx context.Context, out io.Writer, r request) error {
	if s.tick == s.ticks.last {
		return errors.New("the log ends here, so no tick is left to change; go back first")
	}
	if err := s.seek(ctx, s.tick); err != nil {
		return err
	}
	e := &edit{text: r.rest, player: r.filter.player, from: s.tick, to: s.tick}
	var bot game.Bot = &rawBot{steps: r.raw}
	if r.script != nil {
		x, y := s.world.Units(e.player, s.world.Focus(s.sim.State, e.player))
		bot = r.script.Once(s.world.Game.(game.Scriptable), e.player, x, y)
	}
	if err := s.compose(ctx, e, bot); err != nil {
		return err
	}
	s.history.Do(s.timeline, e)
	fmt.Fprint(out, "did ", e)
	if e.to == s.ticks.last {
		fmt.Fprint(out, ", where the log ends")
	}
	if v, ok := s.world.Game.(game.Validator); ok && slices.ContainsFunc(e.holds, func(h hold) bool { return !v.Legal(h.input) }) {
		fmt.Fprint(out, "; it is applied, though a server that validates inputs would reject it")
	}
	fmt.Fprintln(out)
	return nil
}

func reportHistory(out io.Writer, verb, past string, c command.Command[*timeline]) {
	if c == nil {
		fmt.Fprintln(out, "nothing to", verb)
	} else {
		fmt.Fprintln(out, past, c)
	}
}

func (s *Session) hasUnsavedEdits() bool { return len(s.edits) > 0 && !slices.Equal(s.edits, s.saved) }

// save only ever creates a file, so no path or link can lead it to one that exists.
func (s *Session) save(ctx context.Context, out io.Writer, path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		if there, err := os.Stat(path); err == nil && os.SameFile(there, s.source) {
			return fmt.Errorf("%q is the log that is open; save under another name", path)
		}
		return fmt.Errorf("%q exists; save under another name, or remove it first", path)
	}
	if err != nil {
		return err
	}
	if err := errors.Join(s.write(ctx, file), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	s.saved = slices.Clone(s.edits)
	fmt.Fprintf(out, "saved %d ticks as %q\n", s.ticks.last, path)
	return nil
}
