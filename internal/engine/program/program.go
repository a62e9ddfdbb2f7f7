// Package program talks to a user's netcode in virtual time: one line in for each frame, and one telemetry line back.
// docs/reference/protocol.md is the protocol.
package program

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/netlab/netlab/internal/base/process"
	"github.com/netlab/netlab/internal/observer/telemetry"
)

// Patience is how long a program may take to answer a frame. Only tests change it.
var Patience = 10 * time.Second

const (
	// grace is how long a program has to end by itself.
	grace = time.Second
	// pipeRoom is what the smallest of pipes takes without waiting for its reader.
	pipeRoom = 4096
)

// Program is one machine's process. Call Step for each frame, then CloseInput and Finish. Call Stop in the end, whatever happened.
type Program struct {
	name    string
	process *process.Process
	stderr  process.Tail
	output  *bufio.Reader
	input   bytes.Buffer // what is yet to be written
	encoder *json.Encoder

	frames int
	t      float64
	// line is the telemetry line that is being dealt with, if any.
	line []byte
	// skipped is the last line, other than a blank one, that was passed over in this frame.
	skipped []byte
	// awaited is the number of the frame whose answer is awaited, or 0.
	awaited atomic.Int64
	silent  atomic.Bool
}

// Start starts a command, which is stopped if the context ends.
func Start(ctx context.Context, command []string, hello Hello) (*Program, error) {
	p := &Program{name: hello.Name}
	p.encoder = json.NewEncoder(&p.input)
	p.encoder.SetEscapeHTML(false)
	hello.Protocol = telemetry.Protocol
	if hello.Params == nil {
		hello.Params = map[string]any{}
	}
	err := p.encoder.Encode(hello)
	if err == nil {
		p.process, err = process.Start(command, &p.stderr)
	}
	if err != nil {
		return nil, fmt.Errorf("%s, before its first frame: the program cannot start: %w; check the command, which is run with no shell", p.name, err)
	}
	p.output = bufio.NewReaderSize(p.process.Stdout, telemetry.MaxLine+len("\r\n"))
	go p.watch(ctx)
	return p, nil
}

// watch stops a program that does not answer, which frees Step. It counts looks and
// not time, so that it is no fault of the program's if netlab is suspended.
func (p *Program) watch(ctx context.Context) {
	const looks = 40
	ticker := time.NewTicker(Patience / looks)
	defer ticker.Stop()
	var last int64
	for unanswered := 0; unanswered < looks; {
		select {
		case <-p.process.Ended():
			time.AfterFunc(Patience, p.process.Stop) // in case a process that got away holds the output open
			return
		case <-ctx.Done():
			p.Stop()
			return
		case <-ticker.C:
		}
		awaited := p.awaited.Load()
		unanswered++
		if awaited == 0 || awaited != last {
			last, unanswered = awaited, 0
		}
	}
	p.silent.Store(true)
	p.Stop()
}

// Step gives the program a frame, and returns its answer.
func (p *Program) Step(frame *Frame) (*telemetry.Line, error) {
	p.frames, p.t = p.frames+1, frame.T
	p.skipped = p.skipped[:0]
	if err := p.encoder.Encode(frame); err != nil {
		return nil, p.Fault(err)
	}
	p.awaited.Store(int64(p.frames))
	defer p.awaited.Store(0)
	written := make(chan error, 1)
	write := func() {
		_, err := p.input.WriteTo(p.process.Stdin)
		written <- err
	}
	if p.input.Len() > pipeRoom {
		go write() // the program may have to be rid of its own prints before it reads
	} else {
		write()
	}
	line, err := p.next()
	if err != nil {
		return nil, p.Fault(err)
	}
	unread := <-written != nil
	if unread || line == nil {
		p.line = nil
		return nil, p.Fault(p.whyNoAnswer(unread))
	}
	if p.hasAnotherLine() {
		return nil, p.Fault(errExtraLine)
	}
	return line, nil
}

var errExtraLine = errors.New("the program has printed more telemetry lines than it has had frames; " +
	"answer each frame with exactly one, and the first line of input with none")

