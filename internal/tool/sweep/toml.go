package sweep

import (
	"regexp"
	"strings"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/scenarios"
)

var (
	beforeComment = regexp.MustCompile(`^(?:[^"#]|"(?:[^"\\]|\\.)*")*`)
	plainTable    = regexp.MustCompile(`^\[[^[]`)
)

// settingsOf returns a whole scenario that plays one variant of s. The varied
// keys alone would not do: flags and the file's other layers shape the result too.
func settingsOf(s *scenarios.Scenario, variant string, games []game.Definition) (string, error) {
	all, err := s.TOML()
	if err != nil {
		return "", err
	}
	// Read as a file, keys that only the other variants use are no longer flags without effect.
	alone, err := scenarios.Parse("winner", []byte(all), games...)
	if err != nil {
		return "", err
	}
	if alone.Override("variants", variant) == nil {
		if text, err := alone.TOML(); err == nil {
			return withoutComments(text), nil
		}
	}
	// A budget or key is legal only beside the others, so they stay.
	return "# The winner is the variant " + variant + ".\n" + withoutComments(all), nil
}

// withoutComments also drops the tables that are then empty.
func withoutComments(toml string) string {
	var out strings.Builder
	heading := ""
	for text := range strings.Lines(toml) {
		switch text = strings.TrimSpace(beforeComment.FindString(text)); {
		case text == "":
		case plainTable.MatchString(text):
			heading = "\n" + text + "\n"
		case text[0] == '[':
			heading = ""
			out.WriteString("\n" + text + "\n")
		default:
			out.WriteString(heading + text + "\n")
			heading = ""
		}
	}
	return strings.TrimPrefix(out.String(), "\n")
}
