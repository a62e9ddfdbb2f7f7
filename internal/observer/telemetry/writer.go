package telemetry

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"

	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/lab/link"
)

// HeadingStart opens the first line of each log that netlab writes. That is no telemetry line.
const HeadingStart = Mark + " written by "

// Heading returns the first line that all the logs of one match share, and those of no other match.
func Heading(command, match string) string { return HeadingStart + command + ", match " + match }

// Writer prints the logs that a built-in match's machines would, were they programs.
//
// On a player's machine the calls are Pressed, Sampled and then Drew. From the authority they are Ran for
// each of a tick's inputs, and then Ticked. Flush comes last.
type Writer struct {
	// Authority is the machine that prints the truth: the server, or where there is none, the first player.
	Authority int

	names   []string
	logs    []*bufio.Writer
	players []writtenPlayer
	err     error
}

type writtenPlayer struct {
	sampled, ran Count
	// If ranNow, the input ran in the current tick, and left the player at after.
	ranNow bool
	after  judge.Point
	// life is that of the last truth.
	life int32
}

// NewWriter takes a name for the match, the players' names, and a log for each. One more log is a server's.
func NewWriter(match string, names []string, logs []io.Writer) *Writer {
	w := &Writer{Authority: len(names) % len(logs), names: names, players: make([]writtenPlayer, len(names))}
	for _, log := range logs {
		buffered := bufio.NewWriterSize(log, 1<<15)
		_, _ = buffered.WriteString(Heading("run --telemetry", match) + "\n") // Flush reports a failure
		w.logs = append(w.logs, buffered)
	}
	return w
}

// Pressed prints that a player's movement input changed.
func (w *Writer) Pressed(player int, at link.Time) { w.print(player, at, &Line{Press: true}) }

// Sampled gives the number of a player's newest input.
func (w *Writer) Sampled(player int, input judge.Input) { w.players[player].sampled = Count(input) }

// Drew prints where a frame drew each player.
func (w *Writer) Drew(viewer int, at link.Time, drawn []judge.Point) {
	line := &Line{Me: new(Key(w.names[viewer])), Input: &w.players[viewer].sampled}
	for player, name := range w.names {
		line.Draw = append(line.Draw, entryOf(name, drawn[player]))
	}
	w.print(viewer, at, line)
}

// Ran takes where an input left a player. The rest of a tick belongs to their last input in it, so that one waits for Ticked.
func (w *Writer) Ran(player int, at link.Time, input judge.Input, after judge.Point) {
	p := &w.players[player]
	if p.ranNow {
		line := new(Line)
		w.addTruth(line, player, p.after)
		w.print(w.Authority, at, line)
	}
	p.ran, p.ranNow, p.after = Count(input), true, after
}

// Ticked prints where every player is at the start, or at the end of a tick.
func (w *Writer) Ticked(at link.Time, positions []judge.Point) {
	line := new(Line)
	for player, position := range positions {
		w.addTruth(line, player, position)
	}
	w.print(w.Authority, at, line)
}

func (w *Writer) addTruth(line *Line, player int, point judge.Point) {
	p, name := &w.players[player], w.names[player]
	line.Truth = append(line.Truth, entryOf(name, point))
	line.Inputs = append(line.Inputs, Entry[Count]{Key: name, Value: p.ran})
	if p.life != 0 && point.Life != 0 && point.Life != p.life {
		line.Warped = append(line.Warped, Key(name))
	}
	p.life, p.ranNow = point.Life, false
}

func entryOf(name string, p judge.Point) Entry[Position] {
	return Entry[Position]{Key: name, Value: Position(p.Vector), Null: p.Life == 0}
}

func (w *Writer) print(machine int, at link.Time, line *Line) {
	if w.err != nil {
		return
	}
	line.T = new(float64(at) / 1e9)
	_, _ = w.logs[machine].WriteString(Mark + " ") // a failure stays, for the next write to report
	w.err = json.NewEncoder(w.logs[machine]).Encode(line)
}

// Flush writes what is left, and returns the first failure.
func (w *Writer) Flush() error {
	for _, log := range w.logs {
		w.err = cmp.Or(w.err, log.Flush())
	}
	return w.err
}
