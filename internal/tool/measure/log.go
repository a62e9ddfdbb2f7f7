// Package measure judges the logs that a real game wrote.
//
// Check reads one log through, and finds its faults. NewMatch puts checked logs together, and finds the time that
// they share. Play merges their lines by time, and holds none for longer than the judge does. Where the logs have
// separate clocks, it first puts them on one.
package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/telemetry"
)

// Log is one machine's file, and what a first reading found in it.
type Log struct {
	Path string
	// Key is the player's key in the lines that come before any "me".
	Key string

	size int64
	// me is the first key that a line gave.
	me string
	// frames has the times of the lines that draw, ticks of those that give the truth, and lines of all.
	frames, ticks, lines clock
	// handled is whether a line has a member that only a client prints.
	handled bool
	// rollsBack is whether one has "rolled_back".
	rollsBack bool
	// input is the newest that a client gave, and tick the newest that came with a truth.
	input, tick rising
	// sampled is when the machine sampled its inputs, and ran when it ran those of each key.
	sampled crossings
	ran     map[string]*crossings
	window  *telemetry.Window
	// heading names the match, if netlab wrote the log.
	heading string
	// entities is the most that a line has named.
	entities int
}

// Check reads a log through. An error names the file, and the line if one is at fault.
func Check(ctx context.Context, path string) (*Log, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, cmp.Or(errors.Unwrap(err), err))
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; name the logs of one match, such as %s", path, filepath.Join(path, "*.log"))
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a plain file, and a log is read more than once; save it first", path)
	}
	l := &Log{Path: path, Key: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), size: info.Size(), ran: map[string]*crossings{}}
	r, err := l.open()
	if err != nil {
		return nil, err
	}
	defer r.file.Close()
	for {
		if err := cmp.Or(ctx.Err(), r.next()); err != nil {
			return nil, err
		}
		if r.line == nil {
			l.window, l.heading = r.window, r.heading
			return l, l.checkWhole()
		}
		if err := l.take(r.line, r.number); err != nil {
			return nil, r.fault(err)
		}
	}
}

func (l *Log) take(line *telemetry.Line, number int) error {
	const yearFiveThousand = 1e11 // in Unix time
	t := *line.T
	if math.Abs(t) >= yearFiveThousand {
		return fmt.Errorf(`"t" is %s, which looks like milliseconds or a smaller unit; give seconds`, decimal(t))
	}
	if l.lines.count > 0 && t < l.lines.last {
		return fmt.Errorf(`time runs backwards, from %s to %s; use a steady clock, and a new file for each match`, decimal(l.lines.last), decimal(t))
	}
	if err := l.input.take("input", line.Input); err != nil {
		return err
	}
	l.handled = l.handled || line.Press || line.Input != nil
	l.rollsBack = l.rollsBack || line.RolledBack != nil
	if line.Me != nil && l.me == "" {
		l.me = string(*line.Me)
	}
	l.entities = max(l.entities, len(line.Draw), len(line.Truth))
	l.takeInputs(line)
	l.lines.add(t, number)
	if line.Draw != nil {
		l.frames.add(t, number)
	}
	if line.Truth != nil {
		l.ticks.add(t, number)
		return l.tick.take("tick", line.Tick) // a client may set its own tick back, to keep step
	}
	return nil
}

func (l *Log) takeInputs(line *telemetry.Line) {
	const mostKeys = 4 * align.MaxPlayers // since objects may have inputs too. Later keys count as having none.
	if line.Input != nil {
		l.sampled.add(*line.Input, *line.T)
	}
	for _, input := range line.Inputs {
		ran := l.ran[input.Key]
		if ran == nil && len(l.ran) < mostKeys {
			ran = new(crossings)
			l.ran[input.Key] = ran
		}
		if ran != nil && !input.Null {
			ran.add(input.Value, *line.T)
		}
	}
}

// rising is a number that must never fall.
type rising struct {
	last  telemetry.Count
	given bool
}

func (r *rising) take(member string, n *telemetry.Count) error {
	if n == nil {
		return nil
	}
	if r.given && *n < r.last {
		return fmt.Errorf(`%q falls from %d to %d; print a number that never wraps, and use a new file for each match`, member, r.last, *n)
	}
	r.last, r.given = *n, true
	return nil
}

func (l *Log) checkWhole() error {
	own := l.own()
	switch {
	case l.lines.count == 0:
		return fmt.Errorf(`%s has no telemetry line; one looks like %s {"t": 52.104, "draw": {"p1": [13.5, 0]}}`, l.Path, telemetry.Mark)
	case l.handled && !l.draws():
		return fmt.Errorf(`%s has a client's "press" or "input", but no "draw"; print that on every frame`, l.Path)
	case own.coarse(l.draws()):
		return fmt.Errorf(`%s:%d: "t" is too coarse, as whole seconds or a 32-bit float are; print a 64-bit time with three decimals or more, and one "draw" a frame`, l.Path, own.firstUneven)
	case own.inMilliseconds():
		return fmt.Errorf(`%s:%d: "t" looks like milliseconds, since most lines are a second or more apart; give seconds`, l.Path, own.firstLong)
	case l.lines.last-l.lines.first > longest.Seconds():
		return fmt.Errorf(`%s:%d: "t" has run from %s to %s, past the limit of 24 hours; use one clock, and a new file for each match`, l.Path, l.lines.lastLine, decimal(l.lines.first), decimal(l.lines.last))
	}
	return nil
}

// key returns the player's first key.
func (l *Log) key() string { return cmp.Or(l.me, l.Key) }

// draws reports whether the log is a client's.
func (l *Log) draws() bool { return l.frames.count > 0 }

// own returns the times at which the machine was at its work.
func (l *Log) own() *clock {
	switch {
	case l.draws():
		return &l.frames
	case l.ticks.count > 0:
		return &l.ticks
	}
	return &l.lines
}

func decimal(t float64) string { return strconv.FormatFloat(t, 'f', -1, 64) }
