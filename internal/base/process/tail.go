package process

import (
	"strings"
	"sync"
	"unicode"
)

const tailBytes, tailLines = 4096, 12

// Tail keeps the end of what is written to it. The zero value is ready, and it is safe for concurrent use.
type Tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *Tail) Write(text []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, text[max(0, len(text)-tailBytes):]...)
	t.text = append(t.text[:0], t.text[max(0, len(t.text)-tailBytes):]...)
	return len(text), nil
}

// Lines returns the last few that are not blank, safe to print.
func (t *Tail) Lines() (lines []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for line := range strings.Lines(string(t.text)) {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, Printable(line))
		}
	}
	return lines[max(0, len(lines)-tailLines):]
}

// Printable returns a line of a program's output without the characters that would steer a terminal.
func Printable(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return -1
		}
		return r
	}, line)
}
