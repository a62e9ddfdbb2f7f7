package playtest

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// A log holds so many bytes of telemetry lines, past which the playtest fails, and of the program's own, past which they are left out.
const (
	MaxTelemetry = 256 << 20
	MaxOwn       = 16 << 20
)

// log saves a program's output, and follows what it says.
type log struct {
	path, machine string
	now           func() time.Time
	excerpt       excerpt

	mu                     sync.Mutex
	file                   *os.File // nil once closed
	out                    *bufio.Writer
	parser                 telemetry.Parser
	pace                   pace
	key                    string
	telemetryRoom, ownRoom int
	logState
}

// logState is what a program has shown so far.
type logState struct {
	spoke, drewItself bool
	// joined is the "t" of the first frame in which it drew itself.
	joined float64
	// lastFrame is the "t" of the newest "draw", which was read at lastFrameRead.
	lastFrame     float64
	lastFrameRead time.Time
	// mistake is the program's first, and completes a sentence that starts with its name.
	mistake  error
	writeErr error
}

func newLog(match, name string, file *os.File, now func() time.Time) *log {
	l := &log{
		path: file.Name(), machine: name, now: now, file: file, out: bufio.NewWriterSize(file, 1<<16),
		key: name, telemetryRoom: MaxTelemetry, ownRoom: MaxOwn,
	}
	l.write([]byte(telemetry.Heading("playtest", match)))
	if stem := strings.TrimSuffix(filepath.Base(l.path), filepath.Ext(l.path)); name != plan.Server && stem != name {
		// No file could have the player's name, from which measure would take their key.
		l.writeLine(telemetry.Line{T: new(unix(now().Add(-clockSlack))), Me: new(telemetry.Key(name))})
	}
	return l
}

func (l *log) state() logState {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.logState
}

// copyFrom reads until the output ends, whatever comes, so that the program never has to wait.
func (l *log) copyFrom(output io.Reader) {
	for lines := telemetry.NewScanner(output); lines.Scan(); {
		l.take(lines.Bytes())
	}
}

func (l *log) take(text []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.file == nil || l.mistake != nil {
		return
	}
	line, rest, err := l.parser.Next(text)
	l.excerpt.add(text, line == nil && err == nil)
	switch {
	case (line != nil || err != nil) && len(text) > telemetry.MaxLine:
		l.mistake = errors.New("printed a telemetry line past the limit of 1 MiB; print less in one, and end each with a line feed")
	case line == nil && err == nil:
		l.writeOwn(text[:min(len(text), telemetry.MaxLine)]) // measure refuses a longer line
	case len(text) >= l.telemetryRoom:
		l.mistake = fmt.Errorf("printed more than %d MiB of telemetry, which is the limit; cap its frame rate, or shorten --duration", MaxTelemetry>>20)
	default:
		l.telemetryRoom -= len(text) + 1
		l.write(text)
		for line != nil && l.mistake == nil {
			l.mistake = l.follow(line)
			line, rest, err = l.parser.Next(rest)
		}
		if err != nil && l.mistake == nil {
			l.mistake = fmt.Errorf("printed a broken telemetry line: %w", err)
		}
	}
}

func (l *log) writeOwn(text []byte) {
	switch {
	case len(text) < l.ownRoom:
		l.ownRoom -= len(text) + 1
		l.write(text)
	case l.ownRoom >= 0:
		l.ownRoom = -1
		l.write(fmt.Appendf(nil, "%s the program's own output is past %d MiB, so only its telemetry and its last lines follow", telemetry.Mark, MaxOwn>>20))
	}
}

// clockSlack is how far a program's first line may be from this machine's clock.
const clockSlack = time.Minute

func (l *log) follow(line *telemetry.Line) error {
	now := unix(l.now())
	switch {
	case line.T == nil:
		return errors.New(`printed a telemetry line with no "t"; give each the Unix time, in seconds`)
	case !l.spoke && math.Abs(*line.T-now) > clockSlack.Seconds():
		return fmt.Errorf(`printed a "t" of %.3f at the Unix time %.3f; give that time, in seconds and with 64 bits`, *line.T, now)
	case line.Draw != nil && l.machine == plan.Server:
		return errors.New(`printed a "draw", which only a client may; run it with no player of its own, or start it with --host`)
	}
	l.spoke = true
	if line.Me != nil {
		l.key = string(*line.Me)
	}
	if line.Draw != nil {
		l.lastFrame, l.lastFrameRead = *line.T, l.now()
		if itself, _ := line.Draw.Of(l.key); itself != nil && !l.drewItself {
			l.drewItself, l.joined = true, *line.T
		}
	}
	return l.pace.take(*line.T, now)
}

func (l *log) write(text []byte) {
	_, _ = l.out.Write(text) // the next write fails too
	l.writeErr = l.out.WriteByte('\n')
}

func (l *log) writeLine(line telemetry.Line) {
	text, _ := json.Marshal(line) // which has only finite numbers
	l.write(append([]byte(telemetry.Mark+" "), text...))
}

// flush puts what has come so far into the file, where it outlives a netlab that is killed.
func (l *log) flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.writeErr = l.out.Flush()
}

// close ends the log, with the window if there is one. Later output is dropped.
func (l *log) close(window *telemetry.Window) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.ownRoom < 0 { // the end of a flood may say why the program crashed
		l.write([]byte(strings.Join(l.excerpt.ownLines(), "\n")))
	}
	if window != nil {
		l.writeLine(telemetry.Line{Window: window})
	}
	l.writeErr = cmp.Or(l.out.Flush(), l.file.Close())
	l.file = nil
}
