package playtest

import (
	"fmt"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// program is the server, or one player's.
type program struct {
	running
	// title is what an error calls it.
	title string
	log   *log
	// startedLate is when it was started, if that was during the match.
	startedLate time.Time
}

func titleOf(p *plan.Plan, machine int) string {
	switch v := p.Variants[0]; {
	case machine == len(p.Players):
		return "the server"
	case v.Real.Peer != nil:
		return "the peer " + p.Machine(machine)
	case v.Hosted() && machine == 0:
		return "the host " + p.Machine(machine)
	}
	return "the client " + p.Machine(machine)
}

// check returns an error if the program has ended, or has printed what cannot be judged.
func (p *program) check() error {
	if outcome := p.outcome(); outcome != "" {
		return p.fault("ended before the match did (%s); it must run until netlab stops it", outcome)
	}
	s := p.log.state()
	if s.mistake != nil {
		return p.fault("%v", s.mistake)
	}
	return s.writeErr
}

// fault returns an error that starts with the program's name, and ends with its last output.
func (p *program) fault(format string, args ...any) error {
	output := "It printed nothing."
	if lines := p.log.excerpt.lines(); len(lines) > 0 {
		output = "Its last output:\n  " + strings.Join(lines, "\n  ")
	}
	if p.running != nil && p.remark() != "" {
		output = p.remark() + "\n" + output
	}
	return fmt.Errorf("%w: %s %s\n%s", ErrGame, p.title, fmt.Sprintf(format, args...), output)
}

// programsFault is an error that a world blames on a program. It completes a sentence that starts with the program's name.
type programsFault struct{ machine, cause string }

func (f programsFault) Error() string { return f.machine + " " + f.cause }

// worldsFault is an error in starting a program that is not the program's fault.
type worldsFault struct{ error }
