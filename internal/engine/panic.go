package engine

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/netlab/netlab/internal/netcode/world"
)

// panicSite returns the innermost calls of the panic that is being recovered, which point into the game.
func panicSite() string {
	const shown = 4
	var calls [16]uintptr
	frames := runtime.CallersFrames(calls[:runtime.Callers(3, calls[:])]) // skips Callers, this and catch
	var lines []string
	for more := true; more && len(lines) < shown; {
		var f runtime.Frame
		f, more = frames.Next()
		if !strings.HasPrefix(f.Function, "runtime.") {
			lines = append(lines, fmt.Sprintf("\tin %s (%s:%d)", f.Function, f.File, f.Line))
		}
	}
	return strings.Join(lines, "\n")
}

// catch turns a panic in a game, or a fault that the engine raised, into an error that says where it happened.
func (m *Match) catch(err *error) {
	cause := recover()
	if cause == nil {
		return
	}
	where := fmt.Sprintf("variant %q, seed %d", m.variant.Name, m.seed)
	if tick, known := m.participant.tick(); known {
		where += fmt.Sprintf(", tick %d", tick)
	}
	switch fault := cause.(type) {
	case world.Fault:
		m.failed = fmt.Errorf("%s: %w: %w", where, ErrGame, fault)
	case programFault:
		m.failed = fmt.Errorf("%s: %w", where, fault)
	default:
		m.failed = fmt.Errorf("%s: %w: %v\n%s", where, ErrPanic, cause, panicSite())
	}
	*err = m.failed
}
