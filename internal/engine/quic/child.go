package quic

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"log"
	"os"
	"os/signal"
	"time"

	"github.com/netlab/netlab/internal/base/bubble"
	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/game"
)

// ServeChild returns at once, unless PlayInChild started this process. Then it plays one job, and exits.
func ServeChild(games ...game.Definition) {
	if os.Getenv(childVariable) == "" {
		return
	}
	// An interrupt is the parent's to report. However the parent ends, standard input closes.
	signal.Ignore(os.Interrupt)
	var asked request
	if err := gob.NewDecoder(os.Stdin).Decode(&asked); err != nil {
		log.Fatalf("%s is set, but no match came on standard input: %v", childVariable, err)
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1)
	}()
	parent := &replier{out: gob.NewEncoder(os.Stdout)}
	os.Stdout = os.Stderr // a game that prints must not garble the replies

	last := reply{}
	var err error
	last.Match, err = playAsked(asked, parent, games)
	if err != nil {
		last = reply{Failure: err.Error(), GamesFault: errors.Is(err, engine.ErrGame), Panicked: errors.Is(err, engine.ErrPanic)}
	}
	parent.send(last)
	os.Exit(0)
}

func playAsked(asked request, parent *replier, games []game.Definition) (*engine.Played, error) {
	s, err := scenario.ParseStored(asked.Name, []byte(asked.Source), games...)
	if err != nil {
		return nil, err
	}
	job := &engine.Job{Variant: asked.Variant, Seed: asked.Seed, Clips: asked.Clips, Progress: func(d time.Duration) { parent.send(reply{Played: d}) }}
	job.Plan, err = s.Plan()
	if err != nil {
		return nil, err
	}
	if asked.Record {
		job.Record = func(machine string) (io.WriteCloser, error) {
			return &forwardedLog{parent, logFile{machine, false}}, nil
		}
	}
	if asked.Telemetry {
		job.Telemetry = func(machine string) (io.WriteCloser, error) {
			return &forwardedLog{parent, logFile{machine, true}}, nil
		}
	}
	bubble.MakeRepeatable(asked.Seed)
	return play(context.Background(), job)
}

type replier struct{ out *gob.Encoder } // which is safe for concurrent use

func (r *replier) send(message reply) {
	if err := r.out.Encode(message); err != nil {
		log.Fatal(err)
	}
}

// forwardedLog is a log that the parent writes to its file.
type forwardedLog struct {
	parent *replier
	file   logFile
}

func (f *forwardedLog) Write(p []byte) (int, error) {
	f.parent.send(reply{File: f.file, Log: p})
	return len(p), nil
}

func (*forwardedLog) Close() error { return nil }