// next returns the next telemetry line, or nil if the output has ended.
func (p *Program) next() (*telemetry.Line, error) {
	for {
		p.line = nil
		text, ended := p.output.ReadSlice('\n')
		if len(bytes.TrimRight(text, "\r\n")) > telemetry.MaxLine || ended == bufio.ErrBufferFull {
			p.line = text
			return nil, fmt.Errorf("the program printed a line of more than %d MiB, which is the limit", telemetry.MaxLine>>20)
		}
		if ended != nil {
			return nil, nil
		}
		p.line = text
		line, rest, err := new(telemetry.Parser).Next(text) // a new one, since the caller keeps the picture
		if err != nil {
			return nil, fmt.Errorf("the telemetry line is broken: %w", err)
		}
		if second, err := telemetry.Parse(rest); second != nil || err != nil {
			return nil, errExtraLine
		}
		if line != nil {
			return line, nil
		}
		if words := bytes.TrimSpace(text); len(words) > 0 {
			p.skipped = append(p.skipped[:0], words...)
		}
	}
}

// hasAnotherLine looks through what has been read already. A line that comes later is found by a later frame, or by Finish.
func (p *Program) hasAnotherLine() bool {
	rest, _ := p.output.Peek(p.output.Buffered())
	for text := range bytes.Lines(rest) {
		if line, _ := telemetry.Parse(text); line != nil {
			p.line = text
			return true
		}
	}
	return false
}

func (p *Program) whyNoAnswer(unread bool) error {
	switch {
	case p.silent.Load() && unread:
		return fmt.Errorf("the program has not read its standard input for %v; read one line for each frame", Patience)
	case p.silent.Load():
		return fmt.Errorf("the program gave no answer for %v; %s", Patience, p.howToAnswer())
	}
	select {
	case <-p.process.Ended():
		return fmt.Errorf("the program ended before the match did (%s); it must answer until its standard input closes", p.process.Outcome())
	case <-time.After(grace):
		return errors.New("the program closed its standard input or output before the match was over")
	}
}

func (p *Program) howToAnswer() string {
	advice := fmt.Sprintf("read the frame from standard input, print %q and a JSON object as one whole line on standard output, and flush the output", telemetry.Mark)
	if bytes.HasPrefix(p.skipped, []byte("{")) {
		advice = fmt.Sprintf("an answer needs the mark %q before its JSON object", telemetry.Mark)
	}
	if len(p.skipped) > 0 {
		advice += "\nits last line: " + excerpt(p.skipped)
	}
	return advice
}

// Fault stops the program, and adds to an error the machine, the frame, the line at fault and the end of standard error.
func (p *Program) Fault(err error) error {
	p.Stop()
	var more strings.Builder
	if p.line != nil {
		fmt.Fprintf(&more, "\nthe line: %s", excerpt(p.line))
	}
	if lines := p.stderr.Lines(); len(lines) > 0 {
		fmt.Fprintf(&more, "\nits standard error ends:\n\t%s", strings.Join(lines, "\n\t"))
	}
	return fmt.Errorf("%s, frame %d (t = %.3f): %w%s", p.name, p.frames, p.t, err, &more)
}

func excerpt(line []byte) string {
	const most = 300
	if len(line) > most {
		return process.Printable(string(line[:most])) + "..."
	}
	return process.Printable(string(line))
}

// CloseInput tells the program that the match is over, and stops it if it does not end soon.
func (p *Program) CloseInput() {
	p.process.CloseInput()
	time.AfterFunc(grace, p.process.Stop)
}

// Finish waits for the program to end. A telemetry line that is left over shows that answers were taken for the wrong frames.
func (p *Program) Finish() error {
	line, err := p.next()
	if line != nil {
		err = errExtraLine
	}
	if err != nil {
		return p.Fault(err)
	}
	<-p.process.Ended()
	return nil
}

// Stop kills the program and what it started.
func (p *Program) Stop() { p.process.Stop() }
