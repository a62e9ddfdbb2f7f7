package quic

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/engine/film"
)

// childVariable, in the environment, marks a process as a child.
const childVariable = "NETLAB_QUIC_CHILD"

// request is what a child reads from standard input.
type request struct {
	Name, Source string
	Variant      int
	Seed         uint64
	Record       bool
	Telemetry    bool
	Clips        []film.Clip
}

// reply is one of the things that a child writes to standard output. The last has Match or Failure.
type reply struct {
	Played time.Duration
	// Log is more of a file.
	File logFile
	Log  []byte

	Match   *engine.Played
	Failure string
	// GamesFault and Panicked say which errors Failure wrapped.
	GamesFault, Panicked bool
}

// logFile is a machine's replay log, or its telemetry lines.
type logFile struct {
	Machine   string
	Telemetry bool
}

// childError is a reply's Failure after it has crossed from a child.
type childError struct{ *reply }

func (e childError) Error() string { return e.Failure }

func (e childError) Is(target error) bool {
	return e.GamesFault && target == engine.ErrGame || e.Panicked && target == engine.ErrPanic
}

// PlayInChild is a driver that plays each job in a new process of this program, which must call ServeChild.
func PlayInChild(ctx context.Context, job *engine.Job) (*engine.Played, error) {
	source, err := job.Source()
	if err != nil {
		return nil, err
	}
	if os.Getenv(childVariable) != "" { // each child would start more
		return nil, errors.New("quic: this program uses Isolate and must call ServeChild first")
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	child := exec.CommandContext(ctx, program)
	child.Env = append(os.Environ(), childVariable+"=1")
	var complaints head
	child.Stderr = &complaints
	in, errIn := child.StdinPipe()
	out, errOut := child.StdoutPipe()
	if err := cmp.Or(errIn, errOut, child.Start()); err != nil {
		return nil, fmt.Errorf("start a process for QUIC: %w", err)
	}

	var last *reply
	if gob.NewEncoder(in).Encode(request{job.Plan.Name, source, job.Variant, job.Seed, job.Record != nil, job.Telemetry != nil, job.Clips}) == nil {
		last, err = listen(out, job)
	}
	_ = in.Close() // which ends the child, if it has not ended
	_, _ = io.Copy(io.Discard, out)
	exit := child.Wait()
	switch {
	case ctx.Err() != nil || err != nil:
		return nil, cmp.Or(ctx.Err(), err)
	case last == nil:
		return nil, fmt.Errorf("variant %q, seed %d: the process that played it died (%v)\n%s",
			job.Plan.Variants[job.Variant].Name, job.Seed, exit, strings.TrimSpace(complaints.text.String()))
	case last.Match == nil:
		return nil, childError{last}
	}
	return last.Match, nil
}

// listen passes on a child's progress and logs, and returns its last reply, or nil if it gave none.
func listen(out io.Reader, job *engine.Job) (_ *reply, err error) {
	logs := map[logFile]io.WriteCloser{}
	defer func() {
		for _, log := range logs {
			err = cmp.Or(err, log.Close())
		}
	}()
	for replies := gob.NewDecoder(out); ; {
		r := new(reply)
		switch {
		case replies.Decode(r) != nil:
			return nil, nil
		case r.Match != nil || r.Failure != "":
			return r, nil
		case r.File.Machine == "":
			job.Progress(r.Played)
			continue
		case logs[r.File] == nil:
			create := job.Record
			if r.File.Telemetry {
				create = job.Telemetry
			}
			log, err := create(r.File.Machine)
			if err != nil {
				return nil, fmt.Errorf("record: %w", err)
			}
			logs[r.File] = log
		}
		if _, err := logs[r.File].Write(r.Log); err != nil {
			return nil, fmt.Errorf("record: %w", err)
		}
	}
}

// head keeps the start of what is written to it, where a crash gives its reason.
type head struct{ text bytes.Buffer }

func (h *head) Write(p []byte) (int, error) {
	const kept = 2000
	h.text.Write(p[:min(len(p), kept-h.text.Len())])
	return len(p), nil
}
