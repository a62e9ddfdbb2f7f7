// Package textfile reads a file of text as people save it.
package textfile

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// headBytes is how much of a text shows its format and layout.
const headBytes = 64 << 10

// TooLarge is the error of a text that is longer than so many bytes.
func TooLarge(limit int64) error {
	return fmt.Errorf("it holds more than %d MiB, which is the limit: cut it into parts", limit>>20)
}

// Read returns a file's text, which may be compressed with gzip. A legacy code page passes unchanged.
func Read(r io.Reader, limit int64) (_ string, err error) {
	raw := bufio.NewReader(r)
	r = raw
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		r, err = gzip.NewReader(raw)
		if err != nil {
			return "", err
		}
	}
	// PingPlotter starts its files with two byte-order marks.
	r = transform.NewReader(r, transform.Chain(unicode.BOMOverride(transform.Nop), unicode.BOMOverride(transform.Nop)))
	var all strings.Builder
	size, err := io.Copy(&all, io.LimitReader(r, limit+1))
	switch text, head := all.String(), Head(all.String()); {
	case err != nil:
		return "", err
	case size > limit:
		return "", TooLarge(limit)
	case strings.TrimSpace(text) == "":
		return "", errors.New("it is empty")
	case strings.Contains(head, "\x00"):
		return "", errors.New("it is binary, or UTF-16 without a byte-order mark: save it as UTF-8 text, or a spreadsheet as CSV")
	case !strings.Contains(head, "\n") && strings.Count(head, "\r") > 1:
		return unfenced(strings.ReplaceAll(text, "\r", "\n")), nil // as Excel saves CSV for the Macintosh
	default:
		return unfenced(text), nil
	}
}

// unfenced takes off a Markdown code fence that wraps a whole text. The lines keep their numbers, which errors name.
func unfenced(text string) string {
	block := strings.TrimSpace(text)
	opening, closing := strings.IndexByte(block, '\n'), strings.LastIndexByte(block, '\n')
	for _, fence := range []string{"```", "~~~"} {
		if opening < closing && strings.HasPrefix(block, fence) && strings.Trim(block[closing:], fence+" \t\n") == "" {
			return text[:strings.Index(text, fence)] + block[opening:closing+1]
		}
	}
	return text
}

// Head returns the whole lines in the first 64 KiB of a text.
func Head(text string) string {
	if len(text) <= headBytes {
		return text
	}
	if end := strings.LastIndexByte(text[:headBytes], '\n'); end > 0 {
		return text[:end+1]
	}
	return text[:headBytes]
}

// Excerpt quotes the start of a text's first line.
func Excerpt(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return fmt.Sprintf("%.50q", strings.TrimSpace(line))
}
