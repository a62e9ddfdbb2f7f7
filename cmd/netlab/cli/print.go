package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"github.com/netlab/netlab/internal/base/spell"
)

// say prints a message. It may quote the user's text, which must not steer the terminal.
func say(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, "netlab:", harmless(fmt.Sprintf(format, args...)))
}

func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if spell.Steers(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// oneLine is like harmless, but also for line ends: one in a file's name could pass for the start of another result.
func oneLine(text string) string {
	return harmless(strings.ReplaceAll(text, "\n", string(unicode.ReplacementChar)))
}

func warn(w io.Writer, warnings ...string) {
	for _, warning := range warnings {
		say(w, "warning: %s", warning)
	}
}

func printJSON(w io.Writer, result any) error {
	e := json.NewEncoder(w)
	e.SetIndent("", "  ")
	return e.Encode(result)
}

// isTerminal takes a command's input or output.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
