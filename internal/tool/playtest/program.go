package playtest

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/base/process"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// program is the server, or one client.
type program struct {
	name    string
	process *process.Process
	log     *log
	// drained is closed when its output has ended.
	drained chan struct{}
}

// startProgram takes over the file.
func startProgram(match, name string, command []string, file *os.File) (*program, error) {
	p := &program{name: name, log: newLog(match, name, file), drained: make(chan struct{})}
	var err error
	p.process, err = process.Start(command, nil)
	if err != nil {
		p.log.close(nil)
		return nil, p.fault("cannot start: %v; check the command, which is run with no shell", err)
	}
	go func() {
		defer close(p.drained)
		p.log.copyFrom(p.process.Stdout)
	}()
	return p, nil
}

// check returns an error if the program has ended, or has printed what cannot be judged.
func (p *program) check() error {
	select {
	case <-p.process.Ended():
		select {
		case <-p.drained:
		case <-time.After(time.Second): // a process that got away may hold the output open
		}
		return p.fault("ended before the match did (%s); it must run until netlab stops it", p.process.Outcome())
	default:
	}
	s := p.log.state()
	if s.mistake != nil {
		return p.fault("%v", s.mistake)
	}
	return s.writeErr
}

// fault returns an error that starts with the program's name, and ends with its last output.
func (p *program) fault(format string, args ...any) error {
	who := "the server"
	if p.name != plan.Server {
		who = "the client " + p.name
	}
	output := "It printed nothing."
	if lines := p.log.excerpt.lines(); len(lines) > 0 {
		output = "Its last output:\n  " + strings.Join(lines, "\n  ")
	}
	return fmt.Errorf("%w: %s %s\n%s", ErrGame, who, fmt.Sprintf(format, args...), output)
}
