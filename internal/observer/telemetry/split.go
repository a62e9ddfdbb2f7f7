package telemetry

import (
	"bufio"
	"bytes"
	"io"
)

// NewScanner splits output into lines that end in LF, CRLF or CR. A line of more than MaxLine comes in pieces, of which
// the first is longer than MaxLine.
func NewScanner(output io.Reader) *bufio.Scanner {
	scanner := bufio.NewScanner(output)
	scanner.Buffer(make([]byte, 1<<16), fullBuffer)
	scanner.Split(splitLines)
	return scanner
}

const fullBuffer = MaxLine + len("\r\n")

func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	line, _, _ = bytes.Cut(data, []byte("\n"))
	line, _, _ = bytes.Cut(line, []byte("\r"))
	rest := bytes.TrimLeft(data[len(line):], "\r") // Windows turns a printed CRLF into CR CR LF
	if len(data) == 0 || len(rest) == 0 && !atEOF && len(data) < fullBuffer {
		return 0, nil, nil
	}
	return len(data) - len(bytes.TrimPrefix(rest, []byte("\n"))), line, nil
}
