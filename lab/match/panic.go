package match

import (
	"fmt"
	"runtime"
	"strings"
)

// panicSite returns the innermost calls of the panic that is being recovered, which point into the game.
func panicSite() string {
	const shown = 4
	var calls [16]uintptr
	frames := runtime.CallersFrames(calls[:runtime.Callers(3, calls[:])]) // skips Callers, this and catch
	var lines []string
	for more := true; more && len(lines) < shown; {
		var f runtime.Frame
		if f, more = frames.Next(); !strings.HasPrefix(f.Function, "runtime.") {
			lines = append(lines, fmt.Sprintf("\tin %s (%s:%d)", f.Function, f.File, f.Line))
		}
	}
	return strings.Join(lines, "\n")
}
