// Package argv turns a command that a user typed into the words that start a program. No shell is involved.
package argv

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"

	"github.com/kballard/go-shellquote"
)

var placeholder = regexp.MustCompile(`\{(?:player|port|peers|param\.[^{}\s]*)\}`)

// Split returns a command's words, and checks that the first names an executable.
func Split(command string) ([]string, error) {
	words, err := shellquote.Split(command)
	switch {
	case err != nil:
		return nil, errors.New("the command ends inside quotes or with a backslash; close the quotes, or double the backslash")
	case len(words) == 0:
		return nil, errors.New("the command is empty; give one such as 'python3 mine.py'")
	case placeholder.MatchString(words[0]): // a scenario gives the values, and must not choose what runs
		return nil, errors.New("the command's first word holds a placeholder; name the executable itself")
	}
	_, err = exec.LookPath(words[0])
	if failed, ok := errors.AsType[*exec.Error](err); ok {
		return nil, fmt.Errorf("cannot run %q: %w; start with a program on the PATH, or a path such as ./mine (no shell reads the command)", words[0], failed.Err)
	}
	return words, err
}

// Fill replaces {player}, {port} and {param.KEY} by the values of those names, and refuses one that has none.
// A value stays within its word, and is not searched for placeholders. Other braces are left alone.
func Fill(words []string, values map[string]string) (filled []string, err error) {
	for _, word := range words {
		filled = append(filled, placeholder.ReplaceAllStringFunc(word, func(found string) string {
			value, ok := values[found[1:len(found)-1]]
			if !ok && err == nil {
				err = fmt.Errorf("the placeholder %q has no value", found)
			}
			return value
		}))
	}
	return filled, err
}

// Join returns text that a shell, or Split, turns into these words.
func Join(words ...string) string { return shellquote.Join(words...) }
