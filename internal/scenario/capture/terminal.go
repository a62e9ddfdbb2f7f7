package capture

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// escape starts a terminal's control code.
const escape = "\x1b"

// colourCode colours text, or clears the rest of a line, as grep does after each colour.
var colourCode = regexp.MustCompile(`\x1b(?:\[[\d;:]*[mK]|\(B)`)

// readFromTerminal reads a text without its colours. Other codes move the cursor, so the lines may not be those that were shown.
func (o Options) readFromTerminal(text io.Reader, head string, namedCSV bool) (*Capture, error) {
	all, err := io.ReadAll(text)
	if err != nil {
		return nil, err
	}
	head = colourCode.ReplaceAllString(head, "")
	c, err := o.readText(bytes.NewReader(colourCode.ReplaceAll(all, nil)), head, namedCSV)
	if err != nil && strings.Contains(head, escape) {
		return nil, fmt.Errorf("it holds a terminal's control codes, so save plain output, such as that of mtr --report: %w", err)
	}
	return c, err
}
