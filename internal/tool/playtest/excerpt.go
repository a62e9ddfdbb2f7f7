package playtest

import (
	"bytes"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/process"
)

// faultWords are how runtimes and engines announce a crash. They only choose lines to show, and the log has them all.
var faultWords = strings.Fields("abort assert crash error exception fatal panic")

// excerpt keeps the few lines of a program's output that an error shows. It is safe for concurrent use.
type excerpt struct {
	// own has the last of the program's own lines, which telemetry would soon push out of `all`.
	// faults has those that may name the cause of a crash, which its stack trace would push out of `own`.
	all, own, faults process.Tail
}

func (e *excerpt) add(text []byte, own bool) {
	const shown = 200
	line := append(slices.Clip(text[:min(len(text), shown)]), '\n')
	e.all.Write(line)
	if !own {
		return
	}
	e.own.Write(line)
	lower := string(bytes.ToLower(line))
	isFrame := line[0] == ' ' || line[0] == '\t'
	if !isFrame && slices.ContainsFunc(faultWords, func(word string) bool { return strings.Contains(lower, word) }) {
		e.faults.Write(line)
	}
}

// ownLines returns any earlier lines that name a fault, and then the program's own last lines.
func (e *excerpt) ownLines() []string {
	const mostFaults = 6
	lines := e.own.Lines()
	earlier := slices.DeleteFunc(e.faults.Lines(), func(line string) bool { return slices.Contains(lines, line) })
	if len(earlier) > 0 {
		lines = slices.Concat(earlier[max(0, len(earlier)-mostFaults):], []string{"…"}, lines)
	}
	return lines
}

// lines adds the program's very last line, if that is telemetry.
func (e *excerpt) lines() []string {
	lines, all := e.ownLines(), e.all.Lines()
	if last := len(all) - 1; last >= 0 && !slices.Contains(lines, all[last]) {
		lines = append(lines, all[last])
	}
	return lines
}
